"""What differs on other systems, as far as it can be tried on this one."""

import ntpath
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from workbench import skill

from advisorlint.base import paths
from advisorlint.base.paths import FilePath
from advisorlint.disk import globs
from advisorlint.disk.globs import Glob


@pytest.fixture
def windows(monkeypatch):
    system = SimpleNamespace(path=ntpath, sep="\\", getcwd=lambda: r"C:\work", fsencode=os.fsencode)
    monkeypatch.setattr(paths, "os", system)
    monkeypatch.setattr(globs, "os", system)


@pytest.mark.parametrize(
    ("argument", "displayed", "top"),
    [
        (r"C:\work\skills\beds\SKILL.md", "skills/beds/SKILL.md", "C:\\"),
        ("c:/work/beds/SKILL.md", "beds/SKILL.md", "c:\\"),
        (r"C:\other\beds\SKILL.md", "../other/beds/SKILL.md", "C:\\"),
        (r"D:\beds\SKILL.md", "D:/beds/SKILL.md", "D:\\"),
        (r"\\server\share\beds\SKILL.md", "//server/share/beds/SKILL.md", "\\\\server\\share\\"),
    ],
)
def test_a_windows_path_on_any_drive(windows, argument, displayed, top):
    path = FilePath.from_argument(argument)
    assert (path.display, path.name, list(path.parents)[-1]) == (displayed, "SKILL.md", top)
    assert list(Glob("beds/*.md").roots(path)) == [path.parent.parent]
    assert FilePath(r"C:\work").resolve(displayed).lower() == path.lower()


def test_paths_on_two_drives_share_no_folder(windows):
    path = FilePath(r"C:\work\a\SKILL.md")
    assert path.shared_folder(FilePath(r"D:\work\a\SKILL.md")) is None
    assert path.shared_folder(FilePath(r"C:\work\b\SKILL.md")) == r"C:\work"


def test_a_path_can_be_shown_after_the_working_folder_is_deleted(project):
    path = FilePath(project.root / "SKILL.md")
    project.root.rmdir()
    assert path.display == path.lstrip("/")


SPAWNING = """
import multiprocessing, sys
from advisorlint.cli import main
multiprocessing.set_start_method("spawn")
sys.exit(main(["check", "--jobs", "2"]))
"""


def test_spawned_workers_give_the_same_output(project):
    for number in range(210):
        project.write(f"skills/s{number}/SKILL.md", skill("licence: MIT\n" * (number % 3 == 0)))
    project.copy("council").copy("boardroom").write("formats/house/schema.json", '{"required": ["license"]}')
    project.write("formats/house/format.toml", 'version = 1\nextends = "agent-skill"')
    project.write("advisorlint.toml", 'formats = ["formats"]\nexclude = ["s7/"]\nextra-values.house.effort = ["some"]')
    spawned = subprocess.run([sys.executable, "-c", SPAWNING], capture_output=True, encoding="utf-8", timeout=120)
    assert (spawned.returncode, spawned.stdout, spawned.stderr) == project.run("check", "--jobs", "1")
    assert "Checked 216 files" in spawned.stdout
