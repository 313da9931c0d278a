"""How far an ignore comment reaches, and when it is reported as unused."""

import pytest
from workbench import DEBATES, FINANCE, SEAT, SKILL, skill

UNKNOWN_KEY = "unknown-key"
UNUSED = "unused-suppression"
IGNORE_KEY = "# advisorlint: ignore[unknown-key]"
IGNORE_KEY_IN_FILE = "# advisorlint: ignore-file[unknown-key]"


def rules_and_lines(project, *paths, **options):
    return [(finding.rule, finding.line) for finding in project.findings(*paths, **options)]


def write_frontmatter(project, *lines):
    """Write a skill in which the first of these lines is line 4."""
    return project.write(SKILL, skill("".join(f"{line}\n" for line in lines)))


def test_a_comment_after_a_value_covers_only_its_own_line(project):
    write_frontmatter(project, "licence: MIT", f"modle: small  {IGNORE_KEY}", "compatability: any")
    assert rules_and_lines(project) == [(UNKNOWN_KEY, 4), (UNKNOWN_KEY, 6)]


def test_a_comment_on_its_own_line_covers_only_the_next_line(project):
    write_frontmatter(project, "licence: MIT", IGNORE_KEY, "modle: small", "compatability: any")
    assert rules_and_lines(project) == [(UNKNOWN_KEY, 4), (UNKNOWN_KEY, 7)]


def test_a_markdown_comment_covers_only_one_line_of_a_paragraph(project):
    body = "<!-- advisorlint: ignore[placeholder] -->\nTODO(advisorlint)\nTODO(advisorlint)\n"
    assert rules_and_lines(project.write(SKILL, skill(body=body))) == [("placeholder", 7)]


def test_a_comment_on_the_wrong_line_is_unused_and_the_finding_stays(project):
    write_frontmatter(project, f"model: small  {IGNORE_KEY}", "licence: MIT")
    assert rules_and_lines(project) == [(UNUSED, 4), (UNKNOWN_KEY, 5)]


def test_a_finding_of_several_lines_is_suppressed_where_it_starts(project):
    comment = "# advisorlint: ignore[schema]"
    long_value = "x" * 600
    write_frontmatter(project, comment, "compatibility: >-", f"  {long_value}", "  and more")
    assert project.rules() == []

    [finding] = project.edit(SKILL, comment, "").findings()
    assert (finding.rule, finding.line, finding.end_line) == ("schema", 5, 7)


def test_ignore_file_covers_the_lines_around_it_and_no_other_file(project):
    write_frontmatter(project, "licence: MIT", IGNORE_KEY_IN_FILE, "model: small", "compatability: any")
    project.write(f"other/{SKILL}", skill("licence: MIT\n"))
    assert [(finding.path, finding.rule) for finding in project.findings()] == [(f"other/{SKILL}", UNKNOWN_KEY)]


@pytest.mark.parametrize(
    ("comment", "remaining"),
    [
        ("ignore[placeholder]", [UNKNOWN_KEY]),
        ("ignore[unknown-key]", ["placeholder"]),
        ("ignore-file[unknown-key]", ["placeholder"]),
        ("ignore[unknown-key, placeholder]", []),
        ("ignore[unknown-key] # advisorlint: ignore[placeholder]", []),
    ],
)
def test_a_comment_suppresses_exactly_the_rules_that_it_names(project, comment, remaining):
    write_frontmatter(project, f"# advisorlint: {comment}", "licence: TODO(advisorlint)")
    assert project.rules() == remaining


def test_each_rule_in_a_comment_is_used_or_unused_separately(project):
    write_frontmatter(project, "licence: MIT  # advisorlint: ignore[bom, unknown-key]")
    assert project.marks() == [(UNUSED, "bom")]


@pytest.mark.parametrize("directive", ["disable[unknown-key]", "ignore-line[unknown-key]", "ignore[]", "ignore-file"])
def test_a_malformed_comment_suppresses_nothing(project, directive):
    write_frontmatter(project, f"licence: MIT  # advisorlint: {directive}")
    assert project.rules() == [UNKNOWN_KEY, UNUSED]


