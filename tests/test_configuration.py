"""Choosing rules: flags, the configuration, comments and baselines."""

import json
import os
import shutil

import pytest
from workbench import DEBATES, FINANCE, ROOT, SEAT, SKILL, skill

FIRST_PERSON = "chiron/first-person"


@pytest.fixture
def with_findings(project):
    """One warning in a seat and one in an identity."""
    project.copy("council").copy("boardroom")
    return project.edit(SEAT, "Dry, patient", "I know. Dry").edit(FINANCE, "verbosity", "verbosty")


def severities(result):
    return {one["rule"]: one["severity"] for one in result.json["findings"] if one["severity"] != "info"}


@pytest.mark.parametrize(
    ("arguments", "status", "rules"),
    [
        ([], 1, ["unknown-key", FIRST_PERSON]),
        (["--fail-on", "error"], 0, ["unknown-key", FIRST_PERSON]),
        (["--select", "L7"], 1, [FIRST_PERSON]),
        (["--select", "L7", "--level", "strict"], 2, [FIRST_PERSON]),
        (["--ignore", "chiron"], 1, ["unknown-key"]),
        (["--ignore", "l7,unknown-key"], 0, []),
        (["--schema-only"], 1, ["unknown-key"]),
    ],
)
def test_flags(with_findings, arguments, status, rules):
    result = with_findings.check(*arguments)
    assert (result.status, result.rules) == (status, rules)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--select", "first-person"], FIRST_PERSON),
        (["--as", "chiron-set"], "chiron-seat"),
        (["--level", "harsh"], "strict"),
        (["--jobs", "0"], "from 1"),
        (["--unsafe-fixes"], "needs --fix"),
        (["-"], "--stdin-filename"),
        (["--config", "gone.toml"], "no configuration file"),
        (["--baseline", "gone.json"], "--write-baseline"),
    ],
)
def test_bad_usage_is_status_3_with_help(with_findings, arguments, says):
    result = with_findings.check(*arguments)
    assert (result.status, result.out) == (3, "")
    assert says in result.err


def test_a_file_that_cannot_be_read_fails_whatever_is_selected(project):
    assert project.write(SKILL, "# Beds\n").check("--select", "folder-name").rules == ["syntax"]


def test_standard_input_stands_in_for_the_named_file(with_findings):
    text = with_findings.read(FINANCE).replace("verbosty", "verbosity").replace("Ravi Thistlewood", "Nobody")
    assert with_findings.check("-", "--stdin-filename", FINANCE, stdin=text).rules == ["nexus/unknown-executive"]


def test_standard_input_with_no_name_is_judged_on_its_text_alone(with_findings):
    assert with_findings.check("-", "--as", "chiron-seat", stdin=with_findings.read(SEAT)).rules == [FIRST_PERSON]


@pytest.mark.parametrize(
    ("configuration", "expected"),
    [
        ('level = "strict"', {"unknown-key": "warning", FIRST_PERSON: "error"}),
        ('select = ["chiron"]', {FIRST_PERSON: "warning"}),
        ('severity = {L7 = "error", chiron = "off", unknown-key = "off"}', {FIRST_PERSON: "error"}),
        ('exclude = ["finance-*"]', {FIRST_PERSON: "warning"}),
        ('[[overrides]]\npaths = ["skills/"]\nignore = ["L7", "unknown-key"]', {"unknown-key": "warning"}),
        ('[[overrides]]\npaths = ["skills/"]\nformat = "agent-skill"', {"unknown-key": "warning"}),
    ],
)
def test_a_configuration(with_findings, configuration, expected):
    assert severities(with_findings.write("advisorlint.toml", configuration).check()) == expected


def test_pyproject_is_found_from_a_folder_below_and_flags_win(with_findings, monkeypatch):
    with_findings.write("pyproject.toml", '[tool.advisorlint]\nlevel = "strict"\n').write(
        "skills/pyproject.toml", "[project]\n"
    )
    monkeypatch.chdir("skills")
    assert (with_findings.check().status, with_findings.check("--level", "standard").status) == (2, 1)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_pyproject_in_another_encoding_is_an_error_only_if_it_has_our_table(with_findings, encoding):
    text = '[project]\nname = "café"\n'
    assert with_findings.write("pyproject.toml", text.encode(encoding)).check().status == 1

    text += '[tool.advisorlint]\nlevel = "strict"\n'
    result = with_findings.write("pyproject.toml", text.encode(encoding)).run("check")
    assert (result.status, "UTF-8" in result.err) == (3, True)


