"""`check --since`, in real git repositories."""

import json
import os
import shutil
from pathlib import Path

import pytest
from workbench import FINANCE, PRODUCT, SEAT, SKILL, skill

OLD_TYPO = skill("licence: MIT\n", body="# Beds\n\nMeasure the plot.\n\nLeave room for a path.\n")
FINANCE_NAMES_PRODUCT = 'executive_name = "Ravi Thistlewood"'


def since(project, *arguments, revision="main"):
    """The path and rule of each finding, and the counts of fixed and old ones."""
    report = project.check("--since", revision, *arguments).json
    findings = [(finding["path"], finding["rule"]) for finding in report["findings"]]
    return findings, report["summary"]["fixed"], report["summary"]["old"]


@pytest.fixture
def repository(project):
    """Its main branch has one warning, and HEAD is another branch."""
    project.write(SKILL, OLD_TYPO).copy("boardroom").commit().git("switch", "--create", "work")
    return project


def test_old_findings_pass_and_are_counted(repository):
    repository.edit(SKILL, "name: beds\n", "name: beds\nmodel: haiku\n")
    result = repository.run("check", "--since", "main")
    assert result == (0, "Checked 5 files: no new findings.\nSince main: 0 findings fixed, 1 old.\n", "")


@pytest.mark.parametrize("step", [[], ["add", "--all"], ["commit", "--all", "--message", "More"]])
def test_a_new_finding_fails_whether_or_not_it_is_committed(repository, step):
    repository.edit(SKILL, "licence: MIT", "effort: heroic")
    if step:
        repository.git(*step)
    assert since(repository) == ([(SKILL, "schema")], 1, 0)
    assert repository.run("check", "--since", "main").status == 2


def test_a_finding_that_appears_in_an_unchanged_file(repository):
    repository.edit(FINANCE, FINANCE_NAMES_PRODUCT, 'executive_name = "Chief Operating Officer"')
    assert (PRODUCT, "nexus/one-way-relationship") in since(repository)[0]


def test_it_compares_with_the_merge_base_and_not_the_tip(repository):
    repository.git("switch", "main")
    repository.edit(SKILL, "licence", "license").commit().git("switch", "work")
    assert since(repository) == ([], 0, 1)


@pytest.mark.parametrize("is_staged", [True, False])
@pytest.mark.parametrize("paths", [[], ["garden"]])
def test_a_moved_and_edited_file_keeps_its_old_findings(repository, is_staged, paths):
    os.renames("beds", "garden/beds")
    repository.edit("garden/beds/SKILL.md", "---\n# Beds", "effort: heroic\n---\n# Beds")
    if is_staged:
        repository.git("add", "--all")
    assert since(repository, *paths) == ([("garden/beds/SKILL.md", "schema")], 0, 1)


def test_a_copy_and_an_unlike_file_do_not_inherit_findings(repository):
    repository.write("copy/beds/SKILL.md", OLD_TYPO)
    assert since(repository) == ([("copy/beds/SKILL.md", "unknown-key")], 0, 1)
    shutil.rmtree("beds")
    repository.write("copy/beds/SKILL.md", skill("licence: MIT\n", "Prunes.", "Cut above a bud.\n" * 9))
    assert since(repository) == ([("copy/beds/SKILL.md", "unknown-key")], 1, 0)


def test_of_two_equal_findings_the_new_one_is_reported(project):
    project.write(SKILL, skill(body="Dig.\n\nTODO(advisorlint) old\n")).commit()
    project.edit(SKILL, "Dig.", "TODO(advisorlint) new")
    assert [finding["line"] for finding in project.check("--since", "main").json["findings"]] == [5]
    project.run("check", "--write-baseline", "all.json")
    baseline = project.read("all.json").replace('"count": 2', '"count": 1')
    assert project.write("all.json", baseline).check("--since", "main", "--baseline", "all.json").status == 1


def test_a_locked_rule_is_always_reported(project):
    project.copy("council").edit(SEAT, "mode: corpus", "mode: persona")
    findings, _, _ = since(project.commit())
    assert findings == [(SEAT, "chiron/living-persona")]


def test_a_finding_that_a_syntax_error_hides_is_not_called_fixed(repository):
    assert since(repository.edit(SKILL, "name: beds", "name: [beds")) == ([(SKILL, "syntax")], 0, 0)


def test_a_file_that_git_ignores_has_no_old_findings(repository):
    repository.write(".gitignore", "drafts/\n").commit().write("drafts/beds/SKILL.md", OLD_TYPO)
    assert since(repository, "drafts", revision="HEAD") == ([("drafts/beds/SKILL.md", "unknown-key")], 0, 0)


def test_each_side_has_its_own_configuration(project):
    allowing = 'version = 1\n[extra-values.agent-skill]\neffort = ["heroic"]\n'
    project.write(SKILL, skill("effort: heroic\n")).write("advisorlint.toml", allowing).commit()
    assert since(project.write("advisorlint.toml", "version = 1\n")) == ([(SKILL, "schema")], 0, 0)


