"""The language server's definitions, references and renames."""

import pytest
from lsp_editor import editing
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from workbench import DEBATES, FINANCE, PRODUCT, SEAT

TOBIAS = "skills/tobias-okonkwo/SKILL.md"
CREW_MANIFEST = """version = 1
files = ["*.crew.json"]
[links.mentor]
field = "/mentor"
to = [{ field = "/id", match = "any-case" }]
[rules."crew/mentor"]
check = "reference-resolves"
options.link = "mentor"
[rules."crew/file-name"]
check = "file-name"
options.like = "{/id}.crew.json"
"""


@pytest.fixture
async def editor(project):
    async with editing(project.copy("boardroom").copy("council")) as editor:
        yield editor


def marked_texts(editor, locations):
    def marked(location):
        start, end = location.range.start, location.range.end
        return editor.project.read(editor.path(location.uri)).split("\n")[start.line][start.character : end.character]

    return [(editor.path(location.uri), marked(location)) for location in locations]


def with_replacement(contents, old, new):
    return {path.replace(old, new): content.replace(old.encode(), new.encode()) for path, content in contents.items()}


async def test_a_name_leads_to_its_file(editor):
    for path, marked, expected in [
        (FINANCE, "Ravi ‸Thistlewood", (PRODUCT, '"Ravi Thistlewood"')),
        (DEBATES, "counterpart: t‸", (TOBIAS, "tobias-okonkwo")),
    ]:
        params = lsp.DefinitionParams(**await editor.point_at(path, marked))
        assert marked_texts(editor, await editor.client.text_document_definition_async(params)) == [expected]


async def test_references_are_found_by_any_name(editor):
    async def references(path, marked, *, include_declaration):
        context = lsp.ReferenceContext(include_declaration)
        params = lsp.ReferenceParams(context=context, **await editor.point_at(path, marked))
        return marked_texts(editor, await editor.client.text_document_references_async(params))

    to_finance = await references(FINANCE, "Odile ‸Marchbank", include_declaration=False)
    assert (PRODUCT, '"Chief Financial Officer"') in to_finance
    assert {text for _, text in to_finance} <= {'"Chief Financial Officer"', '"Odile Marchbank"'}
    with_declaration = await references(PRODUCT, "Chief Fin‸ancial", include_declaration=True)
    assert with_declaration == [(FINANCE, '"Chief Financial Officer"'), *to_finance]
    assert (DEBATES, "tobias-okonkwo") in await references(TOBIAS, "name: to‸bias", include_declaration=False)
    assert await references(FINANCE, "Keep ‸Larkspur", include_declaration=True) == []


async def test_an_executive_is_renamed_from_either_end(editor):
    project = editor.project
    for path, old, new in [
        (FINANCE, "Ravi Thistlewood", "Ravi O'Quill"),
        (PRODUCT, "Ravi O'Quill", "Rávi 庭"),
        (FINANCE, "Chief Financial Officer", "Treasurer"),
    ]:
        expected = with_replacement(project.contents(), old, new)
        await editor.save(await editor.rename(path, f'"{old[:2]}‸{old[2:]}"', new))
        assert (project.contents(), project.rules()) == (expected, [])


async def test_a_seat_is_renamed_with_its_folder_its_labels_and_its_headings(editor):
    project = editor.project
    for path, marked, old, new in [
        (DEBATES, "counterpart: t‸", "tobias-okonkwo", "baker"),
        (SEAT, "name: i‸", "ingrid-solvang", "reserve"),
    ]:
        expected = with_replacement(project.contents(), old, new)
        await editor.save(await editor.rename(path, marked, new))
        assert (project.contents(), project.rules()) == (expected, [])
    await editor.save(await editor.rename("skills/reserve/SKILL.md", "name: r‸", "ferry"))
    assert "## vs baker: what a reserve is for" in project.read("skills/ferry/disagreements.md")
    assert project.rules() == []


async def test_a_folder_stays_if_the_editor_cannot_rename_it(project):
    async with editing(project.copy("council"), moves_files=False) as editor:
        await editor.save(await editor.rename(TOBIAS, "name: t‸", "baker"))
    assert "counterpart: baker\n" in project.read(DEBATES)
    assert project.rules() == ["folder-name"]


async def test_an_own_format_gets_rename_from_its_links(editor):
    project = define_crew(editor)
    project.write("ada.crew.json", '{"id": "ada"}').write("bo.crew.json", '{"id": "bo", "mentor": "AD\\u0041"}')
    await editor.save(await editor.rename("ada.crew.json", '"a‸da"', "cy"))
    assert project.read("cy.crew.json") == '{"id": "cy"}'
    assert (project.read("bo.crew.json"), project.rules()) == ('{"id": "bo", "mentor": "cy"}', [])


async def test_a_rename_reaches_a_format_that_borrows_the_link(editor):
    manifest = 'version = 1\nfiles = ["*.board.toml"]\nuses.nexus-identity = ["nexus/unknown-executive"]'
    board = '[[relationships]]\nexecutive_name = "Ravi Thistlewood"\n'
    project = editor.project.write("advisorlint.toml", 'formats = ["own"]').write("own/board/format.toml", manifest)
    project.write("boards/main.board.toml", board)
    await editor.save(await editor.rename(PRODUCT, "Ravi ‸Thistlewood", "Ravi Quill"))
    assert (project.read("boards/main.board.toml"), project.rules()) == (board.replace("Thistlewood", "Quill"), [])