def test_a_pyproject_that_cannot_be_read_is_not_passed_over(with_findings):
    os.symlink("moved.toml", "pyproject.toml")
    result = with_findings.run("check")
    assert (result.status, "it links to moved.toml" in result.err) == (3, True)


def test_an_override_gives_a_format_to_files_of_another_name(project):
    project.write("advisorlint.toml", '[[overrides]]\npaths = ["*.skill.md"]\nformat = "agent-skill"')
    assert project.write("beds/beds.skill.md", skill("licence: MIT\n")).check().rules == ["unknown-key"]


@pytest.mark.parametrize(
    ("configuration", "place", "says"),
    [
        ('\nlevle = "strict"', "2:1", '"level"'),
        ('level = "strickt"', "1:9", '"strict"'),
        ("level = strict", "1:9", "quotes"),
        ('ignore = ["L7", "unknwon-key"]', "1:17", '"unknown-key"'),
        ('[[overrides]]\npaths = ["a"]\nformat = "seat"', "3:10", "chiron-seat"),
        ('formats = ["gone"]', "1:12", "format.toml"),
        ('exclude = ["[z-a]"]', "1:12", ".gitignore"),
        ('[severity]\nchiron/alias = "off"', "2:1", "in quotes"),
        ("version = 2", "1:11", "must be 1"),
        ("select = []", "1:1", "is empty"),
        ('exclude = ["./skills"]', "1:12", "can match nothing"),
    ],
)
def test_a_mistake_in_it_has_a_position(with_findings, configuration, place, says):
    result = with_findings.write("advisorlint.toml", configuration).check()
    assert (result.status, result.out) == (3, "")
    assert f"advisorlint.toml:{place}\n" in result.err
    assert says in result.err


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


@pytest.fixture
def accepted(with_findings):
    assert with_findings.run("check", "--write-baseline", "ci/baseline.json").status == 0
    return with_findings.write("advisorlint.toml", 'baseline = "ci/baseline.json"')


def test_a_baseline_outlasts_moved_lines_and_another_working_folder(accepted, monkeypatch):
    before = accepted.read("ci/baseline.json")
    accepted.edit(SEAT, "## Priors", "More.\n\n## Priors").edit(FINANCE, "[soul]", "\n\n[soul]")
    accepted.run("check", "--write-baseline", "ci/baseline.json")
    assert accepted.read("ci/baseline.json") == before
    monkeypatch.chdir("skills")
    assert accepted.run("check") == (0, "Checked 3 files: no new findings. The baseline accepts 1.\n", "")


@pytest.mark.parametrize("addition", ["I think.", "I know."])
def test_a_new_finding_of_an_old_kind_still_fails(accepted, addition):
    result = accepted.edit(SEAT, "## Further reading", f"{addition}\n\n## Further reading").check()
    assert (result.status, result.rules) == (1, [FIRST_PERSON])


def test_writing_a_baseline_for_some_files_keeps_the_others_entries(accepted):
    accepted.edit(SEAT, "I know.", "").run("check", "skills", "--write-baseline", "ci/baseline.json")
    assert [entry["path"] for entry in json.loads(accepted.read("ci/baseline.json"))["findings"]] == [f"../{FINANCE}"]


def test_writing_a_baseline_for_some_rules_keeps_the_others_entries(accepted):
    before = accepted.read("ci/baseline.json")
    accepted.run("check", "--select", "L7", "--write-baseline", "ci/baseline.json")
    assert accepted.read("ci/baseline.json") == before


def test_no_baseline_shows_the_accepted_findings_again(with_findings):
    before = with_findings.check().rules
    with_findings.run("check", "--write-baseline", "baseline.json")
    with_findings.write("advisorlint.toml", 'baseline = "baseline.json"')
    assert (with_findings.check().rules, with_findings.check("--no-baseline").rules) == ([], before)
    assert with_findings.run("check", "--no-baseline", "--baseline", "baseline.json").status == 3


