"""yaml-language-server applies the editor schemas to frontmatter that is saved as YAML."""

import pytest
from editor import CURSOR, editing
from toolbox import FIXTURES, FORMATS, NODE_TOOLS, edited, line_of

SETTINGS = {
    "yaml": {
        "schemas": {f".advisorlint/{name}.schema.json": f"*.{name}.yaml" for name in FORMATS},
        "schemaStore": {"enable": False},
        "kubernetesCRDStore": {"enable": False},
    },
    "redhat": {"telemetry": {"enabled": False}},
}
VALID = {
    "agent-skill": "garden/skills/*/SKILL.md",
    "astral-person": "almanac/knowledge/entities/people/*.md",
    "astral-reading": "almanac/knowledge/readings/*.md",
    "campaign-skill": "quest/skills/*/SKILL.md",
    "chiron-seat": "council/skills/*/SKILL.md",
    "six-animals-skill": "animals/skills/*/SKILL.md",
    "theseus-agent": "harbour/agents/*/THESEUS.md",
    "theseus-tools": "harbour/agents/*/tools.yaml",
}
NAME = "pilot.chiron-seat.yaml"
SEAT = """\
name: pilot
description: Advises on narrow channels.
x-chiron:
  display_name: Ansgar Veldt (corpus)
  mode: corpus
  domains: [navigation]
  provenance:
    subject: Ansgar Veldt
    living: true
    license: none
    sources: [Soundings, Slack Water, The Outer Buoy]
"""


def server(folder):
    return editing(folder, [str(NODE_TOOLS / "yaml-language-server"), "--stdio"], SETTINGS)


def as_yaml(path):
    text = path.read_text(encoding="utf-8")
    return text.split("---\n")[1] if path.suffix == ".md" else text


@pytest.mark.parametrize("name", VALID)
async def test_silent_on_valid_fixtures(project, name):
    texts = [as_yaml(path) for path in sorted(FIXTURES.glob(VALID[name]))]
    assert texts
    async with server(project) as editor:
        assert await editor.diagnostics(f"list.{name}.yaml", "- a\n"), "the schema is not attached"
        found = [await editor.diagnostics(f"{at}.{name}.yaml", text) for at, text in enumerate(texts)]
    assert found == [[]] * len(texts)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        pytest.param("  domains:", "  alais: Pilot\n  domains:", "alais is not allowed", id="unknown key"),
        pytest.param("    living:", "    born: 1950\n    living:", "born is not allowed", id="unknown key under else"),
        pytest.param("mode: corpus", "mode: ghost", '"corpus", "persona", "original"', id="bad enum"),
        pytest.param("mode: corpus", "mode: persona", "not allowed", id="L1"),
        pytest.param(", The Outer Buoy", "", "3 or more", id="L4"),
    ],
)
async def test_points_at_a_fault(project, old, new, says):
    async with server(project) as editor:
        [(line, message)] = await editor.diagnostics(NAME, edited(SEAT, old, new))
    assert line == line_of(SEAT, old)
    assert says in message


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(edited(edited(SEAT, "mode: corpus", "mode: persona"), "none", "granted"), id="L1, licensed"),
        pytest.param(edited(edited(SEAT, "mode: corpus", "mode: persona"), "true", "false"), id="L1, not living"),
        pytest.param(edited(edited(SEAT, "mode: corpus", "mode: original"), ", The Outer Buoy", ""), id="L4, original"),
        pytest.param(SEAT + "colour: teal\nmetadata:\n  any_key: here\n", id="open maps"),
    ],
)
async def test_silent_where_a_rule_does_not_apply(project, text):
    async with server(project) as editor:
        assert await editor.diagnostics(NAME, text) == []


async def test_a_comment_attaches_the_schema(project):
    text = "# yaml-language-server: $schema=../.advisorlint/theseus-tools.schema.json\nown-tools: []\n"
    async with server(project) as editor:
        assert await editor.diagnostics("pilot/tools.yaml", text) == [(1, "Property own-tools is not allowed.")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(f"x-chiron:\n  {CURSOR}\n", {"display_name", "mode", "domains", "alias", "provenance"}, id="keys"),
        pytest.param(edited(SEAT, "none", CURSOR), {"none", "granted", "n/a"}, id="enum"),
    ],
)
async def test_completes(project, text, expected):
    async with server(project) as editor:
        assert await editor.completions(NAME, text) >= expected


@pytest.mark.parametrize(("key", "says"), [("mode", "persona: in the first person"), ("living", "subject is alive")])
async def test_explains_on_hover(project, key, says):
    async with server(project) as editor:
        assert says in await editor.hover(NAME, edited(SEAT, key, key[:2] + CURSOR + key[2:]))
