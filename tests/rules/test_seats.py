"""Chiron's rules, on the ways in which a seat is really written."""

import pytest
from workbench import DEBATES, SEAT, SKILL, marked, skill

VOICE = "Dry, patient and concrete."
FIFTH_PRIOR = "- A reserve without an owner is spent by spring (The Spare Ferry, ch. 7).\n"
DISCLAIMER = "> Independent study aid. Not affiliated with or endorsed by Ingrid Solvang."


@pytest.fixture
def council(project):
    return project.copy("council")


@pytest.mark.parametrize(
    ("prose", "marks"),
    [
        ("I always count, and I know why.", ["I always", "I know"]),
        ("So I\nbelieve it.", ["I\nbelieve"]),
        ("I *never* guess.", ["I *never"]),
        ("I, Ingrid, agree.", ["I, Ingrid"]),
        ('A 6" pipe, and I think a 9" one.', ["I think"]),
        ('An "open quote.\n\nI think so."', ["I think"]),
        ('"One" I want "two".', ["I want"]),
        ('She writes "I\nalways count".', []),
        ("She writes “I always count”.", []),
        ("\n\n> I always count,\nand I know why.\n\n", []),
        ("`I always` and\n\n```\nI never\n```\n", []),
        ("The AI thinks, the API says, I, Tobias, and Part II always do.", []),
    ],
)
def test_first_person(council, prose, marks):
    assert council.edit(SEAT, VOICE, prose).marks() == [("chiron/first-person", mark) for mark in marks]


@pytest.mark.parametrize(
    "heading",
    [
        "## priors",
        "## :compass: Priors",
        "## ![icon](a.png) Priors",
        "## **Priors** ##",
        "## 1. Priors",
        "## 🧭 Priors: what she assumes",
        "Priors\n---",
        "## [Priors](a.md)",
    ],
)
def test_a_heading_may_be_decorated(council, heading):
    assert council.edit(SEAT, "## Priors", heading).marks(ignore="broken-link") == []


@pytest.mark.parametrize(
    "heading", ["## Priorship", "## Her Priors", "### Priors", "```\n## Priors\n```", "> ## Priors"]
)
def test_what_is_not_the_heading(council, heading):
    assert council.edit(SEAT, "## Priors", heading).marks() == [("chiron/sections", "---")]


@pytest.mark.parametrize(
    ("fifth", "counts"),
    [
        ("\n1. Numbered.\n", True),
        ("\n### More\n\n* **Under** a sub-heading.\n", True),
        ("  - Nested.\n", False),
        ("\n```\n- In code.\n```\n", False),
        ("\n> - Quoted.\n", False),
        ("\n* * *\n", False),
        ("\n<!--\n- Commented out.\n-->\n", False),
    ],
)
def test_what_counts_as_an_entry(council, fifth, counts):
    assert council.edit(SEAT, FIFTH_PRIOR, fifth).marks() == ([] if counts else [("chiron/sections", "## Priors")])


@pytest.mark.parametrize(
    ("entry", "has_cue"),
    [
        ("Late → cut", True),
        ("Cut it,\n  UNLESS it pays", True),
        ("If late, cut", False),
        ("Cut [it](when.md) <!-- a note -->", False),
        ("Whenever tasks slip", False),
    ],
)
def test_a_heuristic_needs_a_cue(council, entry, has_cue):
    rules = council.edit(SEAT, "Never move the same inspection twice", entry).rules(ignore="broken-link")
    assert rules == ([] if has_cue else ["chiron/heuristic-shape"])


