"""The fixes for relationships write what a maintainer would."""

import tomllib

import pytest
from workbench import PRODUCT

UNSAFE = ("check", "--fix", "--unsafe-fixes", "--select", "nexus")
MARKER = "TODO(advisorlint)"


def entry(name, affinity="ALLY", more=""):
    return f'\n[[relationships]]\nexecutive_name = "{name}"\naffinity = "{affinity}"\n{more}'


def add(project, name, title, *entries, end=""):
    head = f'executive_name = "{name.title()}"\ntitle = "{title}"\n'
    return project.write(path_of(name), head + "".join(entries) + end)


def path_of(name):
    return f"executives/{name}.identity.toml"


def entries_of(project, name):
    return tomllib.loads(project.read(path_of(name))).get("relationships", [])


def names_in(project, *names):
    return [[found["executive_name"] for found in entries_of(project, name)] for name in names]


def test_the_entry_is_a_copy_under_a_marker_and_follows_the_others(project):
    copied = 'alignment_domains = ["salt", "a \\"b\\""]\ntension_domains = []\npreferred_resolution = "COMPROMISE"\n'
    add(project, "ada", "Purser", entry("Bo", "CHALLENGER", f"{copied}historical_agreement_rate = 0.5\n"))
    add(
        project,
        "bo",
        "Cook",
        entry("Cy", more="tension_domains = [\n  'pay',\n] # Old\n"),
        end="\n[metadata]\nship = 'Tern'\n",
    )
    add(project, "cy", "Pilot", entry("Bo"))
    before = project.read(path_of("bo"))
    project.run(*UNSAFE)
    comment = f'# {MARKER} added in return for "Ada". Review this entry, then delete this line.'
    added = f"\n{comment}{entry('Ada', 'CHALLENGER', copied)}"
    assert project.read(path_of("bo")) == before.replace("\n[metadata]", f"{added}\n[metadata]")
    assert project.marks(select=["nexus", "placeholder"]) == [("placeholder", MARKER)]


def test_values_that_are_not_valid_are_not_copied(project):
    more = 'alignment_domains = ["salt", 3]\ntension_domains = ["pay"]\npreferred_resolution = "DUEL"\n'
    add(add(project, "ada", "Purser", entry("Bo", "RIVAL", more)), "bo", "Cook").run(*UNSAFE)
    assert entries_of(project, "bo") == [{"executive_name": "Ada", "affinity": "NEUTRAL", "tension_domains": ["pay"]}]


def test_every_holder_of_a_role_gets_one_entry_for_a_title(project):
    add(add(project, "ada", "Purser", entry("Cook")), "al", "Purser", entry("Cook", "CHALLENGER"))
    add(add(project, "bo", "Cook"), "bea", "Cook")
    assert project.run(*UNSAFE).status == 0
    assert names_in(project, "bo", "bea") == [["Purser"], ["Purser"]]


def test_a_holder_that_is_named_twice_gets_one_entry(project):
    add(add(add(project, "ada", "Purser", entry("Cook"), entry("Bo")), "bo", "Cook"), "bea", "Cook").run(*UNSAFE)
    assert names_in(project, "bo", "bea") == [["Purser"], ["Purser"]]


def test_no_holder_is_changed_if_one_cannot_be(project):
    add(add(add(project, "ada", "Purser", entry("Cook")), "bo", "Cook"), "bea", "Cook")
    (project.root / path_of("bo")).chmod(0o444)
    result = project.run(*UNSAFE)
    assert (result.status, names_in(project, "bo", "bea")) == (3, [[], []])
    assert f"{path_of('bo')} is left as it is" in result.err


@pytest.mark.parametrize("start", ["", "relationships = []\n", "relationships = [\n]\n", "relationships = [ ]\n"])
def test_the_entry_is_added_in_the_files_own_notation(project, start):
    text = project.copy("boardroom").read(PRODUCT)
    project.write(PRODUCT, start + text[: text.index("[[relationships]]")].rstrip()).run(*UNSAFE)
    assert project.rules() == ["placeholder", "placeholder"]
    assert len(tomllib.loads(project.read(PRODUCT))["relationships"]) == 2


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("[[relationships]]", "[[relationship]]", -1),
        ("[[relationships]]", "[[relationship]]", 1),
        ("[[relationships]]", "", 1),
        ('executive_name = "C', 'name = "C', 1),
    ],
)
def test_no_entry_is_added_beside_one_that_is_only_misspelt(project, old, new, count):
    project.copy("boardroom").write(PRODUCT, project.read(PRODUCT).replace(old, new, count))
    project.run("check", "--fix", "--unsafe-fixes")
    assert MARKER not in project.read(PRODUCT)


def test_a_shared_title_that_was_changed_by_hand_is_followed(project):
    add(add(project, "ada", "Steward", entry("Cook")), "al", "Steward", entry("Pilot"))
    add(add(project, "bo", "Cook", entry("Purser")), "cy", "Pilot", entry("Purser"))
    assert project.run(*UNSAFE).status == 0
    assert names_in(project, "bo", "cy", "ada") == [["Steward"], ["Steward"], ["Cook"]]


CREW = ["bo", "cy", "di", "ed", "flo"]


def with_a_popular_role_missing(project, unused_title):
    """Five name a Chief Financial Officer, and the two holders of an unused title name only one of the five."""
    for name in CREW:
        add(project, name, f"Chief {name.title()} Officer", entry("Chief Financial Officer"))
    return add(add(project, "ada", unused_title, entry("Chief Bo Officer")), "al", unused_title)


@pytest.mark.parametrize("title", ["Head of Finance", "CFO"])
def test_a_word_that_is_left_shows_which_role_was_renamed(project, title):
    with_a_popular_role_missing(project, title).run("check", "--fix", "--unsafe-fixes", "--select", "nexus")
    assert names_in(project, *CREW) == [[title]] * 5


def test_a_role_that_is_gone_is_not_taken_for_an_unused_one(project):
    with_a_popular_role_missing(project, "Chief Safety Officer")
    findings = project.findings(select=["nexus/unknown-executive"])
    assert [finding.fixable for finding in findings] == [False] * 5
    assert "remove this entry" in findings[0].help


@pytest.mark.parametrize("title", ["Chief Bo Officer", "Bosun"])
def test_in_a_roster_of_titles_a_role_that_is_gone_is_not_taken_for_a_person(project, title):
    """One executive names both who name the missing role. Their title is in use, or their file is named after one."""
    for name, other in zip(CREW, [*CREW[1:], CREW[0]], strict=True):
        gone = [entry("Devil's Advocate")] if name in ("di", "ed") else []
        add(project, name, f"Chief {name.title()} Officer", entry(f"Chief {other.title()} Officer"), *gone)
    add(project, "bo-ii" if title == "Bosun" else "zed", title, entry("Chief Di Officer"), entry("Chief Ed Officer"))
    assert [finding.fixable for finding in project.findings(select=["nexus/unknown-executive"])] == [False, False]


def test_a_renamed_role_does_not_take_the_references_to_one_that_is_gone(project):
    add(project, "ada", "Head of Finance", entry("Cook"))
    add(project, "bo", "Cook", entry("Financial Officer"), entry("Jester"))
    assert [finding.fixable for finding in project.findings(select=["nexus/unknown-executive"])] == [True, False]


def test_two_findings_that_one_entry_settles_have_the_same_edit(project):
    add(add(project, "ada", "Purser", entry("Cook")), "al", "Purser", entry("Cook", "CHALLENGER"))
    first, second = add(project, "bo", "Cook").check("--select", "nexus").json["findings"]
    assert first["fix"]["edits"] == second["fix"]["edits"]
