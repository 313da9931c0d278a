"""The manifest keys and options that any format may use: scopes, further checks and roots."""

import pytest

MANIFEST = "formats/note/format.toml"
NOTE = "a/x.note.md"
TEXT = "---\nbio: Just a cook.\n---\n## Voice\nJust plain.\n### Tone\njust so\n## Other\nJust more.\n"


def with_rule(project, table):
    project.write("advisorlint.toml", 'formats = ["formats"]').write(NOTE, TEXT).write("a/extra/b.md", "Just this.")
    return project.write(MANIFEST, f'version = 1\nfiles = ["*.note.md"]\n[rules.mine]\n{table}')


def places(project):
    return [(finding["path"], finding["line"]) for finding in project.check().json["findings"]]


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        ('"## Voice"', [(NOTE, 5), (NOTE, 7)]),
        ('"## Missing"', []),
        ('["/bio", "## Other", "extra/*.md"]', [("a/extra/b.md", 1), (NOTE, 2), (NOTE, 9)]),
    ],
)
def test_a_scope_may_be_a_section_or_a_list(project, scope, expected):
    with_rule(project, f'check = "forbidden-phrases"\noptions = {{ phrases = ["just", "Just"], scope = {scope} }}')
    assert places(project) == expected


def test_a_further_check_has_the_rules_id_and_its_own_help(project):
    table = 'check = "forbidden-phrases"\noptions.phrases = ["plain"]\nseverity = "warning"\nhelp = "reword"\n'
    table += 'also = [{ check = "length", options = { scope = "## Other", unit = "word", max = 1 }, help = "cut" }]'
    findings = with_rule(project, table).check().json["findings"]
    assert [(finding["rule"], finding["severity"], finding["help"]) for finding in findings] == [
        ("mine", "warning", "reword"),
        ("mine", "warning", "cut"),
    ]
    assert project.check("--ignore", "mine").rules == []


@pytest.mark.parametrize(
    ("clause", "says"),
    [
        ('{ check = "lenght" }', '"length"'),
        ('{ check = "length" }', "needs options"),
        ('{ check = "has-text", options.scope = "Voice" }', "## Voice"),
        ('{ check = "has-text", options.scope = "body", when = "#/definitions/gone" }', "#/definitions/gone"),
        ('{ check = "role-play", options.person = "/bio" }', "role-play"),
    ],
)
def test_a_mistake_in_a_further_check_is_located(project, clause, says):
    result = with_rule(project, f'check = "has-text"\noptions.scope = "body"\nalso = [{clause}]').run("check")
    assert (result.status, says in result.err, "format.toml:6" in result.err) == (3, True, True)
