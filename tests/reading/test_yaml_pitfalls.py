"""YAML that parses, but not as its author meant it, and fixes that must not hide that."""

import json

import pytest
from workbench import SEAT, SKILL, marked, skill

NO_BREAK = "\u00a0"


@pytest.mark.parametrize(
    ("text", "mark", "says"),
    [
        (skill("paths:\n  - one\n    - two\n    - three\n"), "- two", "item above"),
        (skill("paths:\n- one\n - two\n"), "- two", "item above"),
        (skill(description=">\n  Plans beds.\n  allowed-tools: Read"), "allowed-tools", "part of description"),
        (skill(description="|\n  Plans <plot>.\n\n  model: a\n  license: b"), "model", "model and license are not set"),
        (skill(description="|\n  <example>\n  agent: a\n  </example>\n  paths:\n    - b"), "paths", "paths is not set"),
        (skill(description='"Plans beds.\n  license: MIT"'), "license", "close the quote"),
        (skill(description="'Plans beds.\nlicense: MIT'"), "license", "close the quote"),
        (skill("paths:\n  - >\n    one\n    when_to_use: In spring\n"), "when_to_use", "line it up with paths"),
    ],
)
def test_a_swallowed_line_is_one_warning(project, text, mark, says):
    [finding] = project.write(SKILL, text).findings()
    assert (finding.rule, finding.severity, marked(finding)) == ("swallowed-line", "warning", mark)
    assert says in f"{finding.message} {finding.help}"


@pytest.mark.parametrize(
    ("text", "line", "mark"),
    [
        (skill(description='"Plans beds\nand paths\nand ponds."'), 4, "and paths"),
        (skill(description="'Plans beds\n'"), 4, "'"),
        (skill(description='"Plans beds\n\tand paths."'), 4, 'and paths."'),
        (skill(description='"Plans bed\n#4."'), 4, '#4."'),
        (skill('metadata:\n  note: "One\n  two"\n'), 6, 'two"'),
        (skill('paths:\n  - "One\n  two"\n'), 6, 'two"'),
        (skill('paths:\n- "One\ntwo"\n'), 6, 'two"'),
        (skill("paths: [one,\ntwo]\n"), 5, "two]"),
        (skill("x-a:\n  b: [\n    one\n]\n"), 7, "]"),
        (skill("x-a: [{\n  b: 1\n}]\n"), 6, "}]"),
        (skill(description='"Plans beds"# A note'), 3, "# A note"),
        (skill("paths: [one]#A note\n"), 4, "#A note"),
        (skill("paths: [one,#A note\n  two]\n"), 4, "#A note"),
        (skill(description=">-#A note\n  Plans beds"), 3, "#A note"),
    ],
)
def test_yaml_that_strict_parsers_reject_is_one_warning(project, text, line, mark):
    [finding] = project.write(SKILL, text).findings()
    assert (finding.rule, finding.severity) == ("unportable-yaml", "warning")
    assert (finding.line, marked(finding)) == (line, mark)


@pytest.mark.parametrize(
    "text",
    [
        skill(description="|\n  Plans beds.\n  Context: a new plot.\n  user: hello\n  - beds\n  - borders"),
        skill(description="|\n  Plans beds.\n  name: that of the bed"),
        skill(description="|\n  Writes this:\n  ```\n  model: small\n  ```"),
        skill(description="|\n  Runs cat <<'EOF'\n  model: small\n  EOF"),
        skill(description=">\n  Plans beds with the\n  model:small option"),
        skill(description="Plans\n  - and plants -\n  beds"),
        skill('paths:\n  - "one\n    - two"\n  - three\n    -4\n'),
        skill("metadata:\n  note: |\n    One\n    model: small\n"),
        skill(description='"Plans beds\n\n and paths, in C#."'),
        skill('paths:\n- "One\n two"\n'),
        skill("paths: [\n  one,\n# A note#1\n  two\n]\n"),
        skill("x-a:\n  b: {\n    c: [d#e]\n  }\n"),
        '---\n{\n"name": "beds",\n"description": "Plans\nbeds."\n}\n---\n',
        skill("\n# Optional\n\nlicense: MIT\nHouse: style\n"),
        skill("\n# model: small\n"),
        skill(description=f"Plans beds. Note:{NO_BREAK}slowly -{NO_BREAK}and well"),
        skill(description=f"\n  Note:{NO_BREAK}slowly"),
        skill(description=f"|\n  note:{NO_BREAK}slowly\n  -{NO_BREAK}well"),
    ],
)
def test_yaml_that_only_resembles_a_pitfall_passes(project, text):
    assert project.write(SKILL, text).findings() == []


