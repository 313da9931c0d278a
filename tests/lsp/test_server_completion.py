"""The language server's completion and hover."""

import pytest
from lsp_editor import CURSOR, editing, filled_in
from workbench import DEBATES, FINANCE, SEAT, SKILL, skill

PLUGIN = ".claude-plugin/plugin.json"
MARKETPLACE = ".claude-plugin/marketplace.json"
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


@pytest.fixture
async def editor(project):
    async with editing(project.copy("boardroom").copy("council")) as editor:
        yield editor


@pytest.fixture
async def snippet_editor(project):
    async with editing(project.copy("boardroom"), takes_snippets=True) as editor:
        yield editor


async def test_completion_works_on_text_that_does_not_parse(editor):
    for path, text, labels, first_taken in COMPLETIONS:
        completions = await editor.completions(path, text)
        assert set(completions) == set(labels.split()), text
        assert completions[labels.split()[0]] == first_taken
    for text in (
        "---\nname: a\n---\n‸",
        "---\ndescription: |\n  ‸\n---\n",
        "---\n# ‸\n---\n",
        "---\nSome pro‸se",
        "---\nx-chiron:‸",
    ):
        assert await editor.completions(SEAT, text) == {}


async def test_names_of_other_files_are_completed(editor):
    text = editor.project.read(FINANCE).replace("Ravi Thistlewood", f"Ravi {CURSOR}Thistlewood")
    labels = set(await editor.completions(FINANCE, text))
    assert {"Caspian Vornholt", "Chief Safety Officer"} <= labels
    assert not {"Odile Marchbank", "Chief Financial Officer"} & labels


async def test_json_is_completed_with_quotes(editor):
    completions = await editor.completions(PLUGIN, '{\n  "name": "beds",\n  "‸"\n}')
    assert completions["version"] == '{\n  "name": "beds",\n  "version": \n}'
    assert "name" not in completions
    assert set(await editor.completions(PLUGIN, '{"author": {"name": "Ada", ‸}}')) == {"email", "url"}


async def test_a_key_that_selects_another_format_is_completed(editor):
    assert (await editor.completions(SKILL, skill("x‸\n")))["x-chiron"] == skill("x-chiron: \n")
    assert "x-chiron" not in await editor.completions(".claude/agents/beds.md", skill("x‸\n"))
    manifest = 'version = 1\nextends = "agent-skill"\n[[detect]]\nkey = "x-garden"'
    editor.project.write("advisorlint.toml", 'formats = ["own"]').write("own/garden/format.toml", manifest)
    assert {"x-chiron", "x-garden"} <= set(await editor.completions("paths/SKILL.md", skill("‸\n")))


async def test_a_header_gets_the_tables_that_its_brackets_allow(editor):
    tables = await editor.completions(FINANCE, "[soul]\n[‸]\n[voice]")
    assert set(tables) == {"decision_style", "skills", "metadata"}
    assert tables["skills"] == "[soul]\n[skills]\n[voice]"
    assert await editor.completions(FINANCE, "[[relationships]]\n[[‸") == {
        "relationships": "[[relationships]]\n[[relationships]]",
        "skills.domains": "[[relationships]]\n[[skills.domains]]",
    }


async def test_a_toml_block_has_its_required_keys(snippet_editor):
    editor = snippet_editor
    text = editor.project.read(FINANCE)
    block = '[[relationships]]\nexecutive_name = "typed"\naffinity = "STRONG_ALLY"'
    for typed in ("‸", "rel‸", "[‸]", "[[rel‸]]", "[[‸"):
        completions = await editor.completions(FINANCE, text + typed)
        assert filled_in(completions["[[relationships]]"]) == text + block
        assert "[soul]" not in completions
    assert "[[relationships]]" not in await editor.completions(FINANCE, "[soul]\n‸\nmission = 'a'")
    skills = filled_in((await editor.completions(FINANCE, "‸"))["[skills]"])
    assert skills == '[skills]\n\n[[skills.domains]]\ndomain = "typed"\nlevel = "NOVICE"'


async def test_yaml_and_json_blocks_have_their_required_keys(snippet_editor):
    seat = filled_in((await snippet_editor.completions(SKILL, skill("x‸\n")))["x-chiron: …"])
    assert seat == skill('x-chiron:\n  display_name: "typed"\n  mode: corpus\n  domains: ["typed"]\n')
    marketplace = filled_in((await snippet_editor.completions(MARKETPLACE, "{‸}"))["owner: …"])
    assert marketplace == '{"owner": { "name": "typed" }}'


async def test_hover_has_descriptions_defaults_and_meanings(editor):
    assert "Default: `0.6`" in await editor.hover(FINANCE, "[decision_style]\nevidence_thr‸eshold = 1")
    meaning = await editor.hover(SEAT, "---\nx-chiron:\n  mode: per‸sona\n---\n")
    assert meaning == "persona: in the first person, as the subject"
    assert await editor.hover(FINANCE, "unkn‸own = 1") is None


async def test_half_typed_input_never_ends_the_server(snippet_editor):
    editor = snippet_editor
    editor.project.copy("council").write(PLUGIN, '{"name": "beds", "author": {"name": "Ada"}, "keywords": ["a", "b"]}')
    for path in (SEAT, FINANCE, PLUGIN):
        text = editor.project.read(path)
        for length in range(0, min(len(text), 700), 23):
            await editor.completions(path, text[:length] + CURSOR)
            assert "internal-error" not in editor.rules(path)
        assert await editor.show(path) == []
    assert editor.client.messages == []
