"""Relative links must lead to files."""

import pytest
from workbench import SEAT, SKILL, marked, skill

AGENT = "agents/tidewatch/THESEUS.md"


@pytest.fixture
def garden(project):
    for path in ("beds/notes/soil.md", "beds/notes/crop plan.md", "beds/notes/été.md", "beds/map.png", "shed/tools.md"):
        project.write(path, "")
    return project


def with_body(project, body):
    return project.write(SKILL, skill(body=body + "\n"))


@pytest.mark.parametrize(
    "body",
    [
        "[a](notes/soil.md) [b](./notes/soil.md#clay) [c](notes/soil.md?raw=1) [d](notes/) [e](../shed/tools.md)",
        "[a](notes/crop%20plan.md) [b](<notes/crop plan.md>) [c](notes/été.md) [d](notes/%C3%A9t%C3%A9.md)",
        '![a](map.png "The map") [b](notes/soil\\.md) [c][d]\n\n[d]: notes/soil.md',
        "[a]({baseDir}/notes/soil.md) [b](${CLAUDE_SKILL_DIR}/map.png)",
        "[a](https://example.org/a.md) [b](//example.org/a.md) [c](mailto:a@example.org) <b@example.org> [d](#e.f)",
        "[a](/etc/a.md) [b](~/a.md) [c](C:\\a.md) [d](url) [e]()",
        "[a]({name}.md) [b]($HOME/a.md) [c](notes/<name>.md) [d](path/to/a.md) [e](...)",
        "[a](${CLAUDE_PLUGIN_ROOT}/a.md)",
        "`[a](gone.md)` \\[b](gone.md) <!-- [c](gone.md) -->\n\n```\n[d](gone.md)\n```\n\n[unused]: gone.md",
        "`references/gone.md`",
    ],
)
def test_what_is_not_a_broken_link(garden, body):
    assert with_body(garden, body).marks() == []


@pytest.mark.parametrize(
    ("body", "marks"),
    [
        ("Été – [a](gone.md) and ![b](gone.png 'Title')", ["gone.md", "gone.png"]),
        ("[![a](gone.png)](gone.md#top)", ["gone.png", "gone.md#top"]),
        ("[a][Plan] and [plan]\n\n[PLAN]: <all gone.md> 'Title'", ["all gone.md"]),
        ("| a |\n|---|\n| [b](gone(1).md) |", ["gone(1).md"]),
        ("> - [a](\n>   gone/)", ["gone/"]),
        ("[a](map.png/gone.md) [b](gone%00.md)", ["map.png/gone.md", "gone%00.md"]),
    ],
)
def test_a_broken_link_is_marked_at_its_target(garden, body, marks):
    assert with_body(garden, body).marks() == [("broken-link", mark) for mark in marks]


@pytest.mark.parametrize(
    ("target", "fixed"),
    [
        ("Notes/Soil.md#clay", "notes/soil.md#clay"),
        ("./note/siol.md", "./notes/soil.md"),
        ("notes/soil.txt", "notes/soil.md"),
        ("notes\\soil.md", "notes/soil.md"),
        ("soil.md", "notes/soil.md"),
        ("shed/tools.md", "../shed/tools.md"),
        ("{baseDir}/notes/crop-plan.md", "{baseDir}/notes/crop%20plan.md"),
    ],
)
def test_the_nearest_path_is_an_unsafe_fix(garden, target, fixed):
    [finding] = with_body(garden, f"[a]({target})").findings()
    assert finding.help.startswith("did you mean")
    garden.run("check", "--fix")
    assert f"({target})" in garden.read(SKILL)
    assert garden.run("check", "--fix", "--unsafe-fixes").status == 0
    assert garden.read(SKILL).endswith(f"[a]({fixed})\n")


@pytest.mark.parametrize("target", ["notes/wind.md", "../paths/SKILL.md"])
def test_no_path_is_suggested_when_none_is_near(garden, target):
    [finding] = with_body(garden, f"[a]({target})").findings()
    assert not finding.fixable
    assert "did you mean" not in finding.help


