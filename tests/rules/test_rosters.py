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


@pytest.mark.parametrize("options", [{"select": ["nexus", "unchecked"]}, {"ignore": ["schema", "syntax"]}])
@pytest.mark.parametrize("content", ["", "# To be written.\n"])
def test_a_stub_whose_errors_are_turned_off_does_not_mute_the_roster(dangling, content, options):
    assert dangling.write(DRAFT, content).rules(**options) == ["unchecked"]


@pytest.mark.parametrize("content", ["", 'title = "Harbour Master'])
def test_a_broken_file_in_the_baseline_does_not_mute_the_roster(board, content):
    board.write(DRAFT, content).check("--write-baseline", "baseline.json")
    board.write(FINANCE, board.read(FINANCE) + NOBODY)
    assert board.check("--baseline", "baseline.json").rules == ["unchecked"]


def test_a_baseline_accepts_only_the_references_that_were_held_back_when_it_was_written(dangling):
    assert dangling.write(DRAFT, "").check("--write-baseline", "baseline.json").status == 0
    result = dangling.run("check", "--baseline", "baseline.json")
    assert (result.status, "no longer" in result.out) == (0, False)

    dangling.write(FINANCE, dangling.read(FINANCE) + NOBODY.replace("Harbour Master", "Lock Keeper"))
    assert dangling.check("--baseline", "baseline.json").rules == ["unchecked"]


def test_an_excluded_file_holds_nothing_back(dangling):
    dangling.write(DRAFT, 'title = "Harbour Master').write("advisorlint.toml", EXCLUDE_DRAFTS)
    assert dangling.check().rules == [UNKNOWN]


@pytest.mark.parametrize(("path", "text"), [("advisorlint.toml", EXCLUDE_DRAFTS), (".gitignore", "drafts/")])
def test_a_skipped_backup_does_not_refer_back_in_place_of_its_original(board, path, text):
    original = board.write(path, text).read(PRODUCT)
    board.write(DRAFT, original).write(PRODUCT, original.partition("[[relationships]]")[0])
    assert board.check(FINANCE).rules == [ONE_WAY]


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


@pytest.mark.parametrize("repository", [[], [".git/HEAD"]])
@pytest.mark.parametrize("rule", ["drafts/", "intern.*"])
def test_a_file_that_git_ignores_is_no_duplicate_and_holds_nothing_back(dangling, repository, rule):
    for path in repository:
        dangling.write(path, "")
    dangling.write(".gitignore", rule)
    for text in (dangling.read(PRODUCT), 'title = "Harbour Master', ""):
        dangling.write(DRAFT, text)
        assert (dangling.rules(), dangling.rules(FINANCE, PRODUCT)) == ([UNKNOWN], [UNKNOWN])


@pytest.mark.parametrize("rule", ["executives/", "*.toml"])
def test_the_files_of_a_roster_that_git_ignores_as_a_whole_are_still_compared(board, rule):
    board.write(".git/HEAD", "").write(".gitignore", rule).write(DRAFT, board.read(PRODUCT))
    assert board.rules(PRODUCT) == ["nexus/duplicate-name"]


@pytest.mark.parametrize(("path", "text"), [(".gitignore", "*.old.md"), ("advisorlint.toml", 'exclude = ["*.old.md"]')])
def test_a_skipped_companion_has_findings_only_when_it_is_named(project, path, text):
    backup = "skills/ingrid-solvang/references/quotes.old.md"
    project.copy("council").write(backup, "TODO(advisorlint)\n").write(path, text)
    assert (project.check().rules, project.check(backup).rules) == ([], ["placeholder"])


@pytest.mark.parametrize("text", ["", "\n", "# To be written.\n"])
@pytest.mark.parametrize("path", [PRODUCT, FINANCE])
def test_an_empty_identity_is_the_only_one_with_findings(board, path, text):
    assert {finding.path for finding in board.write(path, text).findings()} == {path}
    assert board.rules(select="nexus") == []


def test_an_empty_identity_does_not_hide_a_typo_and_is_named_when_it_is_not_in_the_run(dangling):
    dangling.write(DRAFT, "").edit(FINANCE, "Ravi Thistlewood", "Ravi Thistlewod")
    assert dangling.rules(FINANCE) == [UNKNOWN, "unchecked"]


@pytest.mark.parametrize(
    ("fixture", "path"),
    [("almanac", "knowledge/entities/people/mateo-brisendine.md"), ("council", "skills/tobias-okonkwo/SKILL.md")],
)
@pytest.mark.parametrize("text", ["", "---\n---\n"])
def test_an_empty_markdown_file_is_the_only_one_with_findings(project, fixture, path, text):
    assert [(finding.path, finding.rule) for finding in project.copy(fixture).write(path, text).findings()] == [
        (path, "syntax")
    ]
