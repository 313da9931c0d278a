"""Files as people really type and save them."""

import os

import pytest
from workbench import DEBATES, FINANCE, SEAT, SKILL, marked, skill

from advisorlint import check_text

YAML_MISTAKES = [
    (skill(description="Use when: it rains"), 3, ":", "double quotes"),
    (skill(description="Waters beds\n  like this: slowly"), 4, ":", "double quotes"),
    (skill(description="\n  Plans beds. Use when: dry,\n  or wet"), 4, ":", "double quotes"),
    (skill(description="“Go” or “stop”: picks “one”"), 3, ":", "double quotes"),
    (skill("metadata:\n  made by: Ada and\n  friends\n"), 6, "friends", "indent it"),
    (skill("paths:\n  * one\n  * two\n"), 5, "* one", "- item"),
    (skill(description="[draft] Plans beds"), 3, "[draft] Plans beds", "double quotes"),
    (skill(description="*Really* plans beds"), 3, "*Really* plans beds", "double quotes"),
    (skill(description="@gardeners only"), 3, "@gardeners only", "double quotes"),
    (skill(description="`beds` plans beds"), 3, "`beds` plans beds", "double quotes"),
    (skill(description="“Use when: it rains”"), 3, "“Use when: it rains”", "straight"),
    (skill(description='"Plans beds”'), 3, "”", 'type "'),
    (skill(description="'It's for beds'"), 3, "'s for beds'", "''"),
    (skill('license: "MIT"\n', description='"Plans beds'), 3, '"Plans beds', 'add "'),
    (skill(description='"C:\\garden"'), 3, '"C:\\garden"', "single quotes"),
    (skill("and paths too\nlicense: MIT\n"), 4, "and paths too", "indent it"),
    (skill("metadata:\n\tauthor: Ada\n"), 5, "\t", "spaces"),
    (skill("metadata:\n    a: b\n  c: d\n"), 6, "c: d", "indentation"),
    (skill("metadata:\n  a: b\n\tc: d\n"), 6, "\t", "spaces"),
    (skill("model: >\n\tfolded\n"), 5, "\t", "spaces"),
    (skill("metadata:\n  a: b\nc: d\n  e: [f]\n"), 6, "c: d", "line 7 has 2 spaces"),
    (skill("metadata:\na: b\n  c: d\n"), 5, "a: b", "line 6 has 2 spaces"),
    (skill("metadata:\n   a: b\n  c: d\n  e: f\n"), 5, "a: b", "line 6 has 2 spaces"),
    (skill("metadata:\n  a: b\n    c: [d]\n  e: f\n"), 6, "c: [d]", "line it up"),
    (skill("metadata:\n  a b\n  c: d\n"), 5, "a b", "colon"),
    (skill("paths: [a]\n model: b\n"), 5, "model: b", "line it up"),
    (skill().replace("name", " name"), 2, "name: beds", "line 3 has 0 spaces"),
    (skill("paths: - a\n"), 4, "- a", "next line"),
    (skill(description="& more"), 3, "& more", "double quotes"),
    (skill(description='"Plans beds",'), 3, ",", "delete"),
    (skill(description="|\n    Plans\n  beds"), 5, "beds", "line it up"),
    (skill(description="Plans\n  bed #4\n  and more"), 4, "#", "double quotes"),
    (skill("license:MIT\nmodel: x\n"), 4, ":", "key: value"),
    (skill("paths: [a, b\nmodel: x\n"), 4, "[a, b", "add ]"),
    (skill("name: again\n"), 4, "name", "keep one"),
    (skill("when_to_use: a\nwhenToUse: b\n"), 5, "whenToUse", "keep one"),
    (skill("model: !!python/object/apply:os.getcwd []\n"), 4, "!!python/object/apply:os.getcwd []", "quotes"),
    (skill("<<<<<<< HEAD\nmodel: a\n=======\nmodel: b\n>>>>>>> main\n"), 4, "<<<<<<< HEAD", "keep one side"),
    (skill(description="Rings \x07"), 3, "\x07", "delete"),
    ("---\nname: beds\n\n# Beds\n\nText.\n", 1, "---", "only ---"),
    ("---\nname: beds\n\n# Beds\n\nSome text: a: b\nmore\n\n---\n", 1, "---", "only ---"),
    ("---\nname: beds\n--\n# Beds\n", 3, "--", "write ---"),
    ("---\n```yaml\nname: beds\n```\n---\n", 2, "```yaml", "delete both"),
    ("\n" + skill(), 2, "---", "delete what comes before"),
    ("---\n---\n", 1, "---", "between"),
    ("---\n- beds\n---\n", 2, "- beds", "key: value"),
    ("# Beds\n", 1, "# Beds", "start the file"),
    ("", 1, "", "start the file"),
]


