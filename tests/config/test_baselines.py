"""What a baseline accepts, and the fingerprints that users have stored."""

import os

import pytest
from baseline_files import BASELINE, check_with_baseline, read_entries, store_entries, write_baseline
from workbench import FINANCE, SEAT, SKILL, skill

LIVING_PERSONA = "chiron/living-persona"
PERSON = "knowledge/entities/people/mateo-brisendine.md"
MISSPELT = skill("licence: MIT\n")
TWO_PLACEHOLDERS = skill(body="TODO(advisorlint)\n" * 2)


# Users have these values in their repositories. If a case fails, change the code and not the value.
# The cases cover keys, values, list items, long and multi-line text, missing parts, prose and a private format.
@pytest.mark.parametrize(
    ("fixture", "path", "old", "new", "rule", "fingerprint"),
    [
        ("boardroom", FINANCE, "verbosity", "verbosty", "unknown-key", "860eaa70e731fcb7"),
        ("boardroom", FINANCE, "0.75", "7.5", "schema", "a5da17c6d00d1b7a"),
        ("boardroom", FINANCE, '"ALLY"', '"FRIEND"', "schema", "cd56e1254710b479"),
        ("boardroom", FINANCE, "ANALYTICAL", "é" * 300, "schema", "5a15d3c407c40575"),
        ("boardroom", FINANCE, '"ANALYTICAL"', '"""dry\nand exact"""', "schema", "40f09612f9be31a1"),
        ("boardroom", FINANCE, 'domain = "pricing"', "", "schema", "7327f1f02c66e237"),
        ("boardroom", FINANCE, "Ravi Thistlewood", "Nobody", "nexus/unknown-executive", "4b1c2fb0d86cdbb1"),
        ("council", SEAT, "Dry,", "I know. Dry,", "chiron/first-person", "dd9b746804c9c5cf"),
        ("council", SEAT, "## Voice", "## Manner", "chiron/sections", "8133d4614bd80b5f"),
        ("almanac", PERSON, "T05:40", "T06:40", "astral/birth", "0efcb63460f30e90"),
    ],
)
def test_fingerprints_never_change(project, fixture, path, old, new, rule, fingerprint):
    write_baseline(project.copy(fixture).edit(path, old, new), path)
    assert read_entries(project) == [{"path": path, "rule": rule, "fingerprint": fingerprint, "count": 1}]


def test_a_finding_about_several_things_has_a_fingerprint_for_each(project):
    project.copy("council")
    os.remove("skills/ingrid-solvang/references/quotes.md")
    os.remove("skills/ingrid-solvang/references/sources.md")
    write_baseline(project)
    assert [entry["fingerprint"] for entry in read_entries(project)] == ["8b11005e62900d04", "c764ca276cea0f25"]


def test_a_finding_is_reported_again_when_it_gains_a_part(project):
    project.copy("council")
    os.remove("skills/ingrid-solvang/references/quotes.md")
    write_baseline(project)
    os.remove("skills/ingrid-solvang/references/sources.md")
    assert check_with_baseline(project).rules == ["chiron/references"]


def test_a_locked_finding_is_not_written_and_still_fails(project):
    project.copy("council").edit(SEAT, "mode: corpus", "mode: persona")
    result = write_baseline(project)
    assert (result.status, result.rules) == (2, [LIVING_PERSONA])
    assert LIVING_PERSONA not in [entry["rule"] for entry in read_entries(project)]


def test_an_entry_written_by_hand_does_not_hide_a_locked_finding(project):
    project.copy("council").edit(SEAT, "mode: corpus", "mode: persona")
    # This is the fingerprint that the finding would have if its rule were not locked.
    store_entries(project, {"path": SEAT, "rule": LIVING_PERSONA, "fingerprint": "908e73a31e751d27", "count": 1})
    result = check_with_baseline(project)
    assert (result.status, result.rules) == (2, [LIVING_PERSONA])


def test_an_entry_accepts_a_finding_only_in_its_own_file(project):
    write_baseline(project.write(SKILL, MISSPELT))
    result = check_with_baseline(project.write(f"other/{SKILL}", MISSPELT))
    assert [finding["path"] for finding in result.json["findings"]] == [f"other/{SKILL}"]
    assert {file["path"]: file["status"] for file in result.json["files"]} == {SKILL: "pass", f"other/{SKILL}": "warn"}


def test_an_entry_accepts_as_many_findings_as_its_count(project):
    write_baseline(project.write(SKILL, TWO_PLACEHOLDERS))
    assert [entry["count"] for entry in read_entries(project)] == [2]
    assert check_with_baseline(project).status == 0

    result = check_with_baseline(project.write(SKILL, TWO_PLACEHOLDERS + "TODO(advisorlint)\n"))
    assert (result.status, [finding["line"] for finding in result.json["findings"]]) == (1, [7])


def test_the_counts_of_repeated_entries_add_up(project):
    write_baseline(project.write(SKILL, TWO_PLACEHOLDERS))
    [entry] = read_entries(project)
    store_entries(project, entry | {"count": 1}, entry | {"count": 1})
    assert check_with_baseline(project).status == 0


def test_a_baseline_saved_with_a_byte_order_mark_and_crlf_still_works(project):
    write_baseline(project.write(SKILL, MISSPELT))
    project.write(BASELINE, "\ufeff" + project.read(BASELINE).replace("\n", "\r\n"))
    assert check_with_baseline(project).status == 0


FIRST_PERSON = "chiron/first-person"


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


def test_no_baseline_shows_the_accepted_findings_again(with_findings):
    before = with_findings.check().rules
    with_findings.run("check", "--write-baseline", "baseline.json")
    with_findings.write("advisorlint.toml", 'baseline = "baseline.json"')
    assert (with_findings.check().rules, with_findings.check("--no-baseline").rules) == ([], before)
    assert with_findings.run("check", "--no-baseline", "--baseline", "baseline.json").status == 3


def test_a_finding_may_shrink_under_a_baseline_but_not_grow(accepted):
    first, second, third = sorted((accepted.root / SEAT).parent.glob("references/*"))[:3]
    first.unlink()
    second.unlink()
    accepted.run("check", "--write-baseline", "ci/baseline.json")
    first.write_text("Keep a spare (The Spare Ferry, ch. 1).")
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
