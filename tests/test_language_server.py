"""The language server, end to end."""

import asyncio
import json
import re
from typing import NamedTuple

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from workbench import COMMAND, DEBATES, FINANCE, PRODUCT, SEAT, SKILL, skill

CURSOR = "‸"
ONE_WAY = "nexus/one-way-relationship"
CREATES_FILES = lsp.WorkspaceEditClientCapabilities(resource_operations=[lsp.ResourceOperationKind.Create])


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=[*COMMAND, "lsp"]))
async def client(lsp_client: pytest_lsp.LanguageClient):
    # Markdown in hovers, and none in completions.
    documents = lsp.TextDocumentClientCapabilities(hover=lsp.HoverClientCapabilities(None, [lsp.MarkupKind.Markdown]))
    capabilities = lsp.ClientCapabilities(lsp.WorkspaceClientCapabilities(workspace_edit=CREATES_FILES), documents)
    await lsp_client.initialize_session(lsp.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


def applied(text, edits):
    def offset(position):
        lines = text.split("\n")
        before = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
        return sum(len(line) + 1 for line in lines[: position.line]) + len(before)

    for start, end, new in sorted(
        ((offset(e.range.start), offset(e.range.end), e.new_text) for e in edits), reverse=True
    ):
        text = text[:start] + new + text[end:]
    return text


class Editor(NamedTuple):
    client: pytest_lsp.LanguageClient
    project: object

    def uri(self, path):
        return (self.project.root / path).as_uri()

    async def show(self, path, text=None):
        """Open a buffer or replace its text, and give its diagnostics."""
        uri, text = self.uri(path), self.project.read(path) if text is None else text
        if self.client.diagnostics.pop(uri, None) is None:
            self.client.text_document_did_open(
                lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "text", 1, text))
            )
        else:
            change = [lsp.TextDocumentContentChangeWholeDocument(text)]
            self.client.text_document_did_change(
                lsp.DidChangeTextDocumentParams(lsp.VersionedTextDocumentIdentifier(2, uri), change)
            )
        await self.until(lambda: uri in self.client.diagnostics)
        return self.client.diagnostics[uri]

    def rules(self, path):
        return [one.code for one in self.client.diagnostics[self.uri(path)]]

    async def until(self, holds):
        async with asyncio.timeout(30):
            while not holds():
                await asyncio.sleep(0.005)

    async def point(self, path, text):
        before, after = text.split(CURSOR)
        await self.show(path, before + after)
        column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        return lsp.TextDocumentIdentifier(self.uri(path)), lsp.Position(before.count("\n"), column)

    async def offers(self, path, text):
        """What the buffer would become, by label."""
        items = await self.client.text_document_completion_async(lsp.CompletionParams(*await self.point(path, text)))
        assert all(isinstance(item.documentation, str) for item in items)
        return {item.label: applied(text.replace(CURSOR, ""), [item.text_edit]) for item in items}

    async def hover(self, path, text):
        found = await self.client.text_document_hover_async(lsp.HoverParams(*await self.point(path, text)))
        return found and found.contents.value

    async def fixes(self, path, text=None):
        found = await self.show(path, text)
        document, context = lsp.TextDocumentIdentifier(self.uri(path)), lsp.CodeActionContext(found)
        return await self.client.text_document_code_action_async(
            lsp.CodeActionParams(document, found[0].range, context)
        )


@pytest.fixture
def editor(client, project):
    return Editor(client, project.copy("boardroom").copy("council"))


async def test_an_unsaved_buffer_has_ranges_in_utf_16(editor):
    text = editor.project.read(FINANCE).replace('["dry", "exact"]', '["🙂\u2028庭", 5]').replace("\n", "\r\n")
    [found] = await editor.show(FINANCE, text)
    assert (found.code, found.severity) == ("schema", lsp.DiagnosticSeverity.Error)
    assert found.range == lsp.Range(lsp.Position(13, 28), lsp.Position(13, 29))
    assert [len(await editor.show(path, "a: b: c")) for path in ("notes.md", "a.toml", "new/SKILL.md")] == [0, 0, 1]