@pytest.mark.parametrize(("text", "line", "mark", "help_text"), YAML_MISTAKES)
def test_a_yaml_mistake_is_one_finding_where_the_author_must_type(project, text, line, mark, help_text):
    [finding] = project.write(SKILL, text).findings()
    assert (finding.rule, finding.line, marked(finding)) == ("syntax", line, mark)
    assert help_text in finding.help


def test_a_yaml_file_pasted_with_its_markdown_fence_is_told_so(project):
    tools = "agents/quaymaster/tools.yaml"
    project.copy("harbour").write(tools, f"```yaml\n{project.read(tools)}```\n")
    [finding] = project.findings()
    assert (finding.message, marked(finding)) == ("a Markdown fence is not part of YAML", "```yaml")


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("verbosity = 0.3", "verbosity = 0,3", "0.3"),
        ("verbosity = 0.3", "verbosity = .3", "0.3"),
        ('style = "ANALYTICAL"', "style = ANALYTICAL", "quotes"),
        ('style = "ANALYTICAL"', "style = “ANALYTICAL”", "typographic"),
        ('style = "ANALYTICAL"', 'style = "ANALYTICAL', "never closed"),
        ('style = "ANALYTICAL"', 'style: "ANALYTICAL"', "="),
        ('["dry", "exact"]', '["dry", "exact"', "never closed"),
        ('["dry", "exact"]', '["dry" "exact"]', "comma"),
        ("assertiveness = 0.75", 'more = [\n  "a",', "never closed"),
        ("assertiveness = 0.75", 'more = ["a",\n[[more.rows]]', "never closed"),
        ("assertiveness = 0.75", "verbosity = 0.75", "line 16"),
        ("verbosity = 0.3", "verbosity =\u00a00.3", "no-break space, U+00A0"),
        ("version =", "```toml\nversion =", "fence"),
        ("verbosity = 0.3", "verbosity = 0.3,", ", cannot follow"),
        ("verbosity = 0.3", "verbosity = 0.3 // low", "comment with #"),
        ("verbosity = 0.3", "verbosity == 0.3", "too many"),
        ("verbosity = 0.3", "how verbose = 0.3", "join its words"),
        ('"ANALYTICAL"', 'ANALYTICAL"', 'write "ANALYTICAL"'),
        ('"ANALYTICAL"', "'It's'", "apostrophe"),
        ('["dry", "exact"]', '("dry", "exact")', "square brackets"),
        ('"exact"]', '- "exact"]', "hyphen"),
        ("[decision_style]", "[decision style]", "join its words"),
        ("[[relationships]]", "[relationships]", "write [[relationships]]"),
        ('[[skills.domains]]\ndomain = "pricing"', 'domain = "pricing"', "new entry with [[skills.domains]]"),
        ('["dry", "exact"]', '"dry", "exact"]', "[ that goes with"),
        ("[[skills.domains]]", "[skills.domains]]", "[ that goes with"),
        ("[decision_style]", "[voice]", "line 12"),
        ("[decision_style]", "<<<<<<< HEAD", "merge conflict"),
    ],
)
def test_a_toml_mistake_is_one_finding_on_its_line(project, old, new, says):
    line = project.copy("boardroom").read(FINANCE).partition(old)[0].count("\n") + 1
    [finding] = project.edit(FINANCE, old, new).findings()
    assert (finding.rule, finding.line) == ("syntax", line)
    assert says in f"{finding.message} {finding.help}"


@pytest.mark.parametrize(
    "text",
    [
        *(skill(description=value) for value in ("no", "07:14", "2026-02-30", "a -- b", "C# and F#", "Beds # a note")),
        skill(description=">-\n  Folded #4\n  text"),
        skill(description="\tAfter a tab"),
        skill(description="A line\u2028separator"),
        skill("allowed-tools: [Bash(git:*), a?b]\n"),
        skill("disallowed-tools:\n"),
        skill("metadata:\n  a: b\n  \t\n\t# A comment\n  c: d\n"),
        skill("allowed-tools:\n  -\tRead\n"),
        skill("paths: [a:b,\tc]\nmodel:\ta\tb\t# A comment\n"),
        skill("license: &terms MIT\nmetadata: {terms: *terms, snake_key: a, snakeKey: b}\n"),
        skill("x-house: {anything: 1}\nhouse-style: plain\n"),
        skill(body="").rstrip("\n"),
    ],
)
def test_unusual_but_valid_yaml_passes(project, text):
    assert project.write(SKILL, text).findings() == []