def test_a_first_configuration_applies_to_both_sides(repository):
    repository.write("advisorlint.toml", 'version = 1\n[severity]\nunknown-key = "error"\n')
    assert since(repository) == ([], 0, 1)


def test_each_side_has_its_own_schema(project):
    project.write("crew.yaml", "size: 3\n").write("crew.json", '{"required": ["name"]}').commit()
    project.write("crew.json", '{"required": ["name", "boat"]}')
    findings = project.check("--since", "main", "--schema", "crew.json", "crew.yaml").json["findings"]
    assert ["boat" in finding["message"] for finding in findings] == [True]


def test_links_are_followed_as_they_were(project):
    project.write("store/beds/SKILL.md", OLD_TYPO).write("other/beds/SKILL.md", skill("effort: heroic\n"))
    os.symlink("store", "skills")
    os.symlink("loop", "loop")
    project.commit()
    assert since(project, "skills") == ([], 0, 1)
    project.edit("store/beds/SKILL.md", "licence: MIT", "licence: MIT\neffort: heroic")
    assert since(project, "skills") == ([("skills/beds/SKILL.md", "schema")], 0, 1)
    os.remove("skills")
    os.symlink("other", "skills")
    assert since(project, "skills") == ([("skills/beds/SKILL.md", "schema")], 1, 0)


def test_a_submodule_is_compared_with_the_commit_that_was_recorded(project, monkeypatch):
    project.write("inner/beds/SKILL.md", OLD_TYPO)
    with monkeypatch.context() as inside:
        inside.chdir("inner")
        project.commit()
    assert since(project.commit()) == ([], 0, 1)
    project.edit("inner/beds/SKILL.md", "licence: MIT", "effort: heroic")
    assert since(project) == ([("inner/beds/SKILL.md", "schema")], 1, 0)


def test_from_a_subfolder_with_odd_names_and_crlf(project, monkeypatch):
    path = "pöts and pans/beds/SKILL.md"
    project.write(path, OLD_TYPO).commit().write(path, OLD_TYPO.replace("\n", "\r\n"))
    monkeypatch.chdir("pöts and pans")
    assert since(project) == ([], 0, 1)


def test_mirrored_findings_count_once(project):
    project.copy("quest")
    for path in Path().rglob("SKILL.md"):
        project.edit(path, "license:", "licence:")
    reported = len(project.commit().check().json["findings"])
    assert since(project) == ([], 0, reported)
    result = project.run("check", "--write-baseline", "old.json")
    assert f"Wrote {reported} finding" in result.err
    assert f"accepts {reported}." in result.out


def test_fix_leaves_old_findings_alone(repository):
    repository.edit(FINANCE, "verbosity", "verbosty")
    assert repository.run("check", "--since", "main", "--fix", "--unsafe-fixes").status == 0
    assert repository.git("status", "--porcelain") == ""


@pytest.mark.parametrize("output_format", ["json", "sarif", "github", "junit"])
def test_a_report_for_programs_has_the_counts_on_standard_error(repository, output_format):
    result = repository.edit(FINANCE, "verbosity", "verbosty").run("check", "--since=main", "--format", output_format)
    assert (result.status, result.err) == (1, "Since main: 0 findings fixed, 1 old.\n")
    assert "verbosty" in result.out
    assert "licence" not in result.out


def test_nothing_in_the_repository_is_written(repository):
    os.renames("beds", "garden/beds")
    os.utime(FINANCE, (0, 0))  # `git status` would now write the index.
    before = repository.contents()
    assert since(repository) == ([], 0, 1)
    assert repository.contents() == before


def test_no_filter_or_monitor_of_the_repository_is_run(repository):
    for key in ("filter.spy.clean", "filter.spy.smudge", "core.fsmonitor"):
        repository.git("config", key, "touch ran; cat")
    repository.write(".gitattributes", "* filter=spy\n").edit(SKILL, "Measure", "Pace")
    assert since(repository) == ([], 0, 1)
    assert not os.path.exists("ran")


@pytest.mark.parametrize("revision", ["mian", "", "--output=x", "HEAD:beds"])
def test_an_unknown_revision(repository, revision):
    result = repository.run("check", f"--since={revision}")
    assert (result.status, result.out) == (3, "")
    assert "run `git branch --all`" in result.err


@pytest.mark.parametrize("flags", [["--depth=1"], ["--depth=1", "--no-single-branch"], ["--single-branch"]])
def test_a_clone_that_lacks_the_base_is_told_what_to_run(repository, monkeypatch, flags):
    repository.edit(FINANCE, "verbosity", "verbosty").commit()
    repository.git("clone", *flags, repository.root.as_uri(), "../clone")
    monkeypatch.chdir("../clone")
    result = repository.run("check", "--since", "origin/main")
    assert result.status == 3
    repository.git(*result.err.split("`")[1].split()[1:])
    assert since(repository, revision="origin/main") == ([(FINANCE, "unknown-key")], 0, 1)
    assert "use --since origin/main" in repository.run("check", "--since", "main").err


