"""What a baseline accepts, what writing one keeps, and the fingerprints that users have stored."""

import json
import os
import subprocess

import pytest
from workbench import DEBATES, FINANCE, PRODUCT, SEAT, SKILL, skill

BASELINE = "baseline.json"
LIVING_PERSONA = "chiron/living-persona"
PERSON = "knowledge/entities/people/mateo-brisendine.md"
MISSPELT = skill("licence: MIT\n")
TWO_PLACEHOLDERS = skill(body="TODO(advisorlint)\n" * 2)


def write_baseline(project, *arguments):
    return project.check(*arguments, "--write-baseline", BASELINE)


def check_with_baseline(project):
    return project.check("--baseline", BASELINE)


def read_entries(project):
    return json.loads(project.read(BASELINE))["findings"]


def store_entries(project, *entries):
    project.write(BASELINE, json.dumps({"version": 1, "findings": entries}))


def entry_paths(project):
    return [entry["path"] for entry in read_entries(project)]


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


def test_entries_are_sorted_whatever_the_order_of_writing(project):
    project.write(f"a/{SKILL}", MISSPELT).write(f"b/{SKILL}", MISSPELT)
    write_baseline(project, "a")
    write_baseline(project, "b")
    assert entry_paths(project) == [f"a/{SKILL}", f"b/{SKILL}"]


def test_writing_for_a_folder_keeps_the_entries_of_one_with_a_longer_name(project):
    write_baseline(project.write(f"lib/{SKILL}", MISSPELT).write(f"library/{SKILL}", MISSPELT))
    write_baseline(project.write(f"lib/{SKILL}", skill()), "lib")
    assert entry_paths(project) == [f"library/{SKILL}"]


def test_writing_drops_the_entries_of_a_deleted_file_outside_the_run(project):
    write_baseline(project.write(f"gone/{SKILL}", MISSPELT).write(f"kept/{SKILL}", MISSPELT))
    os.remove(f"gone/{SKILL}")
    write_baseline(project, "kept")
    assert entry_paths(project) == [f"kept/{SKILL}"]


def test_writing_for_a_folder_drops_a_fixed_finding_in_a_companion(project):
    write_baseline(project.copy("council").edit(DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody"))
    assert entry_paths(project) == [DEBATES]

    write_baseline(project.copy("council"), "skills")
    assert entry_paths(project) == []


def test_writing_ignores_the_configured_baseline(project):
    write_baseline(project.write(SKILL, MISSPELT))
    write_baseline(project.write("advisorlint.toml", f'baseline = "{BASELINE}"'))
    assert entry_paths(project) == [SKILL]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("style", ["--no-diff3", "--diff3"])
def test_writing_repairs_a_merge_conflict_and_keeps_both_sides(project, style, line_end):
    for name, folders in {"base": "ab", "ours": "ac", "theirs": "ad"}.items():
        for folder in folders:
            project.write(f"{folder}/{SKILL}", MISSPELT)
        project.check(*folders, "--write-baseline", name)
    merged = subprocess.run(
        ["git", "merge-file", "-p", style, "ours", "base", "theirs"], capture_output=True, text=True
    )
    assert "<<<<<<<" in merged.stdout
    project.write(BASELINE, merged.stdout.replace("\n", line_end))
    assert write_baseline(project, "a").status == 0
    assert entry_paths(project) == [f"{folder}/{SKILL}" for folder in "acd"]


@pytest.mark.parametrize(
    "content",
    [
        '{"findings": []}',
        '{"version": 1, "findings": [{"cve": "none"}]}',
        '{"version": 1, "auditor": "Wren", "findings": []}',
        '{"version": 2, "findings": []}',
        '{"version": 1, "findings": [{"path": "a", "rule": "b", "fingerprint": "c", "cou',
        'The "findings" of the audit',
    ],
)
def test_writing_never_replaces_another_kind_of_file(project, content):
    result = write_baseline(project.write(SKILL, MISSPELT).write(BASELINE, content))
    assert (result.status, project.read(BASELINE)) == (3, content)


def test_writing_never_replaces_a_file_that_cannot_be_read(project, monkeypatch):
    store_entries(project.write(SKILL, MISSPELT))
    real_open = open

    def refuse(path, *arguments, **keywords):  # Root may read anything, so the refusal is made here.
        if str(path).endswith(BASELINE):
            raise PermissionError(13, "Permission denied")
        return real_open(path, *arguments, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr("builtins.open", refuse)
        result = write_baseline(project)
    message = f"advisorlint: {BASELINE} is left as it is: the file cannot be read: permission denied\n"
    assert (result.status, result.err, read_entries(project)) == (3, message, [])


def test_writing_at_the_standard_level_keeps_the_strict_entries(project):
    project.write(SKILL, skill("colour: green\nlicence: MIT\n", description="Plans <b> beds."))
    write_baseline(project, "--level", "strict")
    assert "no longer" not in project.run("check", "--baseline", BASELINE).out

    assert "and kept 2 other entries" in write_baseline(project.edit(SKILL, "licence", "license")).err
    assert [entry["rule"] for entry in read_entries(project)] == ["skill/description-tag", "unknown-key"]
    assert project.check("--baseline", BASELINE, "--level", "strict").status == 0


def test_writing_with_git_tracked_keeps_what_untracked_files_cause(project):
    subprocess.run(["git", "init", "--quiet"], check=True)
    project.copy("boardroom")
    subprocess.run(["git", "add", "."], check=True)
    write_baseline(project.write("executives/copy.identity.toml", project.read(FINANCE)).write(SKILL, MISSPELT))
    before = read_entries(project)
    assert FINANCE in entry_paths(project)
    write_baseline(project, "--git-tracked")
    assert read_entries(project) == before


@pytest.mark.parametrize("broken", [FINANCE, PRODUCT])
def test_writing_keeps_the_entries_that_a_broken_file_hides(project, broken):
    project.copy("boardroom").edit(FINANCE, "Ravi Thistlewood", "Harbour Master")
    write_baseline(project.write(PRODUCT, project.read(PRODUCT) + "# Harbour Master\n"))
    write_baseline(project.edit(broken, "[soul]", "[soul"))
    assert check_with_baseline(project.edit(broken, "[soul", "[soul]")).status == 0


@pytest.mark.parametrize("arguments", [["--as", "nexus-identity"], ["--as", "agent-skill"], ["--schema-only"]])
def test_writing_for_one_format_or_stage_keeps_the_other_entries(project, arguments):
    write_baseline(project.copy("boardroom").copy("council").edit(SEAT, "Dry,", "I know. Dry,"))
    write_baseline(project, *arguments)
    assert check_with_baseline(project).status == 0


@pytest.mark.parametrize(
    ("path", "text"), [("advisorlint.toml", 'exclude = ["disagreements.md"]'), (".gitignore", "disagreements.md")]
)
def test_writing_keeps_the_entries_of_a_companion_that_is_left_out(project, path, text):
    project.copy("council").write(DEBATES, project.read(DEBATES) + "\nTODO(advisorlint)\n")
    write_baseline(project)
    write_baseline(project.write(path, text))
    assert entry_paths(project) == [DEBATES]