@pytest.mark.parametrize(
    ("key", "rules"), [("<<", []), ('"<<"', ["schema"]), ("'<<'", ["schema"]), ("!!str <<", ["schema"])]
)
def test_only_a_plain_merge_key_merges(project, key, rules):
    assert project.write(SKILL, f"---\nname: beds\n{key}: {{description: Plans beds.}}\n---\n").rules() == rules


def test_toml_1_1_is_read_with_positions(project):
    project.copy("boardroom").edit(FINANCE, "[voice]\n", 'voice2 = {\n  at = 07:14, # new\n  e = "\\e",\n}\n[voice]\n')
    assert project.edit(FINANCE, "0.75", "7.5").marks(ignore="unportable-toml") == [
        ("unknown-key", "voice2"),
        ("schema", "7.5"),
    ]


@pytest.mark.parametrize("value", ["1.10", "true", "[beds]"])
def test_text_that_yaml_read_as_something_else_is_to_be_quoted(project, value):
    [finding] = project.write(SKILL, skill(description=value)).findings()
    assert (finding.rule, marked(finding), finding.help) == ("schema", value, f'put it in quotes: "{value}"')


@pytest.mark.parametrize(
    ("path", "old", "new", "help_text"),
    [
        (FINANCE, "[voice]\n", "", "add [voice] above that line"),
        (FINANCE, "[voice]", "[[voice]]", "in single brackets"),
        (FINANCE, "executive_name =", "name =", "rename it to executive_name"),
        (
            SEAT,
            "  provenance:\n    subject: Ingrid Solvang",
            "  subject: I\n  provenance:",
            "from line 9 into x-chiron.provenance",
        ),
        (SEAT, "description: ", "description: #1 ", "starts with # needs quotes"),
        (SEAT, "x-chiron:", "metadata:\n x-chiron:", "from line 5 to the top level"),
    ],
)
def test_a_key_in_the_wrong_place_or_under_another_name_is_one_finding(project, path, old, new, help_text):
    project.copy("council").copy("boardroom")
    [finding] = project.edit(path, old, new).findings(path)
    assert (finding.rule, help_text in finding.help) == ("schema", True)


def test_the_only_entry_of_a_list_of_tables_may_lose_its_header(project):
    text = project.copy("boardroom").read(FINANCE)
    entries = text[text.index("[[skills.domains]]") : text.index("[[relationships]]")]
    [finding] = project.edit(FINANCE, entries, 'domain = "pricing"\nlevel = "EXPERT"\n').findings()
    assert ("add [[skills.domains]] above" in finding.help, finding.fixable) == (True, False)


def test_a_header_that_is_spelt_like_one_of_its_keys_is_renamed(project):
    project.copy("boardroom").write(FINANCE, project.read(FINANCE).replace("skills.domains", "skills.domain"))
    assert [finding.help for finding in project.findings()] == ["rename it to domains"]


def test_keys_that_only_lack_their_indentation_are_one_finding(project):
    text = project.copy("council").read(SEAT)
    block = text[text.index("\n    subject:") : text.index("\n---\n")]
    [finding] = project.edit(SEAT, block, block.replace("\n  ", "\n")).findings()
    assert finding.help == "indent subject, living, license and sources below it"


def test_an_error_inside_a_table_of_several_lines_is_not_blamed_on_its_brace(project):
    project.copy("boardroom").edit(FINANCE, "[voice]\n", "more = {\n  tone = dry,\n}\n[voice]\n")
    assert project.marks() == [("syntax", "dry")]


def test_quotes_are_not_offered_where_they_would_not_do(project):
    project.copy("boardroom").write(
        FINANCE, "last_updated = 2026-01-01\n" + project.read(FINANCE).replace("last_u", "#")
    )
    [finding] = project.findings()
    assert (finding.help.startswith("quotes alone would not do"), finding.fixable) == (True, False)


@pytest.mark.parametrize("value", ["nan", "inf", "-inf", "true", "2026-01-01"])
def test_what_is_no_finite_number_is_in_no_range(project, value):
    assert project.copy("boardroom").edit(FINANCE, "0.45", value).marks() == [("schema", value)]


