"""A run that reuses the previous one gives what a fresh run gives."""

import os
import random

import pytest
from workbench import DEBATES, FINANCE, PRODUCT, SEAT

from advisorlint import check_paths
from advisorlint.api import to_report
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.run import run
from advisorlint.formats.catalogue import bundled

COPY = ".claude/skills/wyvern-agent/SKILL.md"
REFERENCE = "skills/ingrid-solvang/references/quotes.md"
EDITS = {
    "the file itself": (FINANCE, "verbosity", "verbosty"),
    "another file of the collection": (PRODUCT, "Chief Financial Officer", "Caspian Vornholt"),
    "a companion": (DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody"),
    "a mirror copy": (COPY, "three dives", "four dives"),
    "a file that goes": (REFERENCE, None, None),
    "a target that goes": ("skills/tobias-okonkwo/SKILL.md", None, None),
}
ASKED_FOR = [FINANCE, SEAT, "skills/wyvern-agent"]


class Reruns:
    def __init__(self, paths):
        self.files = Files(tracking=True)
        self._paths = [FilePath.absolute(path) for path in paths]
        self._settings = Settings(catalogue=bundled())
        self.last = run(self._paths, self._settings, self.files)

    def report(self):
        self.files.refresh()
        self.last = run(self._paths, self._settings, self.files, previous=self.last)
        return to_report(self.last)


@pytest.fixture
def project(project):
    return project.copy("boardroom").copy("council").copy("quest")


def apply_edit(project, path, old, new):
    if old is None:
        os.remove(path)
    else:
        project.edit(path, old, new)


@pytest.mark.parametrize("edit", EDITS)
def test_a_change_on_disk_is_seen(project, edit):
    reruns = Reruns(ASKED_FOR)
    apply_edit(project, *EDITS[edit])
    assert reruns.report() == check_paths(ASKED_FOR)
    assert reruns.last.diagnostics


@pytest.mark.parametrize("edit", [name for name, (_, old, _) in EDITS.items() if old])
def test_unsaved_text_is_seen_as_it_comes_and_goes(project, edit):
    path, old, new = EDITS[edit]
    reruns = Reruns(ASKED_FOR)
    reruns.files.set_unsaved(FilePath.absolute(path), project.read(path).replace(old, new, 1).encode())
    with_unsaved_text = reruns.report()
    reruns.files.set_unsaved(FilePath.absolute(path), None)
    assert reruns.report().findings == ()
    project.edit(path, old, new)
    assert with_unsaved_text == check_paths(ASKED_FOR)


def test_any_series_of_edits_and_their_undoing(project):
    originals = project.contents()
    reruns = Reruns(["."])
    choose = random.Random(1).choice
    for _ in range(25):
        path, old, new = choose(list(EDITS.values()))
        if project.contents().get(path) == originals[path]:
            apply_edit(project, path, old, new)
        else:
            project.write(path, originals[path])
        assert reruns.report() == check_paths(".")


def test_a_file_whose_inputs_are_unchanged_is_not_checked_again(project):
    reruns = Reruns(ASKED_FOR)
    before = reruns.last.checked
    apply_edit(project, *EDITS["a companion"])
    reruns.report()
    assert [old is new for old, new in zip(before, reruns.last.checked, strict=True)] == [True, False, True]