async def test_a_rename_that_would_break_something_says_why(editor):
    editor.project.write("skills/notes/README.md", "")
    for path, marked, new_name, reason in [
        (FINANCE, "Odile ‸Marchbank", "Ravi Thistlewood", f"already a name of {PRODUCT}"),
        (FINANCE, "Odile ‸Marchbank", " ", "one line of text"),
        (SEAT, "name: i‸", "Ingrid Solvang", "^name "),
        (FINANCE, "Odile ‸Marchbank", "Chief Safety Officer", "already a name"),
        (SEAT, "name: i‸", "notes", "skills/notes is already there"),
    ]:
        with pytest.raises(JsonRpcException, match=reason):
            await editor.rename(path, marked, new_name)
    editor.project.edit(FINANCE, "[soul]", "[soul")
    await editor.close(FINANCE)
    with pytest.raises(JsonRpcException, match=f"{FINANCE} has errors"):
        await editor.rename(PRODUCT, "Ravi ‸Thistlewood", "Ravi Quill")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("path", [DEBATES, "skills/tobias-okonkwo/evals.md"])
async def test_a_rename_stops_at_a_companion_that_is_not_utf_8_and_has_the_name(editor, path, encoding):
    editor.project.write("skills/night-porter/disagreements.md", "# Café\n".encode(encoding))
    assert await editor.rename(TOBIAS, "name: t‸", "baker")

    editor.project.write(path, (editor.project.read(path) + "Café\n").encode(encoding))
    with pytest.raises(JsonRpcException, match=f"{path} has errors"):
        await editor.rename(TOBIAS, "name: t‸", "baker")


async def test_only_a_name_can_be_renamed(editor):
    async def prepare(path, marked):
        params = lsp.PrepareRenameParams(**await editor.point_at(path, marked))
        return await editor.client.text_document_prepare_rename_async(params)

    prepared = await prepare(FINANCE, "Odile ‸Marchbank")
    assert prepared.placeholder == "Odile Marchbank"
    assert prepared.range == lsp.Range(lsp.Position(1, 18), lsp.Position(1, 33))
    assert await prepare(FINANCE, "Keep ‸Larkspur") is None
    assert await prepare(DEBATES, "external: ‸Marit") is None


def define_crew(editor):
    return editor.project.write("advisorlint.toml", 'formats = ["own"]').write("own/crew/format.toml", CREW_MANIFEST)


@pytest.mark.parametrize("new_name", ["deck/cy", "../cy", "deck\\cy", ".cy"])
async def test_a_rename_never_moves_or_hides_a_file(editor, new_name):
    define_crew(editor).write("ada.crew.json", '{"id": "ada"}')
    with pytest.raises(JsonRpcException, match="cannot be the name of a file"):
        await editor.rename("ada.crew.json", '"a‸da"', new_name)


async def test_a_rename_edits_nothing_in_a_peers_folder(editor):
    theirs = '{"id": "di", "mentor": "ada"}'
    project = define_crew(editor).write("theirs/di.crew.json", theirs)
    project.write("advisorlint.toml", 'formats = ["own"]\npeers.crew = ["theirs"]')
    project.write("own/crew/format.toml", CREW_MANIFEST.replace("[links", 'collection.members = "*"\n[links', 1))
    project.write("ours/ada.crew.json", '{"id": "ada", "mentor": "di"}')
    await editor.save(await editor.rename("ours/ada.crew.json", '"a‸da"', "cy"))
    assert project.read("theirs/di.crew.json") == theirs
    with pytest.raises(JsonRpcException, match="outside this collection"):
        await editor.rename("ours/cy.crew.json", '"d‸i"', "dee")


@pytest.mark.parametrize("start", [FINANCE, PRODUCT])
async def test_a_shared_title_is_renamed_in_every_holder_from_either_end(editor, start):
    safety = "executives/safety-executive.identity.toml"
    editor.project.edit(safety, "Chief Safety Officer", "Chief Financial Officer")
    await editor.save(await editor.rename(start, "Chief Fin‸ancial", "Treasurer"))
    assert [editor.project.read(path).count("Treasurer") for path in (FINANCE, safety, PRODUCT)] == [1, 1, 1]


async def test_a_name_that_two_executives_have_is_not_renamed_from_either_end(editor):
    editor.project.edit("executives/safety-executive.identity.toml", "Caspian Vornholt", "Ravi Thistlewood")
    with pytest.raises(JsonRpcException, match="is also a name of executives/safety"):
        await editor.rename(PRODUCT, "Ravi This‸tlewood", "Ida")
    with pytest.raises(JsonRpcException, match="means 2 files"):
        await editor.rename(FINANCE, "Ravi This‸tlewood", "Ida")


async def test_a_reference_that_may_mean_another_file_is_left_as_it_is(editor):
    reading = "knowledge/readings/2026-03-14-elowen-tarrant-natal.md"
    project = editor.project.copy("almanac").edit(reading, "person: elowen-tarrant", "person: Tarrant")
    person = "knowledge/entities/people/elowen-tarrant.md"
    await editor.save(await editor.rename(person, "name: Elo‸wen", "Elowen Moss"))
    assert ("name: Elowen Moss" in project.read(person), "person: Tarrant" in project.read(reading)) == (True, True)


async def test_labels_are_renamed_only_in_a_format_whose_rules_read_them(editor):
    link = '[links.rival]\nfile = "rivals.md"\nlabel = "rival"\nto = [{ field = "/id" }]\n'
    manifest = f'version = 1\nfiles = ["*.crew.json"]\n{link}'
    project = define_crew(editor).write("own/crew/format.toml", manifest).write("ada.crew.json", '{"id": "ada"}')
    project.write("rivals.md", "rival: ada\n\n**Language (ada):** not a sailor\n")
    await editor.save(await editor.rename("ada.crew.json", '"a‸da"', "cy"))
    assert project.read("rivals.md") == "rival: cy\n\n**Language (ada):** not a sailor\n"
