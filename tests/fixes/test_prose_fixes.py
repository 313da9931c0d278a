"""A description that breaks its YAML gets an unsafe fix that keeps all of its text."""

import pytest

from advisorlint.base.source import Source
from advisorlint.readers.document import Document, Notation

AGENT = ".claude/agents/pruner.md"
EXAMPLE = '<example>\nContext: a pear is too tall\nuser: "Row #4: help"\nassistant: "Gladly."\n</example>'


def agent(description, rest="color: green\n"):
    return f"---\nname: pruner\ndescription: {description}\n{rest}---\nCut above a bud.\n"


def data(project):
    return Document(Source("", project.read(AGENT)), Notation("frontmatter")).data


@pytest.mark.parametrize(
    "description",
    [
        "Prunes. Example: cut row #4 in March.",
        'Prunes. Example: say "row #4" \\ now',
        f"Prunes. Examples: {EXAMPLE}",
        f"Prunes.\n\n{EXAMPLE}\n\n{EXAMPLE}",
        'Prunes. Example: a pear\nuser: "It is too tall"\nassistant: "Cut it."',
        "Prunes pears\nand plums.",
        "Prunes.\n\nWhen:\n- in winter\n  - or in July\n\nNever in frost.",
    ],
)
@pytest.mark.parametrize(
    "rest", ["", "color: green\n", "category: trees\ntags:\n  - pears\nAuthor: Ivy\nmodel: opus\n"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_all_of_the_text_and_every_other_key_is_kept(project, description, rest, line_end):
    expected = data(project.write(AGENT, agent("x", rest))) | {"description": description}
    before = project.write(AGENT, agent(description, rest).replace("\n", line_end)).contents()
    assert (project.run("check", "--fix").status, project.contents()) == (2, before)
    assert project.run("check", "--fix", "--unsafe-fixes").status == 0
    assert data(project) == expected


@pytest.mark.parametrize("indent", ["", "    "])
def test_a_block_whose_lines_are_not_indented_keeps_its_header(project, indent):
    project.write(AGENT, agent(f"|\n{indent}Prunes.\n\n{EXAMPLE}")).run("check", "--fix", "--unsafe-fixes")
    assert data(project) == {"name": "pruner", "description": f"Prunes.\n\n{EXAMPLE}\n", "color": "green"}


def test_the_help_for_unindented_lines_is_a_block(project):
    [finding] = project.write(AGENT, agent(f"Prunes. Examples: {EXAMPLE}")).findings()
    assert (finding.line, finding.message) == (3, "description runs on to line 7 without indentation")
    assert finding.help == "write description: |- and indent every line of its text below that"


@pytest.mark.parametrize(
    "text",
    [
        agent("Prunes.\ntools:Read\nand ties too"),
        agent("Prunes. Use when: cold\ntools Read"),
        agent("Prunes row #4. tools: Read\nand ties too"),
        agent("Prunes.\nauthor=Ivy"),
        agent("Prunes.", "tools: Bash(git: *) # Write\n"),
    ],
)
def test_no_fix_hides_a_key_or_grants_a_tool(project, text):
    before = project.write(AGENT, text).contents()
    assert (project.run("check", "--fix", "--unsafe-fixes").status, project.contents()) == (2, before)


@pytest.mark.parametrize("key", ['"tools"', "'tools'", '"category"'])
@pytest.mark.parametrize("description", ["Use when: it is dry.", "Prunes pears\nand plums."])
def test_a_key_in_quotes_stays_a_key(project, description, key):
    project.write(AGENT, agent(description, f"{key}: Read\n")).run("check", "--fix", "--unsafe-fixes")
    assert data(project) == {"name": "pruner", "description": description, key[1:-1]: "Read"}


@pytest.mark.parametrize("rest", [' "tools": Read', '\n "tools": Read'])
def test_a_key_in_quotes_that_has_slipped_is_not_made_text(project, rest):
    before = project.write(AGENT, agent(f"Use when: it is dry.{rest}")).contents()
    assert (project.run("check", "--fix", "--unsafe-fixes").status, project.contents()) == (2, before)


@pytest.mark.parametrize("line", ['"tools" : Read', "? tools\n: Read"])
def test_a_key_in_a_rare_form_stays_a_key(project, line):
    project.write(AGENT, agent("Use when: it is dry.", f"{line}\n")).run("check", "--fix", "--unsafe-fixes")
    assert data(project) == {"name": "pruner", "description": "Use when: it is dry.", "tools": "Read"}
