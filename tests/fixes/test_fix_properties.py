"""What holds for the fixes of any damaged file."""

import random
import re

import pytest
from workbench import VALID

TREES = sorted(path.name for path in VALID.iterdir())
INSERTIONS = [": ", " #x", "[", "]", '"', "'", "  ", "_", "x", "X", "- ", "\n", "\ufeff", "TODO: "]


def damaged(text, chance):
    """One everyday mistake, most often in the data."""
    lines = text.split("\n")
    index = chance.randrange(min(len(lines), chance.choice([4, 14, 60])))
    line = lines[index]
    column = chance.randint(0, len(line))
    lines[index] = chance.choice(
        [
            "",
            f"{line}\n{line}",
            f"  {line}",
            line.strip(),
            line.lower(),
            line.title(),
            line.replace('"', ""),
            re.sub("_([a-z])", lambda letter: letter[1].upper(), line),
            line[:column] + line[column + 1 :],
            line[:column] + line[column + 1 :],
            line[:column] + chance.choice(INSERTIONS) + line[column:],
            line[:column] + chance.choice(INSERTIONS) + line[column:],
        ]
    )
    return "\n".join(lines)


def files_with_findings(project):
    report = project.check().json
    return {file["path"] for file in report["files"] if file["status"] != "pass"}


@pytest.mark.parametrize("flags", [["--fix"], ["--fix", "--unsafe-fixes"]], ids=["safe", "unsafe"])
@pytest.mark.parametrize("tree", TREES)
def test_fixing_harms_no_clean_file_and_a_second_run_changes_nothing(project, tree, flags):
    originals = project.copy(tree).contents()
    advisors = [file["path"] for file in project.check().json["files"]]
    chance = random.Random(tree)
    for _ in range(min(4 * len(advisors), 12)):
        path = chance.choice(advisors)
        mistake = damaged(project.read(path), chance)
        result = project.write(path, mistake).check()
        if result.out:
            before = files_with_findings(project)
            project.run("check", *flags)
            fixed = project.contents()
            assert files_with_findings(project) <= before, mistake
            project.run("check", *flags)
            assert project.contents() == fixed, mistake
        for path, content in originals.items():
            project.write(path, content)
