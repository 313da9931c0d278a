"""The language server's findings: in buffers, in the rest of the workspace, and in the setup."""

import os
import shutil
import sys

import pytest
from lsp_editor import editing
from lsprotocol import types as lsp
from workbench import FINANCE, PRODUCT, SEAT, SKILL, skill

ONE_WAY = "nexus/one-way-relationship"
UNKNOWN = "nexus/unknown-executive"
CONFIG = "advisorlint.toml"
MANIFEST = "own/a/format.toml"
MISSPELT = skill("modle: opus\n")


@pytest.fixture
async def editor(project):
    async with editing(project.copy("boardroom").copy("council")) as editor:
        yield editor


async def test_an_unsaved_buffer_has_ranges_in_utf_16(editor):
    text = editor.project.read(FINANCE).replace('["dry", "exact"]', '["🙂\u2028庭", 5]').replace("\n", "\r\n")
    [diagnostic] = await editor.show(FINANCE, text)
    assert (diagnostic.code, diagnostic.severity) == ("schema", lsp.DiagnosticSeverity.Error)
    assert diagnostic.range == lsp.Range(lsp.Position(13, 28), lsp.Position(13, 29))
    assert [len(await editor.show(path, "a: b: c")) for path in ("notes.md", "a.toml", "new/SKILL.md")] == [0, 0, 1]


async def test_findings_follow_other_buffers_and_the_disk(editor):
    answered = editor.project.read(PRODUCT)
    assert not await editor.show(FINANCE)
    editor.project.write(PRODUCT, answered.replace("Chief Financial Officer", "Caspian Vornholt"))
    await editor.until(lambda: editor.rules(FINANCE) == [ONE_WAY])
    await editor.show(PRODUCT, answered)
    await editor.until_findings_are({})
    await editor.close(PRODUCT)
    await editor.until_findings_are({FINANCE: [ONE_WAY]})
    (editor.project.root / PRODUCT).unlink()
    await editor.until_findings_are({FINANCE: [UNKNOWN]})
    editor.project.write("executives/new.identity.toml", answered)
    await editor.until_findings_are({})


async def test_the_configuration_and_the_schema_only_setting_apply(editor):
    await editor.show(SEAT, editor.project.read(SEAT).replace("Dry,", "I know.").replace("  alias:", "  allias:"))
    assert editor.rules(SEAT) == ["chiron/alias", "unknown-key", "chiron/first-person"]
    editor.project.write(CONFIG, 'ignore = ["L7"]')
    await editor.until_findings_are({SEAT: ["chiron/alias", "unknown-key"]})
    settings = {"advisorlint": {"schemaOnly": True}}
    editor.client.workspace_did_change_configuration(lsp.DidChangeConfigurationParams(settings))
    await editor.until_findings_are({SEAT: ["unknown-key"]})
    editor.project.write(CONFIG, 'formats = ["own"]\nignore = ["unknown-key"]')
    await editor.until_findings_are({SEAT: ["unknown-key"], CONFIG: ["setup"]})
    assert "advisorlint.toml:1:12" in editor.take_message()
    editor.project.write(MANIFEST, 'version = 1\nfiles = ["*.a"]')
    await editor.until_findings_are({})


async def test_a_mistake_in_the_setup_is_a_finding_in_its_file(editor):
    editor.project.write(MANIFEST, 'version = 1\nfiles = ["*.a"]')
    [mistake] = await editor.show(CONFIG, 'formats = ["own"]\nignore = ["L77"]')
    assert (mistake.range.start, "L77" in mistake.message) == (lsp.Position(1, 10), True)
    [mistake] = await editor.show(CONFIG, 'baseline = "accepted.json"')
    assert "there is no baseline" in mistake.message
    assert await editor.show(CONFIG, 'formats = ["own"]') == []
    [mistake] = await editor.show(MANIFEST, 'version = 1\nfiles = ["*.a"]\npriority = "high"')
    assert mistake.range.start == lsp.Position(2, 11)
    assert (await editor.show(MANIFEST), editor.client.messages) == ([], [])