@pytest.mark.parametrize(
    ("subject", "display_name", "passes"),
    [
        ("Ingrid Solvang Jr. (engineer)", "Solvang", False),
        ("Ingrid Solvang", "solvang says", False),
        ("Ingrid Solvang", "The Solvang LENS", True),
        ("Ingrid Solvang", "Solvangism", True),
        ("Ingrid Lensky", "Lensky", False),
        ("Ingrid O’Dowd", "O'Dowd", False),
    ],
)
def test_a_display_name(council, subject, display_name, passes):
    council.edit(SEAT, "subject: Ingrid Solvang", f"subject: {subject}").edit(SEAT, "Solvang (corpus)", display_name)
    assert council.marks(select="L10") == ([] if passes else [("chiron/display-name", display_name)])


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("An **independent study aid**, not affiliated\nwith or endorsed by Ms SOLVANG.", True),
        ("Independent study aid on Solvang's work. Not affiliated with or endorsed by her.", True),
        ("Independent study aid. Not affiliated with or endorsed by her.\n\nSolvang ran ferries.", False),
        ("Independent study aid. Not affiliated with or endorsed by Solvangen.", False),
        (f"Independent study aid. Not affiliated with or endorsed by us.\n\n{DISCLAIMER}", True),
        ("Independent study aid.\n\nNot affiliated with or endorsed by Solvang.", False),
        (f"```\n{DISCLAIMER}\n```", False),
        (f"<!-- {DISCLAIMER} -->", False),
    ],
)
def test_a_disclaimer(council, text, passes):
    assert council.edit(SEAT, DISCLAIMER, text).rules() == ([] if passes else ["chiron/disclaimer"])


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("> *Independent study aid. Not affiliated with or endorsed by J. Hal O'Dowd.*", "by Ingrid Solvang.*\n"),
        ("", "aid based on published works. Not affiliated with or endorsed by Ingrid Solvang.\n"),
    ],
)
def test_the_fix_for_a_disclaimer_names_the_subject(council, text, fixed):
    council.edit(SEAT, DISCLAIMER, text).run("check", "--fix", "--unsafe-fixes")
    assert fixed in council.read(SEAT)
    assert council.read(SEAT).count("Independent") == 1
    assert council.rules() == []


def test_a_disclaimer_of_someone_else_is_marked(council):
    copied = "Independent study aid. Not affiliated with or endorsed by Hal Brunel, who never saw it."
    [finding] = council.edit(SEAT, DISCLAIMER, copied).findings()
    assert (marked(finding), finding.fixable) == (copied, False)
    assert finding.message == 'the disclaimer does not name "Solvang"'


def test_the_help_for_a_heuristic_says_that_if_needs_then(council):
    [finding] = council.edit(SEAT, "Never move the same inspection twice", "If late, cut").findings()
    assert '"if" needs its "then"' in finding.help


@pytest.mark.parametrize(
    ("counterpart", "other_side", "marks"),
    [
        ("night-porter", "night-porter", []),
        ("night-porter", "`Night-Porter`", []),
        ("night-porter", "tobias-okonkwo", ["Position (tobias-okonkwo)"]),
        ("external: Hal Brunel", "brunel", []),
        ("ingrid-solvang", "night-porter", ["ingrid-solvang"]),
    ],
)
@pytest.mark.parametrize("heading", ["## vs the porter", "## On night shifts", "On night shifts\n---"])
def test_the_sides_of_a_disagreement(council, heading, counterpart, other_side, marks):
    positions = f"**Position (ingrid-solvang):** Rest (ch. 1).\n\n**Position ({other_side}):** Work (ch. 2).\n"
    council.write(DEBATES, f"{heading}\n\ncounterpart: {counterpart}\ntopic: shifts\n\n{positions}")
    assert council.marks(SEAT) == [("chiron/disagreement", mark) for mark in marks]


def test_a_counterpart_that_is_not_installed_is_one_finding(council):
    assert council.edit(DEBATES, "counterpart: tobias-okonkwo", "counterpart: gone").rules() == ["chiron/counterpart"]


def test_every_section_of_the_disagreements_is_an_entry(council):
    council.write(DEBATES, council.read(DEBATES) + "\n## Night shifts\n\nTo come.\n")
    assert council.marks() == [("chiron/disagreement", "## Night shifts")]


def test_a_fictional_subject_needs_no_disclaimer(council):
    council.edit(SEAT, DISCLAIMER, "").edit(SEAT, "subject: Ingrid Solvang", "subject: Ingrid Solvang (fictional)")
    assert council.rules() == []


