"""What Chiron needs of a seat where it is installed."""

import shutil

import pytest
from workbench import SEAT

LOG = "skills/ingrid-solvang/log.md"
DOMAINS = "  domains: [operations, maintenance, planning]\n"
SOURCES = """\
    sources:
      - The Spare Ferry (Skerry Press, 2009)
      - Rust Keeps Its Own Calendar (Skerry Press, 2015)
      - Notes from the Winter Timetable (Nordhavn Lectures, 2021)
"""


@pytest.fixture
def council(project):
    return project.copy("council")


@pytest.mark.parametrize(
    ("old", "new", "fixed"),
    [
        ("name: ingrid-solvang\n", "name: ingrid-solvang # id\n", "# id\nname: ingrid-solvang\n"),
        ("x-chiron:\n", "x-chiron: # block\n", "# block\nx-chiron:\n"),
        ("  mode: corpus\n", '  mode: "corpus"  # é\n', '  # é\n  mode: "corpus"\n'),
        ("    living: true\n", "    living: true\t# 2026\n", "    # 2026\n    living: true\n"),
        (DOMAINS, "  domains:\n  - ships\n  - docks\n", "  domains:\n    - ships\n    - docks\n"),
        (DOMAINS, "  domains: [ships,\n    docks]\n", "  domains: [ships, docks]\n"),
        ("x-chiron:\n", "allowed-tools:\n- Read\nx-chiron:\n", "allowed-tools:\n  - Read\nx-chiron:\n"),
        ("Ferry (Skerry Press, 2009)", "Ferry\n        (Skerry Press, 2009)", "Ferry (Skerry Press, 2009)"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_chiron_misreads_is_reported_and_fixed(council, old, new, fixed, line_end):
    original = council.read(SEAT)
    council.write(SEAT, original.replace(old, new, 1).replace("\n", line_end))
    assert [(finding.rule, finding.code) for finding in council.findings()] == [("chiron/loader", "L2")]
    assert council.run("check", "--fix").status == 0
    assert council.read(SEAT) == original.replace(old, fixed, 1).replace("\n", line_end)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("    subject:", '    "subject":', "in quotes"),
        ("mode: corpus", "mode: &mode corpus", "an anchor"),
        (DOMAINS, "  domains:\n    -\n      ships\n", "its dash"),
        (SOURCES, "    sources: [Ferry's Rust, Winter, Timetable]\n", "only 1 item"),
    ],
)
def test_what_chiron_misreads_and_has_no_fix(council, old, new, says):
    [finding] = council.edit(SEAT, old, new).findings()
    assert (finding.rule, says in finding.message) == ("chiron/loader", True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  mode: corpus", "  # Cited.\n  mode: corpus"),
        ("Keeper of Margins", "Keeper of Margins  # for a takedown"),
        ("(Skerry Press, 2009)", "(Skerry Press, 2009) # out of print"),
        ("description: ", "description: >-\n  Plans reserves.\n  "),
        (SOURCES, "    sources: [Winter, Timetable, Ferry's Rust]\n"),
        (SOURCES, '    sources: ["Ferry\'s Rust", Winter, Timetable]\n'),
    ],
)
def test_what_chiron_loads(council, old, new):
    assert council.edit(SEAT, old, new).rules() == []


def test_no_fix_joins_an_item_that_is_only_indented_too_far(council):
    council.edit(SEAT, "      - Rust", "      - Spare\n        Ferry\n        - Rust")
    assert council.rules() == ["swallowed-line"]
    before = council.read(SEAT)
    assert council.check("--fix", "--ignore", "swallowed-line").rules == ["chiron/loader"]
    assert council.read(SEAT) == before


@pytest.mark.parametrize(
    ("path", "patterns", "is_private"),
    [
        (".gitignore", "*.log", False),
        (".gitignore", "log.md\n!skills/ingrid-solvang/log.md", False),
        (".gitignore", "log.md", True),
        ("skills/.gitignore", "/*/log.md", True),
        (".git/info/exclude", "log.md", True),
    ],
)
def test_the_log_must_be_ignored(council, path, patterns, is_private):
    council.write(".git/HEAD", "").write(LOG, "Should I sell the barge?").write(path, patterns)
    result = council.check()
    assert result.rules == ([] if is_private else ["chiron/private-log"])
    assert "barge" not in result.out


@pytest.mark.parametrize(
    ("folder", "is_installed"), [(".chiron/seats", True), (".claude/skills", True), ("vendor/skills", False)]
)
def test_a_counterpart_in_another_seats_folder_of_the_project(council, folder, is_installed):
    shutil.move(council.root / "skills/tobias-okonkwo", council.root / folder / "tobias-okonkwo")
    assert council.rules() == ([] if is_installed else ["chiron/counterpart"] * 2)
    assert council.rules(SEAT) == ([] if is_installed else ["chiron/counterpart"])


def test_no_fix_joins_lines_if_that_would_change_the_value(council):
    before = council.edit(SEAT, "Keeper of Margins", "Keeper\n\n    of Margins").read(SEAT)
    assert council.check("--fix").rules == ["chiron/loader"]
    assert council.read(SEAT) == before