@pytest.mark.parametrize("marker", ["garden/.claude-plugin/plugin.json", ".claude-plugin/marketplace.json"])
def test_a_link_from_the_plugins_root(project, marker):
    body = "[a](${CLAUDE_PLUGIN_ROOT}/docs/soil.md) [b](${CLAUDE_PLUGIN_ROOT}/wind.md)\n"
    project.write(marker, "{}").write("garden/docs/soil.md", "").write("garden/skills/beds/wind.md", "")
    project.write("garden/skills/beds/SKILL.md", skill(body=body))
    assert project.marks(select="broken-link") == [("broken-link", "${CLAUDE_PLUGIN_ROOT}/wind.md")]


def test_a_dangling_symbolic_link_is_no_target(garden):
    (garden.root / "beds/wind.md").symlink_to("gone.md")
    assert with_body(garden, "[a](wind.md)").rules() == ["broken-link"]


def test_a_skill_installed_by_a_symbolic_link_keeps_its_links(garden):
    with_body(garden, "[a](../shed/tools.md)")
    (garden.root / "skills").mkdir()
    (garden.root / "skills/beds").symlink_to("../beds")
    assert garden.rules("skills/beds/SKILL.md") == []


def test_links_of_a_theseus_agent(project):
    project.copy("harbour").write(AGENT, project.read(AGENT) + "\n[a](tools.yaml) [b](tool.yaml) [c]({baseDir}/a.md)\n")
    assert project.marks() == [("broken-link", "tool.yaml")]


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("`references/quote.md`", ["references/quote.md"]),
        ("[see `references/quote.md`](references/quote.md)", ["references/quote.md"]),
        ("`references/quotes.md` `references/` `references/*.md` `cat references/gone.md` `notes/gone.md`", []),
        ("```\n`references/gone.md`\n```", []),
    ],
)
def test_in_a_seat_a_path_in_a_code_span_is_a_link(project, text, marks):
    project.copy("council").write(SEAT, f"{project.read(SEAT)}\n{text}\n")
    assert [marked(finding) for finding in project.findings()] == marks


def test_a_missing_standard_reference_is_left_to_its_own_rule(project):
    project.copy("council").write(SEAT, project.read(SEAT) + "\n`references/quotes.md` [a](./references/quotes.md)\n")
    (project.root / SEAT).with_name("references").joinpath("quotes.md").unlink()
    assert project.rules() == ["chiron/references"]


@pytest.mark.parametrize(
    "body",
    [
        "Lime it.[^1]\n\n[^1]: Ibid.\n",
        "Lime it.[^soil]\n\n[^soil]: survey/2019.\n",
        "Growth is $G[h](t/7)$ a week.\n",
        "$$\nW = G[h](t/7)\n$$\n",
        "$$\nW = 2\n+ G[h](t/7)\n$$\n",
        "\\[\nW = G[h](t/7)\n\\]\n",
        "Growth is \\(G[h](t/7)\\), or \\[a[i](x.y)\\], or $$E[X](0.5)$$.\n",
        "Growth is \\( G[h](t/7) \\) a week.\n",
    ],
)
def test_a_footnote_or_a_formula_is_no_link(project, body):
    assert project.write(SKILL, skill(body=body)).rules() == []


@pytest.mark.parametrize(
    "body",
    [
        "Lime it.[^1]\n\n[^1]: See [the survey](gone.md).\n",
        "It costs $5, see [the list](gone.md) or pay 10$.\n",
        "From $5, says [the list](gone.md), up to $9.\n",
        "$$\nW = 1\n$$\n[The proof](gone.md)\n$$\nW = 2\n$$\n",
        "Lime it \\[[1](gone.md)\\].\n",
    ],
)
def test_a_link_beside_a_footnote_or_a_formula_is_still_checked(project, body):
    assert project.write(SKILL, skill(body=body)).marks() == [("broken-link", "gone.md")]
