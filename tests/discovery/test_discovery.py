"""Which files a run checks: .gitignore, repositories, environments, links and `exclude`."""

import os

import pytest
from workbench import FINANCE, PRODUCT, SEAT, SKILL, skill

# A clone has a .git folder. A submodule and a worktree have a .git file.
for_each_kind_of_repository = pytest.mark.parametrize("git_marker", [".git/HEAD", ".git"])


def write_skills(project, *folders):
    for folder in folders:
        project.write(f"{folder}/{SKILL}", skill())


def checked_paths(project, *arguments):
    return [file["path"] for file in project.check(*arguments).json["files"]]


def skills_in(*folders):
    return [f"{folder}/{SKILL}" for folder in folders]


@for_each_kind_of_repository
def test_a_nested_repository_does_not_inherit_the_outer_gitignore(project, git_marker):
    write_skills(project, "drafts", "inner/drafts", "plain/drafts")
    project.write(".git/HEAD", "").write(".gitignore", "drafts/\n").write(f"inner/{git_marker}", "")
    assert checked_paths(project) == skills_in("inner/drafts")
    assert checked_paths(project, "inner") == skills_in("inner/drafts")


def test_a_folder_in_a_nested_repository_inherits_only_from_that_repository(project):
    write_skills(project, "inner/lib/drafts", "inner/lib/old")
    project.write(".git/HEAD", "").write(".gitignore", "drafts/\n")
    project.write("inner/.git/HEAD", "").write("inner/.gitignore", "old/\n")
    assert checked_paths(project) == skills_in("inner/lib/drafts")
    assert checked_paths(project, "inner/lib") == skills_in("inner/lib/drafts")


@for_each_kind_of_repository
def test_a_named_folder_inherits_the_gitignore_of_its_repository(project, git_marker):
    write_skills(project, "lib/drafts", "lib/kept")
    project.write(git_marker, "").write(".gitignore", "drafts/\n")
    assert checked_paths(project, "lib") == skills_in("lib/kept")


@pytest.mark.parametrize("path", [".", "lib", "lib/deep"])
def test_gitignore_files_add_up_and_the_nearest_wins(project, path):
    write_skills(project, "lib/deep/drafts", "lib/deep/new", "lib/deep/old")
    project.write(".git/HEAD", "").write(".gitignore", "drafts/\nnew/\n").write("lib/.gitignore", "!new/\nold/\n")
    assert checked_paths(project, path) == skills_in("lib/deep/new")


def test_a_gitignore_applies_from_its_own_folder_only(project):
    write_skills(project, "drafts", "lib/deep/drafts", "lib/drafts", "more/drafts")
    project.write(".git/HEAD", "").write("lib/.gitignore", "/drafts\n")
    assert checked_paths(project) == skills_in("drafts", "lib/deep/drafts", "more/drafts")


def test_a_file_that_git_ignores_is_still_in_its_collection(project):
    project.copy("boardroom").write(".git/HEAD", "").write("executives/.gitignore", "product-*\n")
    assert PRODUCT not in checked_paths(project)
    assert project.rules() == []


@pytest.mark.parametrize("marker", ["pyvenv.cfg", "conda-meta/history"])
def test_an_environment_is_skipped_unless_it_is_named(project, marker):
    write_skills(project, "env/lib", "kept")
    project.write(f"env/{marker}", "")
    assert checked_paths(project) == skills_in("kept")
    assert checked_paths(project, "env") == skills_in("env/lib")


def test_a_link_to_a_folder_outside_the_named_one_is_followed(project):
    write_skills(project, "store")
    (project.root / "lib").mkdir()
    os.symlink("../store", "lib/linked")
    assert checked_paths(project, "lib") == skills_in("lib/linked")


def test_a_link_to_a_parent_folder_does_not_widen_the_run(project):
    write_skills(project, "lib", "other")
    os.symlink("..", "lib/up")
    assert checked_paths(project, "lib") == skills_in("lib")


@pytest.mark.parametrize("paths", [[f"drafts/{SKILL}", "."], [".", f"drafts/{SKILL}"]])
def test_an_excluded_file_is_checked_when_it_is_named(project, paths):
    write_skills(project, "drafts", "kept")
    project.write("advisorlint.toml", 'exclude = ["drafts/"]')
    assert checked_paths(project) == skills_in("kept")
    assert checked_paths(project, *paths) == skills_in("drafts", "kept")


def test_exclude_patterns_start_at_the_configuration_and_not_the_working_folder(project, monkeypatch):
    write_skills(project, "lib/drafts", "lib/kept")
    project.write("advisorlint.toml", 'exclude = ["/lib/drafts", "/kept"]')
    monkeypatch.chdir("lib")
    assert checked_paths(project) == skills_in("kept")


def test_a_forced_format_finds_only_the_files_with_its_names(project):
    project.copy("council").copy("boardroom")
    paths = checked_paths(project, "--as", "nexus-identity")
    assert FINANCE in paths
    assert SEAT not in paths
