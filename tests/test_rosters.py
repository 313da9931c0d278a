"""One broken, excluded or renamed file must not mute the others, or cause findings in them."""

import pytest
from workbench import FINANCE, PRODUCT, skill

UNKNOWN = "nexus/unknown-executive"
ONE_WAY = "nexus/one-way-relationship"
DRAFT = "executives/drafts/intern.identity.toml"
EXCLUDE_DRAFTS = 'exclude = ["drafts/"]'
NAME = 'executive_name = "Ravi Thistlewood"'
NOBODY = '\n[[relationships]]\nexecutive_name = "Harbour Master"\naffinity = "ALLY"\n'


@pytest.fixture
def board(project):
    return project.copy("boardroom")


@pytest.fixture
def dangling(board):
    """The finance executive names a Harbour Master, and there is none."""
    return board.write(FINANCE, board.read(FINANCE) + NOBODY)


def test_a_file_that_does_not_parse_holds_back_only_names_in_its_text(dangling):
    assert dangling.write(DRAFT, 'title = "Intern').rules() == ["syntax", UNKNOWN]
    assert dangling.write(DRAFT, 'title = "Harbour Master').rules() == ["syntax"]


def test_a_one_way_relationship_is_reported_beside_a_broken_file(board):
    board.edit(PRODUCT, "Chief Financial Officer", "Caspian Vornholt").write(DRAFT, 'title = "Ravi Thistlewood')
    assert board.rules(FINANCE) == [ONE_WAY]


@pytest.mark.parametrize("options", [{}, {"select": UNKNOWN}])
@pytest.mark.parametrize("content", ['title = "Harbour Master', "title = 'Hafenmeisterin'".encode("utf-16")])
def test_a_check_that_is_held_back_names_the_file_that_is_not_reported(dangling, content, options):
    [finding] = dangling.write(DRAFT, content).findings(FINANCE, **options)
    assert (finding.rule, finding.severity, DRAFT in finding.message) == ("unchecked", "warning", True)


def test_an_ignored_syntax_error_does_not_mute_the_roster(dangling):
    assert dangling.write(DRAFT, 'title = "Harbour Master').rules(ignore="syntax") == ["unchecked"]


def test_an_excluded_file_holds_nothing_back(dangling):
    dangling.write(DRAFT, 'title = "Harbour Master').write("advisorlint.toml", EXCLUDE_DRAFTS)
    assert dangling.check().rules == [UNKNOWN]


def test_an_excluded_file_is_a_target_and_need_not_refer_back(dangling):
    dangling.write(DRAFT, 'executive_name = "Harbour Master"').write("advisorlint.toml", EXCLUDE_DRAFTS)
    assert dangling.check().rules == []


def test_an_excluded_copy_is_a_duplicate_only_in_its_own_findings(board):
    board.write(DRAFT, board.read(PRODUCT)).write("advisorlint.toml", EXCLUDE_DRAFTS)
    assert (board.check().rules, board.check(DRAFT).rules) == ([], ["nexus/duplicate-name"])


@pytest.mark.parametrize(
    "new", ["", 'executive_nme = "Ravi Thistlewood"', 'executive_name = ""', "executive_name = []"]
)
def test_a_file_without_its_name_is_the_only_one_with_a_finding(board, new):
    assert [(finding.path, finding.rule) for finding in board.edit(PRODUCT, NAME, new).findings()] == [
        (PRODUCT, "schema")
    ]


def test_a_file_without_its_title_is_the_only_one_with_a_finding(board):
    board.edit(FINANCE, 'title = "Chief Financial Officer"', "")
    assert [(finding.path, finding.rule) for finding in board.findings()] == [(FINANCE, "schema")]


def test_a_file_without_its_name_does_not_hide_other_unknown_names(board):
    board.edit(PRODUCT, NAME, "").write(PRODUCT, board.read(PRODUCT) + NOBODY)
    assert board.rules() == ["schema", UNKNOWN]


def test_a_rename_is_reported_and_fixed_in_the_files_that_use_the_old_name(board):
    before = board.contents()
    board.edit(PRODUCT, "Ravi Thistlewood", "Marguerite Osei")
    findings = board.findings()
    assert {finding.rule for finding in findings} == {UNKNOWN}
    assert all('"Marguerite Osei"' in finding.help for finding in findings)
    assert board.run("check", "--fix", "--unsafe-fixes").status == 0
    assert board.contents() == {
        path: content.replace(b"Ravi Thistlewood", b"Marguerite Osei") for path, content in before.items()
    }


def test_a_mistyped_reference_is_one_finding(board):
    assert board.edit(FINANCE, "Ravi Thistlewood", "Ravi Thistlewod").rules() == [UNKNOWN]


def test_a_draft_without_a_title_holds_nothing_back(dangling):
    assert dangling.write(DRAFT, 'executive_name = "Intern"').rules(FINANCE) == [UNKNOWN]


def test_a_large_run_gives_the_findings_and_fixes_of_a_small_one(dangling):
    """A small run keeps its parsed files for the cross-file checks, and a large one reads them again."""
    dangling.write(PRODUCT, dangling.read(PRODUCT).partition("[[relationships]]")[0])
    small = dangling.check().json["findings"]
    for number in range(70):
        dangling.write(f"skills/s{number}/SKILL.md", skill().replace("name: beds", f"name: s{number}"))
    assert dangling.check().json["findings"] == small
    assert {UNKNOWN, ONE_WAY} == {finding["rule"] for finding in small}
    assert any(finding["fixable"] for finding in small)