def test_a_partial_clone_fetches_nothing(repository, monkeypatch):
    repository.edit(SKILL, "Measure", "Pace").commit().git("config", "uploadpack.allowFilter", "true")
    repository.git("clone", "--filter=blob:none", repository.root.as_uri(), "../clone")
    monkeypatch.chdir("../clone")
    result = repository.run("check", "--since", "origin/main")
    assert (result.status, "partial clone" in result.err) == (3, True)
    repository.git(*result.err.split("`")[1].split()[1:])
    assert since(repository, revision="origin/main") == ([], 0, 1)


def test_without_a_repository_or_a_commit(project):
    assert "needs a git repository" in project.write(SKILL, skill()).run("check", "--since", "main").err
    project.git("init")
    result = project.run("check", "--since", "HEAD")
    assert (result.status, "no commit yet" in result.err) == (3, True)


def test_standard_input(repository):
    text = OLD_TYPO.replace("MIT", "MIT\neffort: heroic")
    result = repository.check("--since", "main", "--stdin-filename", SKILL, stdin=text)
    assert [finding["rule"] for finding in json.loads(result.out)["findings"]] == ["schema"]


def test_a_finding_that_has_become_more_severe_is_new(project):
    project.write(SKILL, OLD_TYPO).write("advisorlint.toml", "version = 1\n").commit()
    project.write("advisorlint.toml", 'version = 1\n[severity]\nunknown-key = "error"\n')
    assert since(project)[0] == [(SKILL, "unknown-key")]


@pytest.mark.parametrize("setting", ['ignore = ["unknown-key"]', 'exclude = ["beds"]'])
def test_a_finding_that_a_setting_hides_is_not_called_fixed(repository, setting):
    repository.write("advisorlint.toml", "version = 1\n").commit()
    assert since(repository.write("advisorlint.toml", f"version = 1\n{setting}\n"), revision="HEAD") == ([], 0, 0)


def test_a_syntax_error_in_place_of_another_leaves_nothing_old(project):
    project.copy("boardroom").edit(FINANCE, "[soul]", "tide =\n[soul]").commit().edit(FINANCE, "tide =", "moon =")
    assert since(project) == ([(FINANCE, "syntax")], 0, 0)


def test_equal_files_that_move_are_paired_by_their_paths(project):
    project.write("a/beds/SKILL.md", OLD_TYPO).write("b/paths/SKILL.md", OLD_TYPO).commit()
    os.renames("a/beds", "d/beds")
    os.renames("b/paths", "c/paths")  # Only this one has a folder that does not fit its name.
    assert since(project) == ([], 0, 3)


def test_a_file_that_was_added_is_not_there_at_the_base(project):
    project.write(SKILL, skill(body="Read [the plan](plan.md).\n")).commit().write("beds/plan.md", "Dig.\n")
    assert since(project) == ([], 1, 0)


def test_a_file_that_has_become_a_link_keeps_its_old_findings(repository):
    os.rename(SKILL, "store.txt")
    os.symlink("../store.txt", SKILL)
    assert since(repository) == ([], 0, 1)


def test_what_a_sparse_checkout_leaves_out_is_not_called_fixed(repository):
    repository.git("sparse-checkout", "set", "executives")
    assert since(repository) == ([], 0, 0)


def test_during_a_merge_the_findings_of_both_parents_are_old(repository):
    repository.write("notes.txt", "Dig.\n").commit().git("switch", "main")
    repository.edit(FINANCE, "verbosity", "verbosty").commit().git("switch", "work")
    repository.git("merge", "--no-commit", "main")
    assert since(repository) == ([], 0, 2)


@pytest.mark.parametrize("flags", [[], ["--git-tracked"]])
def test_in_a_git_hook_of_a_worktree_that_changes_folder(repository, monkeypatch, flags):
    repository.git("worktree", "add", "../tree")
    repository.edit(f"../tree/{FINANCE}", "verbosity", "verbosty")
    monkeypatch.setenv("GIT_DIR", str(repository.root / ".git/worktrees/tree"))
    monkeypatch.chdir("../tree/executives")
    repository.edit(f"../tree/{PRODUCT}", "verbosity", "verbosty")
    repository.git("commit", "--message", "Slip", Path(PRODUCT).name)
    assert since(repository, *flags, revision="HEAD") == ([(Path(FINANCE).name, "unknown-key")], 0, 1)


def test_a_one_way_relationship_stays_old_through_a_rename_but_not_with_another_target(project):
    project.copy("../invalid/nexus-relationships").commit()
    project.run("rename", "Curator", "Keeper")
    project.run("rename", "Director", "Principal")
    assert since(project) == ([], 0, 4)
    treasurer = "executives/treasurer.identity.toml"
    project.edit(treasurer, "Keeper", "Head of Optics")
    assert since(project) == ([(treasurer, "nexus/one-way-relationship")], 1, 3)