def test_the_pitfalls_are_found_in_yaml_files_and_in_nested_maps(project):
    bed = {"properties": {"note": {}, "soil": {}}}
    project.write("schema.json", json.dumps({"properties": {"beds": {"items": bed}}}))
    project.write("plot.yaml", 'beds:\n- note: |\n    Sunny\n    soil: clay\n- note: "Shady\n  and wet"\n')
    findings = project.check("plot.yaml", "--schema", "schema.json").json["findings"]
    assert [(finding["rule"], finding["line"]) for finding in findings] == [
        ("swallowed-line", 4),
        ("unportable-yaml", 6),
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "\n# Beds\n\nGoal: a plan for each bed\n\n",
        "# Beds\n\nGoal: a plan\nWhen to use:\n- in spring\n\n## More\n\nContext: a new plot\n",
        "\n## Beds\nGoal: this: a plan\n",
        "\n# Beds\n\nGoal: a plan\nfor each bed\n",
    ],
)
def test_a_rule_in_the_body_does_not_close_the_frontmatter(project, rest):
    [finding] = project.write(SKILL, skill(rest, body="Start with the soil.\n")).findings(level="strict")
    assert (finding.rule, finding.line, finding.fixable) == ("syntax", 1, False)
    assert "not closed before the heading" in finding.message


@pytest.mark.parametrize(
    ("text", "line", "mark"),
    [
        (skill().replace("name: ", "name:~"), 2, "name:~"),
        (skill().replace("description: ", "description:~"), 3, "description:~"),
        (skill("license:~ MIT\nmodel: small\n"), 4, "license:~"),
        (skill("when_to_use:~For this: beds\n"), 4, "when_to_use:~"),
        (skill("metadata:~\n  author: Ada\n"), 4, "metadata:~"),
        (skill("metadata:\n  author:~Ada\n"), 5, "author:~"),
        (skill("metadata:\n  author:~Ada\n  plot: b\n"), 5, "author:~"),
        (skill("metadata:\n  plot: b\n  author:~Ada\n"), 6, "author:~"),
        (skill("metadata: {author:~Ada}\n"), 4, "author:~"),
        (skill("x-a:\n  - plot:~b\n    soil: clay\n"), 5, "plot:~"),
        (skill("paths:\n  -~one\n  -~two\n"), 5, "-~"),
        (skill("paths:\n  - one\n  -~two\n"), 6, "-~"),
        ("---\nname:~beds\ndescription:~Plans~beds.\n---\n", 2, "name:~"),
    ],
)
def test_a_no_break_space_is_named_as_the_cause(project, text, line, mark):
    [finding] = project.write(SKILL, text.replace("~", NO_BREAK)).findings()
    assert (finding.rule, finding.line, marked(finding)) == ("syntax", line, mark.replace("~", NO_BREAK))
    assert "no-break space" in finding.message


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (skill(description="Plans beds. allowed-tools: Read"), "if allowed-tools is meant as a key"),
        (skill(description="Plans beds.allowed-tools: Read"), "if allowed-tools is meant as a key"),
        (skill(description="Use when: it rainswhen_to_use: Spring"), "if when_to_use is meant as a key"),
        (skill("argument-hint: [bed] model: small\n"), "if model is meant as a key"),
        (skill(description="@gardeners license: MIT"), "if license is meant as a key"),
        (skill("metadata:\n  author: Ada license: MIT\n"), "if license is meant as a key"),
        ("---\nname: bedsdescription: Plans beds.\n---\n", "if description is meant as a key"),
        (skill(description="TODO: say what it does"), "replace the TODO"),
        (skill(description="[TODO] say what it does"), "replace the TODO"),
        (skill(description="[TODO: say] what it does"), "replace the TODO"),
    ],
)
def test_quotes_are_not_offered_where_they_would_only_hide_the_mistake(project, text, says):
    [finding] = project.write(SKILL, text).findings()
    assert (finding.rule, finding.fixable) == ("syntax", False)
    assert says in finding.help


def test_a_lost_line_break_is_seen_in_a_nested_map(project):
    [finding] = project.copy("council").edit(SEAT, "\n    living:", " living:").findings(SEAT)
    assert (finding.fixable, "if living is meant as a key" in finding.help) == (False, True)


@pytest.mark.parametrize(
    "text",
    [
        skill(description="Plans beds by name: any will do"),
        skill("metadata:\n  author: Ada  plot: north\n"),
        skill(description="Plans beds. TODO: say more"),
        skill(description="[] Plans beds"),
    ],
)
def test_quotes_that_might_hide_a_mistake_are_an_unsafe_fix(project, text):
    project.write(SKILL, text).run("check", "--fix")
    assert project.read(SKILL) == text
    project.run("check", "--fix", "--unsafe-fixes")
    assert project.rules() == []


def test_quotes_around_ordinary_prose_are_a_safe_fix(project):
    project.write(SKILL, skill(description="Plans beds. Context: a new plot")).run("check", "--fix")
    assert project.read(SKILL) == skill(description='"Plans beds. Context: a new plot"')


@pytest.mark.parametrize("header", ["|", ">-", "| # how"])
def test_a_blank_line_with_more_spaces_than_the_block_below_it(project, header):
    [finding] = project.write(SKILL, skill(description=f"{header}\n\n   \n  Plans beds.")).findings()
    assert (finding.rule, finding.line, finding.column) == ("syntax", 5, 1)
    assert "blank line has more spaces" in finding.message


@pytest.mark.parametrize("start", ["|\n  ", "|\n \n", "|2\n     ", ">-2\n     ", "|\n  Yes.\n      "])
def test_other_blank_lines_in_a_block_are_read(project, start):
    assert project.write(SKILL, skill(description=f"{start}\n  Plans beds.")).findings() == []
