"""No output shows the values of a file in a private format, unless showing them is the command's job."""

import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from workbench import VALID

from advisorlint import check_text

PERSON = "knowledge/entities/people/mateo-brisendine.md"
READING = "knowledge/readings/2026-05-22-mateo-brisendine-natal-vocational.md"
TEXTS = {path: (VALID / "almanac" / path).read_text(encoding="utf-8") for path in (PERSON, READING)}
SECRETS = [
    "1991",
    "21:40",
    "05:40",
    "06:40",
    "Portland",
    "Oregon",
    "5152",
    "6784",
    "Angel",
    "cellist",
    "quartet",
    "Sagittarius",
]
MISTAKES = [
    (PERSON, "Portland, Oregon", "Flat #4, Portland, Oregon"),
    (PERSON, "Portland, Oregon", "Portland: Oregon"),
    (PERSON, "Portland, Oregon", "[Portland, Oregon]"),
    (PERSON, "Portland, Oregon", "{Portland: Oregon}"),
    (PERSON, "Portland, Oregon", '"TODO: Portland?"'),
    (PERSON, "Portland, Oregon", "Portland\n  Oregon: USA"),
    (PERSON, "Portland, Oregon", "Portland\n  Oregon: 1\n  Oregon: 2"),
    (PERSON, "1991-11-23", "23.11.1991"),
    (PERSON, "1991-11-23", "19911123"),
    (PERSON, "T05:40", "T06:40"),
    (PERSON, "21:40:30", "21:40 pm"),
    (PERSON, "T05:40:30Z", " 05:40"),
    (PERSON, '"45.5152 -122.6784"', "45.5152"),
    (PERSON, '"45.5152 -122.6784"', "45.5152, -122.6784"),
    (PERSON, "America/Los_Angeles", "America/Los_Angelos"),
    (PERSON, "relationship: friend", "relationship: [cellist, 1991]"),
    (PERSON, "relationship: friend", "relationship: 1991"),
    (PERSON, "  time:", "  tiem:"),
    (PERSON, "birth:\n", "birth: {date: 1991-11-23, location: Portland, Oregon}\nold:\n"),
    (PERSON, "birth:\n", "birth: Portland, 1991\nold:\n"),
    (PERSON, "---\n", "\ufeff--- \n"),
    (READING, "before joining", "#before joining"),
    (READING, "prompt: What", "prompt: Now: what"),
    (READING, "lenses: [natal, vocational]", "lenses: Sagittarius"),
]
REPORTS = [["--format", name] for name in ("text", "concise", "json", "sarif", "github", "junit")]
OTHER_MODES = [["--statistics"], ["--diff", "--unsafe-fixes"], ["--write-baseline", "accepted.json"], ["--fix"]]


def leaked(output):
    return [secret for secret in SECRETS if secret in output]


@pytest.mark.parametrize(("path", "old", "new"), MISTAKES)
def test_no_command_shows_a_private_value(project, path, old, new):
    assert project.copy("almanac").edit(path, old, new).findings()
    converted = project.run("convert", path, "--to", "json")
    outputs = [converted.err, project.run("load", path).err, *project.run("init")[1:], *project.run("graph")[1:]]
    for flags in (*REPORTS, *OTHER_MODES):
        outputs += project.run("check", "--level", "strict", *flags)[1:]
    assert leaked("".join([*outputs, project.read("accepted.json")])) == []


@given(path=st.sampled_from(sorted(TEXTS)), data=st.data())
def test_no_typo_makes_a_finding_show_a_private_value(project, path, data):
    text = TEXTS[path]
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(4, TEXTS[path].index("\n---")))
        typed = data.draw(st.sampled_from(["", "\n", "\n  ", ": ", " #", '"', "'", "[", "{", "*", "!", "&", "\t", "|"]))
        text = text[:start] + typed + text[start + data.draw(st.integers(0, 2)) :]
    report = check_text(text, path, format="astral-person" if path == PERSON else "astral-reading")
    assert leaked(repr(report.findings)) == []


def test_a_finding_still_names_the_field_and_the_remedy(project):
    project.copy("almanac").edit(PERSON, "friend", "freind").edit(PERSON, "1991-11-23", "23.11.1991")
    assert [(finding.message, finding.help.partition(" The")[0]) for finding in project.findings()] == [
        ("relationship cannot be <hidden>", 'did you mean "friend"?'),
        ("birth.date cannot be <hidden>", "a real calendar date, written as in 1990-07-04"),
    ]


def test_a_diff_says_what_it_leaves_out_and_the_fix_still_works(project):
    project.copy("almanac").edit(PERSON, "relationship: friend", "relationship: Friend")
    result = project.run("check", "--diff")
    assert (result.out, f"{PERSON} are not shown" in result.err) == ("", True)
    assert (project.run("check", "--fix").status, project.read(PERSON)) == (0, TEXTS[PERSON])


@pytest.mark.parametrize(
    "text",
    ["born = 1991", 'born = "1991"\nplace = Portland', "born = 45,5152", 'born = "a" Portland', 'born = "Oregon"'],
)
def test_a_users_private_format_is_treated_alike(project, text):
    rule = 'rules."client/state" = { check = "forbidden-phrases", options = { scope = "/born", phrases = ["Oregon"] } }'
    project.write("own/client/format.toml", f'version = 1\nfiles = ["clients/*.toml"]\nprivate = true\n{rule}')
    project.write("own/client/schema.json", json.dumps({"properties": {"born": {"type": "string"}}}))
    result = project.write("advisorlint.toml", 'formats = ["own"]').write("clients/a.toml", text).run("check")
    assert (result.status, leaked(result.out)) == (2, [])


def test_a_token_that_is_made_of_a_private_value_is_hidden(project):
    rule = 'rules."client/town" = { check = "has-token", options = { field = "/notes", token = "{/town}" } }'
    project.write("own/client/format.toml", f'version = 1\nfiles = ["clients/*.toml"]\nprivate = true\n{rule}')
    project.write("own/client/schema.json", "{}").write("advisorlint.toml", 'formats = ["own"]')
    result = project.write("clients/a.toml", 'town = "Portland"\nnotes = "Moved."').run("check")
    assert ("client/town" in result.out, leaked(result.out)) == (True, [])


@pytest.mark.parametrize("arguments", [[PERSON, "--schema", "own.json"], [PERSON, "--as", "agent-skill"], [".claude"]])
@pytest.mark.parametrize("mode", [[], ["--diff", "--unsafe-fixes"]])
def test_a_file_stays_private_in_another_format(project, arguments, mode):
    project.copy("almanac").edit(PERSON, "Portland, Oregon", "Flat #4, Portland").write(".claude/agents/.keep", "")
    project.write("own.json", json.dumps({"properties": {"birth": {"properties": {"date": {"type": "integer"}}}}}))
    os.symlink(project.root / PERSON, ".claude/agents/mateo.md")
    result = project.run("check", *arguments, *mode)
    assert (result.status, leaked(result.out + result.err)) == (2, [])
