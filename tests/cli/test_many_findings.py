"""A report lists at most 1,000 findings for one file, and the rest still count."""

import pytest
from workbench import FINANCE, SKILL, VALID, skill

NOTE = f"{FINANCE} has 6 more findings; only 1,000 in one file are listed."


def with_unknown_keys(count):
    keys = "".join(f"unheard{number} = 1\n" for number in range(count))
    return keys + (VALID / "boardroom" / FINANCE).read_text(encoding="utf-8").replace("verbosity = ", "verbosity = 1")


@pytest.fixture
def crowded(project):
    """One file has 1,005 warnings and then an error. Another has one warning."""
    return project.copy("boardroom").write(FINANCE, with_unknown_keys(1005)).write(SKILL, skill("licence: MIT\n"))


def test_the_most_severe_are_listed_and_all_are_counted(crowded):
    result = crowded.check()
    assert result.rules == ["unknown-key"] * (1 + 999) + ["schema"]
    assert [result.json["summary"][key] for key in ("errors", "warnings", "omitted")] == [1, 1006, 6]
    assert (result.status, result.err) == (2, NOTE + "\n")
    assert len(crowded.findings()) == 1007


def test_exactly_the_most_needs_no_note(crowded):
    result = crowded.write(FINANCE, with_unknown_keys(999)).check()
    assert (len(result.rules), "omitted" in result.json["summary"], result.err) == (1001, False, "")


@pytest.mark.parametrize(
    ("format", "mark"),
    [("text", "-->"), ("concise", "]: "), ("github", " file="), ("sarif", "ruleIndex"), ("junit", "<failure")],
)
def test_every_format_says_how_many_more_there_are(crowded, format, mark):
    result = crowded.run("check", "--format", format)
    assert result.out.count(mark) == 1001
    assert NOTE in (result.out if format in ("text", "concise") else result.err)


def test_a_baseline_accepts_them_all_and_a_new_one_after_them_is_listed(crowded):
    written = crowded.check("--write-baseline", "accepted.json")
    assert (written.rules, "omitted" in written.json["summary"]) == ([], False)
    assert crowded.check("--baseline", "accepted.json").status == 0
    result = crowded.write(FINANCE, with_unknown_keys(1006)).check("--baseline", "accepted.json")
    assert (result.status, [finding["pointer"] for finding in result.json["findings"]]) == (1, ["/unheard1005"])


def test_load_lists_as_many(crowded):
    result = crowded.run("load", ".")
    assert (result.status, result.err.count("-->"), NOTE in result.err) == (2, 1001, True)
