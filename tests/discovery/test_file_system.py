"""Which files a run finds, and what it does with those that it cannot read."""

import os

import pytest
from workbench import DEBATES, FINANCE, SEAT, SKILL, skill


def checked(project, *arguments):
    return [file["path"] for file in project.check(*arguments).json["files"]]


def test_a_walk_enters_hidden_folders_but_not_tools_own(project):
    wanted = [f"{folder}/{SKILL}" for folder in (".chiron/seats", ".claude/skills", "my skills")]
    for path in (*wanted, *(f"{folder}/{SKILL}" for folder in (".git", "node_modules/a", "env/lib"))):
        project.write(path, skill())
    assert checked(project.write("env/pyvenv.cfg", "")) == wanted


def test_gitignore_holds_in_a_walk_and_not_for_a_named_path(project):
    for folder in ("kept", "drafts", "lib/old", "lib/new"):
        project.write(f"{folder}/{SKILL}", skill())
    project.write(".git/HEAD", "").write(".gitignore", "drafts/\r\n[z-a]\nold\nnew\n").write("lib/.gitignore", "!new\n")
    assert checked(project) == [f"kept/{SKILL}", f"lib/new/{SKILL}"]
    assert checked(project, "lib") == [f"lib/new/{SKILL}"]
    assert checked(project, "drafts", f"lib/old/{SKILL}") == [f"drafts/{SKILL}", f"lib/old/{SKILL}"]


def test_a_dot_inside_a_skills_folder(project, monkeypatch):
    monkeypatch.chdir(project.copy("council").root / "skills/ingrid-solvang")
    assert project.check(".").json["files"] == [{"path": "SKILL.md", "format": "chiron-seat", "status": "pass"}]


def test_naming_a_companion_checks_its_owner_once(project):
    assert checked(project.copy("council"), DEBATES, SEAT, "skills/ingrid-solvang") == [SEAT]


@pytest.mark.parametrize(("path", "says"), [(".", "no advisor file"), ("a.md", "--as"), ("gone", "no file or folder")])
def test_nothing_to_check_is_no_pass(project, path, says):
    result = project.write("a.md", "# A\n").check(path)
    assert (result.status, result.out) == (3, "")
    assert says in result.err


@pytest.mark.parametrize("folder", ["vendor/beds-1.2", "lib/beds"])
def test_a_linked_skill_is_checked_once_under_the_name_that_it_is_installed_by(project, folder):
    project.write(f"{folder}/SKILL.md", skill()).write("skills/.keep", "")
    os.symlink(f"../{folder}", "skills/beds")
    result = project.check()
    assert ([file["path"] for file in result.json["files"]], result.rules) == (["skills/beds/SKILL.md"], [])


def test_a_linked_identity_belongs_to_the_roster_that_links_to_it(project):
    os.renames(project.copy("boardroom").root / FINANCE, "store/finance.identity.toml")
    os.symlink("../store/finance.identity.toml", FINANCE)
    project.write("advisorlint.toml", 'exclude = ["store/"]')
    assert (FINANCE in checked(project), project.check().rules) == (True, [])


def test_a_seat_and_a_link_to_it_are_no_duplicates(project):
    project.copy("council").write(".claude/.keep", "")
    os.symlink("../skills", ".claude/skills")
    assert (len(checked(project)), project.rules()) == (3, [])


def test_link_loops_end(project):
    project.write(SKILL, skill())
    for target, link in (("..", "beds/up"), (".", "here"), ("b", "a"), ("a", "b")):
        os.symlink(target, link)
    assert checked(project) == [SKILL]


@pytest.mark.parametrize(
    ("make", "says"),
    [(os.mkfifo, "not a regular file"), (os.mkdir, "a folder"), (lambda path: os.symlink("gone", path), "links to")],
)
def test_what_is_no_file_is_a_finding_and_the_run_goes_on(project, make, says):
    project.write(SKILL, skill("licence: MIT\n")).write("apples/.keep", "")
    make("apples/SKILL.md")
    first, second = project.findings()
    assert (first.rule, second.rule) == ("unreadable", "unknown-key")
    assert says in first.message


def test_a_dangling_link_in_a_skills_folder_is_a_lost_skill(project):
    project.write("skills/.keep", "")
    os.symlink("../moved", "skills/beds")
    assert [(one.path, one.rule) for one in project.findings()] == [("skills/beds", "unreadable")]


@pytest.mark.parametrize(("function", "path"), [("stat", SKILL), ("scandir", "beds")])
def test_no_permission_is_a_finding(project, monkeypatch, function, path):
    project.write(SKILL, skill())
    real = getattr(os, function)

    def refuse(name, **keywords):  # Root may read anything, so the refusal is made here.
        if str(name).endswith(path):
            raise PermissionError(13, "Permission denied")
        return real(name, **keywords)

    monkeypatch.setattr(os, function, refuse)
    assert [(one.path, one.rule) for one in project.findings()] == [(path, "unreadable")]


def test_a_folder_that_all_others_link_to_is_listed_once(project, monkeypatch):
    names = [f"bed-{number}" for number in range(8)]
    for name in names:
        project.write(f"{name}/SKILL.md", skill().replace("beds", name))
        for other in set(names) - {name}:
            os.symlink(f"../{other}", f"{name}/{other}")
    listed = []
    scandir = os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(os.path.realpath(path)) or scandir(path))
    assert checked(project) == [f"{name}/SKILL.md" for name in names]
    assert listed.count(str(project.root / "bed-0")) == 1