def test_a_note_names_a_configuration_that_is_not_used(project):
    project.copy("boardroom").write("executives/advisorlint.toml", 'level = "strict"')
    assert "--config executives/advisorlint.toml" in project.run("check", "executives").err
    assert project.run("check", "executives", "--config", "executives/advisorlint.toml").err == ""
    assert project.run("check").err == ""


def test_a_baseline_is_never_written_over_another_file(with_findings):
    before = with_findings.contents()
    assert (with_findings.run("check", "--write-baseline", SEAT, FINANCE).status, with_findings.contents()) == (
        3,
        before,
    )


def test_a_finding_may_shrink_under_a_baseline_but_not_grow(accepted):
    first, second, third = sorted((accepted.root / SEAT).parent.glob("references/*"))[:3]
    first.unlink()
    second.unlink()
    accepted.run("check", "--write-baseline", "ci/baseline.json")
    first.touch()
    assert accepted.check().rules == []
    third.unlink()
    assert accepted.check().rules == ["chiron/references"]


def test_a_baseline_holds_when_the_working_folder_is_spelt_through_a_link(accepted):
    (link := accepted.root.with_name("link")).symlink_to(accepted.root)
    assert accepted.check(str(link / "skills")).status == 0


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 2, "findings": []}', "<<<<<<< HEAD"])
def test_a_broken_baseline_is_a_located_message(accepted, text):
    result = accepted.write("ci/baseline.json", text).check()
    assert (result.status, "ci/baseline.json:1:" in result.err) == (3, True)


@pytest.mark.parametrize("stored", sorted((ROOT / "fixtures/stored").iterdir()), ids=lambda path: path.name)
def test_what_users_stored_with_a_release_still_opens_whole(project, stored):
    """These folders are never edited. A new version of any of the three formats adds one."""
    shutil.copytree(stored, project.root, dirs_exist_ok=True)
    assert project.run("check", "--format", "concise").out.endswith("no new findings. The baseline accepts 5.\n")
    found = (
        project.write("empty.json", '{"version": 1, "findings": []}').check("--baseline", "empty.json").json["findings"]
    )
    assert [f"{one['path']} {one['severity']} {one['rule']}" for one in found] == project.read(
        "accepted.txt"
    ).splitlines()


def test_writing_a_baseline_for_a_seat_drops_the_old_entries_of_its_companions(project):
    project.copy("council").edit(DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody")
    project.run("check", "--write-baseline", "baseline.json")
    assert DEBATES in project.read("baseline.json")
    project.copy("council").run("check", SEAT, "--write-baseline", "baseline.json")
    assert json.loads(project.read("baseline.json"))["findings"] == []


def test_stale_baseline_entries_are_counted_and_do_not_fail(accepted):
    result = accepted.edit(SEAT, "I know.", "").edit(FINANCE, "verbosty", "verbosity").run("check")
    assert (result.status, "2 baseline entries no longer match" in result.out) == (0, True)
    assert "--write-baseline ci/baseline.json" in result.out
    assert "1 baseline entry" in accepted.check(SEAT).err
    accepted.run("check", "--write-baseline", "ci/baseline.json")
    assert "baseline" not in accepted.run("check").out


@pytest.mark.parametrize("arguments", [[SEAT], ["--select", "L7"], ["--schema-only"]])
def test_an_entry_that_the_run_did_not_check_is_not_stale(accepted, arguments):
    assert accepted.check(*arguments).err == ""


def test_an_entry_for_a_rule_of_the_strict_level_is_not_stale(accepted):
    accepted.run("check", "--level", "strict", "--write-baseline", "ci/baseline.json")
    assert accepted.check().err == ""


@pytest.mark.parametrize("arguments", [[f"other/{SKILL}"], ["other"], ["-", "--stdin-filename", f"other/{SKILL}"]])
def test_naming_anything_in_another_project_notes_its_unused_configuration(project, arguments):
    project.write(f"other/{SKILL}", skill()).write("other/advisorlint.toml", 'level = "strict"')
    assert project.run("check", *arguments, stdin=skill()).err.count("add --config other/advisorlint.toml") == 1