async def test_findings_follow_other_buffers_and_the_disk(editor):
    answered = editor.project.read(PRODUCT)
    silent = answered.replace("Chief Financial Officer", "Caspian Vornholt")
    assert not await editor.show(FINANCE)
    for change, expected in [
        (lambda: editor.project.write(PRODUCT, silent), [ONE_WAY]),
        (lambda: editor.show(PRODUCT, answered), []),
        (
            lambda: editor.client.text_document_did_close(
                lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(editor.uri(PRODUCT)))
            ),
            [ONE_WAY],
        ),
        (lambda: (editor.project.root / PRODUCT).unlink(), ["nexus/unknown-executive"]),
        (lambda: editor.project.write("executives/new.identity.toml", answered), []),
    ]:
        if asyncio.iscoroutine(result := change()):
            await result
        await editor.until(lambda: editor.rules(FINANCE) == expected)  # noqa: B023
    assert editor.rules(PRODUCT) == []


async def test_the_configuration_and_the_schema_only_setting_apply(editor):
    await editor.show(SEAT, editor.project.read(SEAT).replace("Dry,", "I know.").replace("  alias:", "  allias:"))
    assert editor.rules(SEAT) == ["chiron/alias", "unknown-key", "chiron/first-person"]
    editor.project.write("advisorlint.toml", 'ignore = ["L7"]')
    await editor.until(lambda: editor.rules(SEAT) == ["chiron/alias", "unknown-key"])
    editor.client.workspace_did_change_configuration(
        lsp.DidChangeConfigurationParams({"advisorlint": {"schemaOnly": True}})
    )
    await editor.until(lambda: editor.rules(SEAT) == ["unknown-key"])
    editor.project.write("advisorlint.toml", 'formats = ["own"]\nignore = ["unknown-key"]')
    await editor.until(lambda: editor.client.messages)
    editor.project.write("own/a/format.toml", 'version = 1\nfiles = ["*.a"]')
    await editor.until(lambda: editor.rules(SEAT) == [])
    assert "advisorlint.toml:1:12" in editor.client.messages[0].message


COMPLETIONS = [
    (FINANCE, "[soul]\nmission = 'a'\nco‸", "core_values red_lines worldview", "[soul]\nmission = 'a'\ncore_values = "),
    (
        FINANCE,
        "[soul]\nworld‸ = 1\nred_lines = [\n[voice]",
        "worldview mission core_values",
        "[soul]\nworldview = 1\nred_lines = [\n[voice]",
    ),
    (
        FINANCE,
        'title = [\n[[skills.domains]]\nlevel = "EX‸',
        "EXPERT NOVICE BASIC PROFICIENT ADVANCED",
        'title = [\n[[skills.domains]]\nlevel = "EXPERT"',
    ),
    (
        FINANCE,
        'skills.domains = [{ level = "A" }, { domain = "🙂", ‸ }]',
        "level specializations",
        'skills.domains = [{ level = "A" }, { domain = "🙂", level =  }]',
    ),
    (
        FINANCE,
        'skills.domains = [{ level = "‸, domain = "a" }]',
        "EXPERT NOVICE BASIC PROFICIENT ADVANCED",
        'skills.domains = [{ level = "EXPERT", domain = "a" }]',
    ),
    (SEAT, '---\nx-chiron:\n  mode: "‸  # kept', "corpus persona original", "---\nx-chiron:\n  mode: corpus  # kept"),
    (FINANCE, "[[skills.‸]]", "domains", "[[skills.domains]]"),
    (SEAT, "---\nx-chiron:\n  mode: ‸\n", "corpus persona original", "---\nx-chiron:\n  mode: corpus\n"),
    (
        SEAT,
        "---\nx-chiron: {provenance: {living: t‸}}\n---\n",
        "true false",
        "---\nx-chiron: {provenance: {living: true}}\n---\n",
    ),
    (
        SEAT,
        "---\nx-chiron:\n  mode: a\n  di‸\n  alias: b\n---\n",
        "display_name domains provenance",
        "---\nx-chiron:\n  mode: a\n  display_name: \n  alias: b\n---\n",
    ),
    (DEBATES, "counterpart: t‸\n", "tobias-okonkwo night-porter", "counterpart: tobias-okonkwo\n"),
    (
        "a.dispatch",
        "DISPATCH [br‸",
        "brawl arrival trade theft rumor departure sighting pact failure",
        "DISPATCH [brawl",
    ),
]


