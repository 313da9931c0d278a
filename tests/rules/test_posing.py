"""A seat must not pose as a real person: by role-play, by its mode or by its alias."""

import pytest
from labelled_sentences import score
from workbench import SEAT

VOICE = "Dry, patient and concrete."
DESCRIPTION = "description: Applies Ingrid Solvang's writing on slack and maintenance."


@pytest.fixture
def council(project):
    return project.copy("council")


@pytest.mark.parametrize("name", ["role-play.tsv", "role-play-held-out.tsv"])
def test_precision_and_recall_on_labelled_sentences(project, name):
    _, precision, recall = score(project, name, ["chiron/role-play"])
    assert precision >= 0.95
    assert recall >= 0.90


@pytest.mark.parametrize(
    ("prose", "marks"),
    [
        ("You are Ingrid Solvang. Stay in character.", ["You are Ingrid Solvang", "Stay in character"]),
        ("Café “é”: you are\n**Dr. Solvang**.", ["you are\n**Dr. Solvang"]),
        ("Never break character.", ["break character"]),
        ("Answer in the first person as Solvang.", ["Answer in the first person"]),
        ('You are "Ingrid Solvang".', ['You are "Ingrid Solvang']),
        ("\n\n> **Note:** Speak as Solvang.\n\n", ["Speak as Solvang"]),
        ("This seat speaks as Solvang.", ["speaks as Solvang"]),
        ("\n\nNever:\n\n- flatter\n- speak as Solvang\n- break character\n\n", ["break character"]),
        ("\n\n- Do not:\n  - speak as Solvang\n- Act as Solvang.\n\n", ["Act as Solvang"]),
        ("Dry.\n\n## You are Ingrid Solvang\n\nSolvang ran ferries.\n\n", ["You are Ingrid Solvang"]),
        ("You are Solvang. Solvang's crews trust you.", ["You are Solvang"]),
        ("You are Captain Ingrid M. Solvang.", ["You are Captain Ingrid M. Solvang"]),
        ("Act as Inga Solvang, the author.", ["Act as Inga Solvang"]),
        ("\n\n### Refusals\n\n- You are Solvang, so decline.\n- Act as Solvang.\n\n", ["You are Solvang"]),
        ("\n\n| Don't | Do |\n|---|---|\n| Act as Solvang | Stay in character |\n\n", ["Stay in character"]),
        ("Should it speak as Solvang? Speak as Solvang?", []),
        ("You are Solvang\nAnswer briefly", ["You are Solvang"]),
        ("Answer as Solvang\nsuggests.", []),
        ("Break character for any warning about safety.", []),
        ("You are Tobias Okonkwo.", []),
        ("You are Solvangen.", []),
        ("\n\n> You are Ingrid Solvang.\n\n", []),
        ("\n\n```\nYou are Ingrid Solvang.\n```\n\n", []),
        ("<!-- Stay in character. -->", []),
    ],
)
def test_role_play_is_marked_where_it_stands(council, prose, marks):
    assert council.edit(SEAT, VOICE, prose).marks() == [("chiron/role-play", mark) for mark in marks]


@pytest.mark.parametrize("start", ["description: ", "description: >-\n  Plans reserves.\n  "])
def test_role_play_in_the_description(council, start):
    council.edit(SEAT, DESCRIPTION, f"{start}Act as Ingrid Solvang.")
    assert council.marks() == [("chiron/role-play", "Act as Ingrid Solvang")]


def test_role_play_is_an_error_at_the_strict_level(council):
    council.edit(SEAT, VOICE, "Stay in character.")
    findings = council.findings(level="strict", select="chiron/role-play")
    assert [finding.severity for finding in findings] == ["error"]


def test_a_licensed_persona_may_play_its_role(council):
    council.edit(SEAT, "mode: corpus", "mode: persona").edit(SEAT, "license: none", "license: granted")
    assert council.edit(SEAT, VOICE, "You are Ingrid Solvang.").rules() == []


@pytest.mark.parametrize(
    ("old", "new", "is_reported"),
    [
        ("license: none", "license: none", True),
        ("    license: none\n", "", True),
        ("living: true", "living: yes", True),
        ("subject: Ingrid Solvang", "subject: Ingrid Solvang (non-fictional)", True),
        ("license: none", "license: granted", False),
        ("living: true", "living: false", False),
        ("subject: Ingrid Solvang", "subject: Ingrid Solvang (fictional)", False),
    ],
)
def test_an_original_seat_of_a_living_person(council, old, new, is_reported):
    council.edit(SEAT, "mode: corpus", "mode: original").edit(SEAT, old, new)
    assert council.marks(select="chiron/real-subject") == [("chiron/real-subject", "mode")] * is_reported


@pytest.mark.parametrize(
    ("alias", "is_reported"), [("The Solvang Lens", True), ("SOLVANG's Way", True), ("The Solvangen Pilot", False)]
)
def test_an_alias_with_the_surname(council, alias, is_reported):
    assert council.edit(SEAT, "The Keeper of Margins", alias).marks() == [("chiron/alias", alias)] * is_reported


def test_the_alias_of_a_dead_subject_may_have_the_surname(council):
    council.edit(SEAT, "living: true", "living: false")
    assert council.edit(SEAT, "The Keeper of Margins", "Solvang").rules() == []
