"""A folder dropped into fixtures/ is a test."""

import pytest
from workbench import INVALID, VALID, marked

from advisorlint.formats.catalogue import bundled

every_invalid = pytest.mark.parametrize("fixture", INVALID, ids=lambda path: path.name)


def stated(findings):
    return "".join(
        f"{one.path}:{one.line}:{one.column}-{one.end_line}:{one.end_column} "
        f"{one.severity}[{one.rule}] {marked(one)!r}\n"
        f"    {one.message}\n    {one.help}\n"
        for one in findings
    )


def test_the_valid_fixtures_pass_and_cover_every_format(project):
    result = project.check(str(VALID))
    assert (result.status, result.rules) == (0, [])
    assert sorted({file["format"] for file in result.json["files"]}) == bundled().names


def test_the_valid_fixtures_get_only_advice_at_the_strict_level(project):
    assert {finding.severity for finding in project.findings(VALID, level="strict")} == {"info"}


@every_invalid
def test_an_invalid_fixture_gives_exactly_what_it_states(project, fixture):
    assert stated(project.copy(fixture).findings()) == project.read("expected.txt")
    assert all(finding.help for finding in project.findings(level="strict") if finding.severity != "info")


@every_invalid
@pytest.mark.parametrize(
    "resave",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(lambda text: text.replace("\n", "\r\n", 4), id="mixed"),
        pytest.param(lambda text: "\ufeff" + text.removeprefix("\ufeff"), id="byte-order mark"),
        pytest.param(lambda text: text.removesuffix("\n"), id="no final newline"),
    ],
)
def test_how_a_file_is_saved_changes_no_finding(project, fixture, resave):
    before = stated(project.copy(fixture).findings(ignore="bom"))
    for path in project.contents():
        project.write(path, resave(project.read(path)))
    assert stated(project.findings(ignore="bom")) == before


@every_invalid
def test_a_file_checked_alone_has_the_findings_that_it_has_in_a_walk(project, fixture):
    report = project.copy(fixture).check().json
    alone = [finding for file in report["files"] for finding in project.check(file["path"]).json["findings"]]
    assert sorted(alone, key=lambda one: one["path"]) == report["findings"]
