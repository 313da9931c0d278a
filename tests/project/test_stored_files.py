"""What users stored with a release opens in every later one."""

import shutil

import pytest
from workbench import ROOT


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