def test_the_second_of_two_equal_comments_is_the_unused_one(project):
    write_frontmatter(project, IGNORE_KEY_IN_FILE, IGNORE_KEY_IN_FILE, "licence: MIT")
    assert rules_and_lines(project) == [(UNUSED, 5)]


@pytest.mark.parametrize("options", [{"ignore": [UNKNOWN_KEY]}, {"select": [UNUSED]}, {"ignore": [UNUSED]}])
def test_a_comment_is_not_reported_when_either_rule_is_off(project, options):
    write_frontmatter(project, f"model: small  {IGNORE_KEY}")
    assert project.rules() == [UNUSED]
    assert project.rules(**options) == []


def test_an_unused_comment_can_itself_be_suppressed(project):
    write_frontmatter(project, "model: small  # advisorlint: ignore[unknown-key, unused-suppression]")
    assert project.rules() == []


def test_a_comment_for_unused_suppression_is_never_unused(project):
    write_frontmatter(project, "# advisorlint: ignore[unused-suppression]", "model: small")
    assert project.rules() == []


def test_a_comment_suppresses_a_finding_of_a_cross_file_rule(project):
    project.copy("boardroom").edit(FINANCE, '"Chief Safety Officer"', '"Nobody"')
    assert project.rules(FINANCE) == ["nexus/unknown-executive"]

    project.edit(FINANCE, '"Nobody"', '"Nobody"  # advisorlint: ignore[nexus/unknown-executive]')
    assert project.rules(FINANCE) == []


@pytest.mark.parametrize(
    ("commented_file", "expected"),
    [(DEBATES, []), (SEAT, [(SEAT, UNUSED), (DEBATES, "chiron/counterpart")])],
    ids=["in the companion", "in the seat"],
)
def test_a_finding_in_a_companion_is_suppressed_only_from_that_companion(project, commented_file, expected):
    project.copy("council").edit(DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody")
    project.write(commented_file, project.read(commented_file) + "\n<!-- advisorlint: ignore-file[L9] -->\n")
    assert [(finding.path, finding.rule) for finding in project.findings(SEAT)] == expected


@pytest.mark.parametrize("selector", ["L1", "chiron/living-persona", "chiron"])
def test_no_comment_suppresses_a_locked_rule(project, selector):
    project.copy("council").edit(SEAT, "mode: corpus", f"mode: persona  # advisorlint: ignore-file[{selector}]")
    result = project.check(SEAT)
    assert result.status == 2
    assert "chiron/living-persona" in result.rules


def test_a_comment_on_the_first_line_of_a_block_scalar_suppresses(project):
    value = f"compatibility: >-  # advisorlint: ignore[schema]\n  {'x' * 501}\n"
    assert project.write(SKILL, skill(value)).rules() == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (SEAT, "I know.", "I know. <!-- advisorlint: ignore[L7] -->"),
        (SEAT, "I know.", "<!-- advisorlint: ignore[chiron/first-person] a reason -->\n\nI know."),
        (SEAT, "mode: corpus", "mode: corpus  # advisorlint: ignore-file[chiron]"),
        (FINANCE, "verbosty = 0.3", "verbosty = 0.3  # advisorlint: ignore[unknown-key]"),
        (FINANCE, "verbosty", "# advisorlint: ignore[unknown-key]\n# More words.\nverbosty"),
    ],
)
def test_a_comment_suppresses_a_rule(with_findings, path, old, new):
    assert with_findings.edit(path, old, new).rules(path) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (SEAT, "I know.", "I know. `<!-- advisorlint: ignore[L7] -->`"),
        (FINANCE, "verbosty = 0.3", 'verbosty = "# advisorlint: ignore[unknown-key]"'),
    ],
)
def test_what_only_looks_like_a_comment_does_not(with_findings, path, old, new):
    assert with_findings.rules(path) == with_findings.edit(path, old, new).rules(path) != []


@pytest.mark.parametrize(
    ("comment", "mark"), [("ignore[bom]", "bom"), ("ignore[boom]", "boom"), ("ignore", "advisorlint: ignore")]
)
def test_a_comment_that_does_nothing_is_reported(project, comment, mark):
    assert project.write(SKILL, skill(f"model: a # advisorlint: {comment}\n")).marks() == [("unused-suppression", mark)]
