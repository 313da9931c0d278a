"""A walk skips exactly what git ignores, and the patterns of a configuration mean the same."""

import itertools
import json
import os
import random
import re
import subprocess

import pytest
from workbench import FINANCE, GIT_ENVIRONMENT, ROOT, SKILL, skill

FOLDER_NAMES = ["a", "b1", "c d"]
FOLDERS = ["/".join(names) for depth in (1, 2, 3) for names in itertools.product(FOLDER_NAMES, repeat=depth)]
PATHS = [f"{folder}/SKILL.md" for folder in FOLDERS]
NAMES = [*FOLDER_NAMES, "SKILL.md", "*.md", "*", "*", "**", "**", "?", "b*", "[a-b]*", "[!a]*", "?[[:digit:]]", "c\\ d"]
NAMES += ["[b-a]1", "[a", "#a", "\\a", "*d", "A"]


def git(*arguments, stdin=None):
    done = subprocess.run(["git", *arguments], input=stdin, capture_output=True, text=True, env=GIT_ENVIRONMENT)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def random_lines(chance):
    lines = []
    for _ in range(chance.randint(0, 4)):
        glob = "/".join(chance.choices(NAMES, k=chance.choice([1, 1, 2, 2, 3])))
        lines.append(chance.choice(["", "", "/", "!", "!", "!/"]) + glob + chance.choice(["", "", "/", "  "]))
    return chance.choice(["\n", "\r\n"]).join([*lines, ""])


def checked(project, *arguments):
    result = project.check("--select", "bom", *arguments)
    return {file["path"] for file in result.json["files"]} if result.out else set()


@pytest.mark.parametrize("seed", range(4))
def test_the_files_are_those_that_git_does_not_ignore(project, seed):
    git("init", "--quiet")
    for path in PATHS:
        project.write(path, skill())
    chance = random.Random(seed)
    for _ in range(30):
        rules = {path: random_lines(chance) for path in (".git/info/exclude", ".gitignore", "a/.gitignore")}
        for path, text in rules.items():
            project.write(path, text)
        ignored = git("check-ignore", "--stdin", stdin="\n".join(PATHS)).splitlines()
        assert checked(project) == set(PATHS) - set(ignored), rules


@pytest.mark.parametrize("seed", range(2))
def test_exclude_and_overrides_pick_the_files_that_git_would_ignore(project, seed):
    git("init", "--quiet")
    for path in PATHS:
        project.write(path, "\ufeff" + skill())
    chance = random.Random(seed)
    for _ in range(40):
        patterns = random_lines(chance).splitlines() or ["*", "!*/", "!SKILL.md", "a/"]
        project.write(".gitignore", "\n".join(patterns))
        ignored = git("check-ignore", "--stdin", stdin="\n".join(PATHS)).splitlines()
        project.write(".gitignore", "")

        project.write("advisorlint.toml", f"exclude = {json.dumps(patterns)}")
        assert checked(project) == set(PATHS) - set(ignored), patterns

        project.write("advisorlint.toml", f'[[overrides]]\npaths = {json.dumps(patterns)}\nseverity.bom = "error"')
        findings = project.check("--select", "bom").json["findings"]
        assert {finding["path"] for finding in findings if finding["severity"] == "error"} == set(ignored), patterns


def test_exclude_skips_a_folder_although_an_earlier_pattern_names_its_files(project):
    project.write(f"skills/{SKILL}", skill()).write(f"drafts/{SKILL}", "")
    project.write("advisorlint.toml", 'exclude = ["*", "!*/", "!SKILL.md", "drafts/"]')
    assert checked(project) == {f"skills/{SKILL}"}


@pytest.mark.parametrize("rules", ["skills/**\n!skills/beds/\n!skills/beds/**\n", "*\n!*/\n!SKILL.md\npond/\n"])
@pytest.mark.parametrize("folder", [".", "skills"])
def test_negations_apply_from_any_folder(project, rules, folder):
    project.write(".git/HEAD", "").write(".gitignore", rules)
    project.write(f"skills/{SKILL}", skill()).write("skills/pond/SKILL.md", "")
    assert checked(project, folder) == {f"skills/{SKILL}"}


@pytest.mark.parametrize("rule", ["drafts/", "drafts/*", "drafts/**"])
def test_an_ignored_folder_is_checked_when_it_is_named(project, rule):
    project.write(".git/HEAD", "").write(".gitignore", rule).write(f"drafts/{SKILL}", skill())
    assert (checked(project), checked(project, "drafts")) == (set(), {f"drafts/{SKILL}"})


def test_a_linked_worktree_has_its_repositorys_excludes(project):
    project.write("main/.git/info/exclude", "scratch/\n").write("main/.git/worktrees/tree/commondir", "../..\n")
    project.write("tree/.git", "gitdir: ../main/.git/worktrees/tree\n")
    project.write(f"tree/{SKILL}", skill()).write(f"tree/scratch/{SKILL}", skill())
    assert checked(project, "tree") == {f"tree/{SKILL}"}


def test_a_comment_in_another_encoding_does_not_disable_the_file(project):
    project.write(".gitignore", "# Entwürfe\ndrafts/\n".encode("latin-1"))
    assert checked(project.write(SKILL, skill()).write(f"drafts/{SKILL}", skill())) == {SKILL}


def test_with_git_tracked_an_untracked_draft_is_neither_checked_nor_a_duplicate(project):
    git("init", "--quiet")
    project.copy("boardroom").write(".gitignore", "finance-*\n")
    git("add", "--force", ".")
    project.write("executives/copy.identity.toml", project.read(FINANCE)).write(SKILL, "draft")
    result = project.check("--git-tracked")
    assert (result.status, result.json["summary"]["files"]) == (0, 4)
    git("add", SKILL)
    assert project.check("--git-tracked").rules == ["syntax"]


def test_the_hook_passes_in_a_repository_with_no_advisor(project):
    [entry] = re.findall("entry: advisorlint (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text(encoding="utf-8"))
    assert project.run(*entry.split()).status == 3
    git("init", "--quiet")
    assert (project.run(*entry.split()).status, project.run("check").status) == (0, 3)


def test_with_git_tracked_a_submodule_and_a_link_show_only_tracked_files(project, monkeypatch):
    project.write(f"lib/kept/{SKILL}", skill()).write(f"skills/{SKILL}", skill()).write(".claude/.keep", "")
    os.symlink("../skills", ".claude/skills")
    git("init", "--quiet", "lib")
    git("-C", "lib", "add", ".")
    git("-C", "lib", "-c", "user.name=Wren", "-c", "user.email=wren@example.invalid", "commit", "-qm", "Add beds")
    git("init", "--quiet")
    git("submodule", "--quiet", "add", "./lib", "lib")
    git("add", ".")
    for folder in ("lib/draft", "lib/kept/draft", "skills/draft"):
        project.write(f"{folder}/SKILL.md", "draft")
    monkeypatch.setenv("GIT_INDEX_FILE", str(project.root / ".git/index"))  # As in a hook.
    result = project.check("--git-tracked")
    assert (result.status, result.json["summary"]["files"]) == (0, 2)
