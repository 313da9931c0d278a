"""What `--write-baseline` keeps, drops and refuses."""

import json
import os
import subprocess

import pytest
from baseline_files import BASELINE, check_with_baseline, entry_paths, read_entries, store_entries, write_baseline
from workbench import DEBATES, FINANCE, PRODUCT, SEAT, SKILL, skill

MISSPELT = skill("licence: MIT\n")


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


def test_writing_a_baseline_for_some_files_keeps_the_others_entries(accepted):
    accepted.edit(SEAT, "I know.", "").run("check", "skills", "--write-baseline", "ci/baseline.json")
    assert [entry["path"] for entry in json.loads(accepted.read("ci/baseline.json"))["findings"]] == [f"../{FINANCE}"]


def test_writing_a_baseline_for_some_rules_keeps_the_others_entries(accepted):
    before = accepted.read("ci/baseline.json")
    accepted.run("check", "--select", "L7", "--write-baseline", "ci/baseline.json")
    assert accepted.read("ci/baseline.json") == before


def test_a_baseline_is_never_written_over_another_file(with_findings):
    before = with_findings.contents()
    assert (with_findings.run("check", "--write-baseline", SEAT, FINANCE).status, with_findings.contents()) == (
        3,
        before,
    )


def test_writing_a_baseline_for_a_seat_drops_the_old_entries_of_its_companions(project):
    project.copy("council").edit(DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody")
    project.run("check", "--write-baseline", "baseline.json")
    assert DEBATES in project.read("baseline.json")
    project.copy("council").run("check", SEAT, "--write-baseline", "baseline.json")
    assert json.loads(project.read("baseline.json"))["findings"] == []