async def test_completion_works_on_text_that_does_not_parse(editor):
    for path, text, labels, first_taken in COMPLETIONS:
        offers = await editor.offers(path, text)
        assert set(offers) == set(labels.split()), text
        assert offers[labels.split()[0]] == first_taken
    for text in (
        "---\nname: a\n---\n‸",
        "---\ndescription: |\n  ‸\n---\n",
        "---\n# ‸\n---\n",
        "---\nSome pro‸se",
        "---\nx-chiron:‸",
    ):
        assert await editor.offers(SEAT, text) == {}


async def test_names_are_completed_and_lead_to_their_files(editor):
    text = editor.project.read(FINANCE).replace("Ravi Thistlewood", f"Ravi {CURSOR}Thistlewood")
    offers = await editor.offers(FINANCE, text)
    assert {"Caspian Vornholt", "Chief Safety Officer"} <= set(offers)
    assert not {"Odile Marchbank", "Chief Financial Officer"} & set(offers)
    debate = editor.project.read(DEBATES).replace("counterpart: t", f"counterpart: t{CURSOR}")
    places = [
        await editor.client.text_document_definition_async(lsp.DefinitionParams(*await editor.point(*where)))
        for where in ((FINANCE, text), (DEBATES, debate))
    ]
    assert [[one.uri for one in found] for found in places] == [
        [editor.uri(PRODUCT)],
        [editor.uri("skills/tobias-okonkwo/SKILL.md")],
    ]
    assert "Ravi" in editor.project.read(PRODUCT).split("\n")[places[0][0].range.start.line]


async def test_hover_has_descriptions_defaults_and_meanings(editor):
    assert "Default: `0.6`" in await editor.hover(FINANCE, "[decision_style]\nevidence_thr‸eshold = 1")
    assert (
        await editor.hover(SEAT, "---\nx-chiron:\n  mode: per‸sona\n---\n")
        == "persona: in the first person, as the subject"
    )
    assert await editor.hover(FINANCE, "unkn‸own = 1") is None


async def test_a_fix_is_a_quick_fix(editor):
    [fix] = await editor.fixes(SKILL, text := skill(description="🙂: b"))
    assert (applied(text, fix.edit.changes[editor.uri(SKILL)]), fix.is_preferred) == (
        skill(description='"🙂: b"'),
        True,
    )


async def test_a_quick_fix_may_edit_another_file_or_make_one(editor):
    project = editor.project.copy("quest").edit(PRODUCT, "Chief Financial Officer", "Caspian Vornholt")
    project.write(PRODUCT, project.read(PRODUCT).replace("\n", "\r\n"))
    [answer] = await editor.fixes(FINANCE)
    project.write(PRODUCT, applied(project.read(PRODUCT), answer.edit.changes[editor.uri(PRODUCT)]))
    assert (project.rules(FINANCE), re.search("[^\r]\n", project.read(PRODUCT))) == ([], None)
    (project.root / ".claude/skills/wyvern-agent/SKILL.md").unlink()
    [copy] = await editor.fixes("skills/wyvern-agent/SKILL.md")
    create, write = copy.edit.document_changes
    assert (create.kind, applied("", write.edits)) == ("create", project.read("skills/wyvern-agent/SKILL.md"))


@pytest.mark.parametrize("path", [SEAT, FINANCE])
async def test_half_typed_input_never_ends_the_server(editor, path):
    text = editor.project.read(path)
    for length in range(0, 700, 23):
        await editor.offers(path, text[:length] + CURSOR)
        assert "internal-error" not in editor.rules(path)
    assert (list(await editor.show(path)), editor.client.messages) == ([], [])


def test_a_clean_shutdown_is_quiet(project):
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = [json.dumps({"jsonrpc": "2.0", **one}) for one in messages]
    result = project.spawn("lsp", input="".join(f"Content-Length: {len(one)}\r\n\r\n{one}" for one in bodies))
    assert (result.status, result.err, result.out.count("Content-Length")) == (0, "", 2)