def test_a_pattern_does_not_match_through_a_final_newline(project):
    assert project.write(SKILL, skill().replace("beds", '"beds\\n"', 1)).marks() == [("schema", '"beds\\n"')]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(project, encoding):
    [finding] = project.write(SKILL, skill(description="Café beds").encode(encoding)).findings()
    assert (finding.rule, finding.help) == ("encoding", "save the file as UTF-8")


def test_outside_a_skill_a_mark_and_a_space_after_a_fence_are_only_advice(project):
    project.write(".claude/agents/beds.md", "\ufeff" + skill().replace("---\n#", "--- \t\n#"))
    assert [(one.rule, one.severity) for one in project.findings()] == [("bom", "info"), ("fence-space", "info")]
    assert project.check().status == 0
    assert project.check("--level", "strict").status == 1


def test_columns_count_code_points_in_every_syntax(project):
    project.copy("council").copy("boardroom")
    project.edit(SEAT, "[operations, maintenance, planning]", "[é, 🙂, 庭, 4]").edit(SEAT, "Dry,", "é🙂庭 I know,")
    project.edit(FINANCE, '["dry", "exact"]', '["é🙂庭", 5]')
    assert project.marks() == [("schema", "5"), ("schema", "4"), ("chiron/first-person", "I know")]


def test_the_caret_sits_under_the_error_after_wide_characters_and_tabs(project):
    project.copy("boardroom").edit(FINANCE, '["dry", "exact"]', '["庭🙂",\t5]')
    assert '| tone_descriptors = ["庭🙂",    5]\n   | ' + " " * 31 + "^\n" in project.run("check").out


def test_the_locale_does_not_matter(project):
    project.write("mes jardins 庭/beds/SKILL.md", skill("licence: 🙂\n"))
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert project.spawn("check", env=plain) == project.run("check")


BOMB = "".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}' if n else 'x'] * 9)}]\n" for n in range(10))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        pytest.param(SKILL, skill(BOMB), id="alias bomb"),
        pytest.param(SKILL, skill(f"x-a: &a {'a' * 20_000}\nx-b: [{'*a,' * 9_000}]\n"), id="long text, aliased"),
        pytest.param(SKILL, skill(f"x-a: &a {'庭' * 20_000}\nx-b: [{'*a,' * 70}]\n"), id="wide text, aliased"),
        pytest.param(
            SKILL,
            skill(f"x-a: &a\n  ? {'a' * 20_000}\n  : 1\nx-b: &b [{'*a,' * 20}]\nx-c: [{'*b,' * 20}]\n"),
            id="long key, aliased twice over",
        ),
        pytest.param(SKILL, skill("x-a: " + "[" * 50_000 + "\n"), id="deep YAML"),
        pytest.param(SKILL, skill("x-a: " + "[" * 64 + "]" * 64 + "\n"), id="YAML, one level over"),
        pytest.param(SKILL, skill(body="> " * 100_000), id="deep quotes"),
        pytest.param(SKILL, skill(body="".join("  " * n + "- a\n" for n in range(65))), id="deep lists"),
        pytest.param(SKILL, skill("x-a: " + "a" * 270_000 + "\n"), id="large frontmatter"),
        pytest.param(SKILL, skill(body="a" * 4_200_000), id="large file"),
        pytest.param("a.identity.toml", "a = " + "[" * 100_000, id="deep TOML"),
        pytest.param("a.identity.toml", "[" + ".".join("a" * 70) + "]", id="deep TOML tables"),
        pytest.param("a.identity.toml", "[" + ".".join("a" * 50_000) + "]", id="very deep TOML tables"),
        pytest.param("a.identity.toml", "a = [" + "1," * 100_001 + "]", id="many values"),
    ],
)
def test_past_a_limit_there_is_one_finding(project, path, text):
    assert project.write(path, text).rules() == ["limit"]


def test_aliases_may_repeat_text_up_to_the_limit(project):
    assert project.write(SKILL, skill(f"x-a: &a {'a' * 20_000}\nx-b: [{'*a,' * 200}]\n")).rules() == []


def test_just_within_the_limits_there_is_none(project):
    text = skill("x-a: " + "[" * 63 + "]" * 63 + "\n", body="> " * 64 + "a\n\n" + "- " * 100 + "\n")
    assert check_text(text, SKILL).findings == ()


@pytest.mark.parametrize("above", ["", "# Disagreements\n\n"])
def test_deep_nesting_on_any_line_of_a_companion_is_past_the_limit(project, above):
    project.copy("council").write(DEBATES, above + "> " * 70 + "deep\n\ncounterpart: nobody\n")
    assert [(finding.path, finding.rule) for finding in project.findings()] == [(DEBATES, "limit")]