@pytest.mark.parametrize(
    "marker", ["x_chiron:", "X-Chiron:", "x-chrion:", "x-chiron: a: b", "seat:", "x-chiron:\nx-old:"]
)
def test_breaking_the_marker_never_makes_a_seat_pass(council, marker):
    [file] = council.edit(SEAT, "x-chiron:", marker).check(SEAT).json["files"]
    assert (file["format"], file["status"]) == ("chiron-seat", "fail")


@pytest.mark.parametrize(("count", "codes"), [(2, ["L4"]), (3, []), (50, []), (51, ["L2"])])
def test_the_number_of_sources(council, count, codes):
    text = council.read(SEAT)
    listed = text[text.index("    sources:") : text.index("\n---\n")]
    council.edit(SEAT, listed, f"    sources: [{', '.join(f'Lectures {number}' for number in range(count))}]")
    assert [finding.code for finding in council.findings()] == codes


def test_sources_left_blank_are_too_few(council):
    text = council.read(SEAT)
    council.edit(SEAT, text[text.index("    sources:") : text.index("\n---\n")], "    sources:")
    assert [finding.code for finding in council.findings()] == ["L4"]


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("##Voice", "with a space"),
        ("**Voice**", "not a heading"),
        ("## Her Voice", "change"),
        ("```\n## Voice", "close"),
    ],
)
def test_a_section_that_seems_to_be_there_is_explained(council, written, says):
    [finding] = council.edit(SEAT, "## Voice", written).findings(select="L5")
    assert says in finding.help


@pytest.mark.parametrize(
    "line",
    ["[tobias-okonkwo](../tobias-okonkwo)", "tobias-okonkwo<br>", "tobias-okonkwo\n<!--\ncounterpart: gone\n-->"],
)
def test_markup_is_no_part_of_a_counterpart(council, line):
    assert council.edit(DEBATES, "counterpart: tobias-okonkwo", f"counterpart: {line}").rules() == []


def test_a_rule_right_under_a_paragraph_does_not_end_a_disagreement(council):
    assert council.write(DEBATES, council.read(DEBATES).rstrip() + "\n---\n").rules() == []


def test_a_marker_under_metadata_is_a_broken_one(project):
    project.write(SKILL, skill("metadata:\n  x-chiron: {mode: persona}\n"))
    [file] = project.check().json["files"]
    assert (file["format"], file["status"]) == ("chiron-seat", "fail")


def test_a_counterpart_may_be_in_a_configured_folder(council):
    (council.root / "skills/tobias-okonkwo").rename(council.root / "tobias-okonkwo")
    assert council.marks(SEAT) == [("chiron/counterpart", "tobias-okonkwo")]
    assert council.write("advisorlint.toml", 'peers.chiron-seat = ["."]').check(SEAT).rules == []


def test_a_misspelt_counterpart_gets_a_suggestion(council):
    [finding] = council.edit(DEBATES, "counterpart: tobias-okonkwo", "**Counterpart:** `tobias-okonkow`").findings()
    assert finding.path == DEBATES
    assert finding.help.startswith('did you mean "tobias-okonkwo"?')


@pytest.mark.parametrize(
    ("arguments", "configuration"),
    [
        (["--ignore", "L1"], ""),
        (["--select", "L7"], ""),
        (["--as", "agent-skill"], ""),
        (["--schema-only"], ""),
        ([], 'ignore = ["chiron"]'),
        ([], 'severity = {L1 = "info"}'),
        ([], 'exclude = ["skills/"]'),
        ([], '[[overrides]]\npaths = ["SKILL.md"]\nformat = "agent-skill"'),
        (["--baseline", "accepted.json"], ""),
    ],
)
def test_nothing_suppresses_l1(council, arguments, configuration):
    council.edit(SEAT, "mode: corpus", "mode: persona  # advisorlint: ignore[L1]")
    council.run("check", "--write-baseline", "accepted.json")
    result = council.write("advisorlint.toml", configuration).check(*arguments)
    assert (result.status, result.rules.count("chiron/living-persona")) == (2, 1)
