"""What users can say in a manifest."""

import json

import pytest
from workbench import SEAT

CONFIG = "advisorlint.toml"


def define(project, manifest, schema=None, name="log"):
    project.write(CONFIG, 'formats = ["formats"]').write(f"formats/{name}/format.toml", f"version = 1\n{manifest}")
    if schema is not None:
        project.write(f"formats/{name}/schema.json", json.dumps(schema))
    return project


def positions(project, *paths):
    return [(finding.path, finding.line, finding.rule) for finding in project.findings(*paths, config=CONFIG)]


LINES = """
files = ["*.log"]
syntax = "lines"
line = { pattern = '(?P<tag>[a-z]+): (?P<note>.*)', shape = "<tag>: <note>" }
[rules."log/rule"]
"""
CONDITIONS = {
    "definitions": {
        "storm": {"type": "object", "properties": {"tag": {"const": "storm"}}},
        "long": {"type": "array", "minItems": 3},
    }
}


@pytest.mark.parametrize(("condition", "lines"), [("storm", [2]), ("long", [1, 2, 3])])
def test_a_condition_on_lines_is_about_each_record(project, condition, lines):
    rule = f'check = "forbidden-phrases"\nwhen = "#/definitions/{condition}"\n'
    define(project, LINES + rule + 'options = { scope = "/note", phrases = ["fine"] }', CONDITIONS)
    project.write("a.log", "calm: all fine\nstorm: all fine\nfog: all fine\n").write("b.log", "calm: all fine\n")
    assert positions(project) == [("a.log", line, "log/rule") for line in lines]


@pytest.mark.parametrize("field", ["/tag", "/*/tag"])
def test_unique_looks_at_each_line(project, field):
    define(project, LINES + f'check = "unique"\noptions.field = "{field}"')
    project.write("a.log", "calm: one\nstorm: two\n").write("b.log", "storm: three\n")
    assert positions(project) == [("a.log", 2, "log/rule"), ("b.log", 1, "log/rule")]


def test_a_condition_also_limits_a_cross_file_rule_to_its_lines(project):
    define(project, LINES + 'check = "unique"\nwhen = "#/definitions/storm"\noptions.field = "/note"', CONDITIONS)
    project.write("a.log", "calm: same\nstorm: same\n").write("b.log", "fog: same\n")
    assert positions(project) == [("a.log", 2, "log/rule")]


NOTES = """
files = ["crew.yaml"]
companions = ["**/notes.md"]
rules."log/notes" = { check = "required-files", options.files = ["**/notes.md"] }
rules."log/words" = { check = "forbidden-phrases", options = { scope = "**/notes.md", phrases = ["maybe"] } }
"""


@pytest.mark.parametrize("notes", ["notes.md", "a/notes.md", "a/b/c/notes.md"])
def test_two_stars_match_any_number_of_folders(project, notes):
    define(project, NOTES).write("crew.yaml", "a: 1")
    assert positions(project) == [("crew.yaml", 1, "log/notes")]
    project.write(notes, "maybe\nTODO(advisorlint)\n")
    assert positions(project) == positions(project, notes) == [(notes, 1, "log/words"), (notes, 2, "placeholder")]


TEAM = """
files = ["teams/*.toml"]
rules."team/member" = { check = "reference-resolves", options.link = "member" }
[links.member]
field = "/members/*"
format = "nexus-identity"
to = [{ field = "/executiveName" }]
"""


@pytest.mark.parametrize("roster", [".", "people/board", "teams"])
@pytest.mark.parametrize("asked_for", [".", "teams/a.toml"])
def test_a_link_finds_another_format_in_another_folder(project, roster, asked_for):
    define(project, TEAM, name="team").copy("boardroom", roster)
    project.write("teams/a.toml", 'members = [\n"Ravi Thistlewood",\n"Nobody",\n]')
    assert positions(project, asked_for) == [("teams/a.toml", 3, "team/member")]


def test_a_link_takes_the_nearest_roster(project):
    define(project, TEAM, name="team").copy("boardroom", "north")
    project.write("south/executives/a.identity.toml", 'executive_name = "Southerner"\ntitle = "Chair"')
    project.write("south/teams/a.toml", 'members = [\n"Southerner",\n"Ravi Thistlewood",\n]')
    assert positions(project, "south/teams") == [("south/teams/a.toml", 3, "team/member")]


def test_a_borrowed_rule_brings_its_link(project):
    define(project, 'files = ["*.guest.toml"]\nuses.nexus-identity = ["nexus/unknown-executive"]').copy("boardroom")
    entries = "".join(f'{{executive_name = "{name}"}},\n' for name in ("Ravi Thistlewood", "Bo", "Nobody"))
    project.write("guests/al.guest.toml", f"relationships = [\n{entries}]")
    project.write("guests/bo.guest.toml", 'executive_name = "Bo"')
    assert positions(project, "guests") == [("guests/al.guest.toml", 4, "nexus/unknown-executive")]


def test_a_borrowed_rule_that_cannot_work_is_rejected(project):
    result = define(project, 'files = ["*.yaml"]\nuses.chiron-seat = ["chiron/sources"]').write("a.yaml", "").check()
    assert (result.status, "format.toml:3:21" in result.err) == (3, True)


@pytest.mark.parametrize(("once", "paths"), [("true", ["a/1", "b/1"]), ("false", ["a/1", "a/2", "b/1"])])
def test_required_files_can_report_once_for_a_folder(project, once, paths):
    rule = f'rules."log/index" = {{ check = "required-files", options = {{ files = ["index.md"], once = {once} }} }}'
    define(project, f'files = ["*.yaml"]\n{rule}').write("a/1.yaml", "").write("a/2.yaml", "").write("b/1.yaml", "")
    assert positions(project) == [(f"{path}.yaml", 1, "log/index") for path in paths]


@pytest.mark.parametrize(
    ("manifest", "path"),
    [
        ('extends = "agent-skill"', "skills/beds/SKILL.md"),
        ('extends = "nexus-identity"\nfiles = ["souls/*.soul.toml"]', "souls/beds.soul.toml"),
    ],
)
def test_a_format_inherits_a_template(project, manifest, path):
    result = define(project, manifest, {"required": ["owner"]}).run("new", "log", "beds")
    assert (result.status, "1 error" in result.out) == (0, True)
    assert [(file["path"], file["format"]) for file in project.check().json["files"]] == [(path, "log")]


def test_a_house_format_may_still_set_the_options_of_rules_whose_check_has_changed(project):
    manifest = """
    extends = "chiron-seat"
    rules.placeholder.options = { phrases = ["FIXME"], scope = "all-files" }
    rules."chiron/disclaimer".options = { phrases = ["House disclaimer"] }
    """
    define(project, manifest).copy("council").edit(SEAT, "Dry, patient", "FIXME")
    assert project.check(SEAT).rules == ["chiron/disclaimer", "placeholder"]