async def test_files_that_are_not_open_have_findings(project):
    project.copy("boardroom").write(SKILL, MISSPELT)
    async with editing(project, has_workspace=True) as editor:
        await editor.until_findings_are({SKILL: ["unknown-key"]})
        project.write(SKILL, skill())
        await editor.show(PRODUCT, project.read(PRODUCT).replace("Chief Financial Officer", "Nobody Atall"))
        await editor.until(lambda: editor.rules(SKILL) == [])
        await editor.show(PRODUCT, project.read(PRODUCT).replace("Ravi Thistlewood", "Ravi Quill"))
        await editor.until(lambda: editor.rules(FINANCE) == [UNKNOWN])
        await editor.close(PRODUCT)
        project.write("later/" + SKILL, MISSPELT)
        await editor.until_findings_are({"later/" + SKILL: ["unknown-key"]})
        shutil.rmtree(project.root / "later")
        await editor.until_findings_are({})


async def test_opening_a_file_does_not_change_its_findings(project):
    original, copy = "skills/wyvern-agent/SKILL.md", ".claude/skills/wyvern-agent/SKILL.md"
    project.copy("boardroom").copy("quest").edit(PRODUCT, "[soul]", "[soul")
    for path in (original, copy):
        project.edit(path, "---\n", "---\nmodle: opus\n")
    expected = {PRODUCT: ["syntax"], original: ["unknown-key"], copy: ["unknown-key"]}
    assert project.rules(FINANCE) == ["unchecked"]
    async with editing(project, has_workspace=True) as editor:
        await editor.until_findings_are(expected)
        for path in (FINANCE, copy, original, PRODUCT):
            await editor.show(path)
            assert editor.rules_by_path() == expected
            await editor.close(path)
            await editor.until_findings_are(expected)


async def test_each_file_in_the_workspace_has_its_nearest_configuration(project):
    for folder in ("plain", "lenient", "vendor", "broken", "ignored"):
        project.write(f"{folder}/{SKILL}", MISSPELT)
    project.write(CONFIG, 'exclude = ["vendor"]').write(".gitignore", "ignored")
    project.write(f"lenient/{CONFIG}", 'ignore = ["unknown-key"]').write(f"vendor/{CONFIG}", "not TOML")
    project.write(f"broken/{CONFIG}", "level = 3")
    async with editing(project, has_workspace=True) as editor:
        await editor.until_findings_are({f"plain/{SKILL}": ["unknown-key"], f"broken/{CONFIG}": ["setup"]})
        assert f"broken/{CONFIG}:1:9" in editor.take_message()
        await editor.show(f"lenient/{CONFIG}", "")
        await editor.until(lambda: editor.rules(f"lenient/{SKILL}") == ["unknown-key"])


async def test_the_server_outlives_its_working_folder(project, monkeypatch):
    scratch = project.copy("boardroom").root / "scratch"
    scratch.mkdir()
    monkeypatch.chdir(scratch)
    async with editing(project, has_workspace=True) as editor:
        monkeypatch.chdir(project.root)
        scratch.rmdir()
        project.edit(PRODUCT, "Chief Financial Officer", "Caspian Vornholt")
        await editor.until(lambda: editor.rules(FINANCE) == [ONE_WAY])
        assert [diagnostic.code for diagnostic in await editor.show(FINANCE)] == [ONE_WAY]
        assert editor.client.messages == []


@pytest.mark.parametrize("name", ["C#", "why?", "a%20b", "a b;c", "café"])
async def test_a_workspace_may_have_any_name(project, name):
    project.write(f"C/{SKILL}", MISSPELT).write(f"{name}/{SKILL}", MISSPELT).write(f"more {name}/{SKILL}", MISSPELT)
    project.root /= name
    async with editing(project, has_workspace=True) as editor:
        await editor.until_findings_are({SKILL: ["unknown-key"]})
        added = lsp.WorkspaceFolder(project.root.with_name(f"more {name}").as_uri(), "more")
        change = lsp.WorkspaceFoldersChangeEvent([added], [])
        editor.client.workspace_did_change_workspace_folders(lsp.DidChangeWorkspaceFoldersParams(change))
        await editor.until(lambda: f"{added.uri}/{SKILL}" in editor.client.diagnostics)
        assert len(editor.client.diagnostics) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
async def test_a_name_that_is_not_utf_8_gets_its_findings(project):
    path = os.fsdecode(b"caf\xe9/") + SKILL
    async with editing(project.write(path, MISSPELT), has_workspace=True) as editor:
        await editor.until(lambda: editor.rules(path) == ["unknown-key"])


async def test_past_a_thousand_findings_one_more_says_how_many_are_left(project):
    keys = "".join(f"unheard{number} = 1\n" for number in range(1002))
    async with editing(project) as editor:
        note, *others = await editor.show(FINANCE, keys + project.copy("boardroom").read(FINANCE))
    assert (len(others), "has 2 more findings" in note.message) == (1000, True)
