"""How `select`, `ignore` and `severity` combine across the configuration, its overrides and the flags."""

import pytest
from workbench import SEAT, SKILL, skill

CONFIGURATION = "advisorlint.toml"
OVERRIDE = '[[overrides]]\npaths = ["beds/"]\n'
UNKNOWN_KEY = "unknown-key"
PLACEHOLDER = "placeholder"


@pytest.fixture
def two_warnings(project):
    return project.write(SKILL, skill("licence: MIT\n", body="TODO(advisorlint)\n"))


@pytest.fixture
def seat_without_evals(project):
    """This breaks only chiron/evals (L11), which is off at the standard level."""
    project.copy("council")
    (project.root / SEAT).with_name("evals.md").unlink()
    return project


def severities(result):
    return [(finding["rule"], finding["severity"]) for finding in result.json["findings"]]


@pytest.mark.parametrize(
    ("configuration", "flags"),
    [
        ('ignore = ["unknown-key"]', ["--select", UNKNOWN_KEY]),
        (f'ignore = ["unknown-key"]\n{OVERRIDE}select = ["unknown-key"]', []),
        (f'{OVERRIDE}ignore = ["unknown-key"]', ["--select", UNKNOWN_KEY]),
        (f'{OVERRIDE}ignore = ["unknown-key"]\n{OVERRIDE}select = ["unknown-key"]', []),
    ],
    ids=["file, flag", "file, override", "override, flag", "override, override"],
)
def test_a_later_select_drops_the_earlier_ignores(two_warnings, configuration, flags):
    assert two_warnings.write(CONFIGURATION, configuration).check(*flags).rules == [UNKNOWN_KEY]


def test_a_later_select_replaces_the_earlier_one(two_warnings):
    two_warnings.write(CONFIGURATION, 'select = ["placeholder"]')
    assert two_warnings.check("--select", UNKNOWN_KEY).rules == [UNKNOWN_KEY]


def test_an_ignore_beside_a_select_still_applies(two_warnings):
    assert two_warnings.check("--select", "unknown-key,placeholder", "--ignore", UNKNOWN_KEY).rules == [PLACEHOLDER]


@pytest.mark.parametrize(
    ("configuration", "flags"),
    [
        ('ignore = ["unknown-key"]', ["--ignore", PLACEHOLDER]),
        (f'ignore = ["unknown-key"]\n{OVERRIDE}ignore = ["placeholder"]', []),
        ('select = ["placeholder"]', ["--ignore", PLACEHOLDER]),
    ],
)
def test_a_later_ignore_keeps_the_earlier_options(two_warnings, configuration, flags):
    assert two_warnings.write(CONFIGURATION, configuration).check(*flags).rules == []


@pytest.mark.parametrize("selector", ["chiron/evals", "L11", "l11"])
def test_selecting_a_rule_by_id_or_code_turns_it_on_with_its_strict_severity(seat_without_evals, selector):
    result = seat_without_evals.check("--select", selector)
    assert (result.status, severities(result)) == (2, [("chiron/evals", "error")])


def test_the_configuration_and_the_api_turn_a_rule_on_too(seat_without_evals):
    assert seat_without_evals.rules(select=["chiron/evals"]) == ["chiron/evals"]
    assert seat_without_evals.write(CONFIGURATION, 'select = ["chiron/evals"]').check().rules == ["chiron/evals"]


def test_selecting_a_prefix_turns_nothing_on(seat_without_evals):
    result = seat_without_evals.check("--select", "chiron")
    assert (result.status, result.rules) == (0, [])


def test_an_override_changes_only_the_severities_that_it_names_and_only_for_its_paths(two_warnings):
    two_warnings.write("other/SKILL.md", skill("licence: MIT\n").replace("name: beds", "name: other"))
    for_all_files = 'severity = {unknown-key = "error", placeholder = "error"}\n'
    two_warnings.write(CONFIGURATION, for_all_files + OVERRIDE + 'severity = {unknown-key = "info"}')
    assert severities(two_warnings.check()) == [(UNKNOWN_KEY, "info"), (PLACEHOLDER, "error"), (UNKNOWN_KEY, "error")]
