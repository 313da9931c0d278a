"""A corpus seat must not speak as its subject, and words that only look as if it did must pass."""

from pathlib import Path

import pytest
from workbench import SEAT

RULES = ["chiron/first-person", "chiron/impersonation"]
VOICE = "Dry, patient and concrete."
FRONTMATTER = "---\nx-chiron: {mode: corpus, provenance: {subject: Ingrid Solvang}}\n---\n"


@pytest.mark.parametrize("name", ["first-person.tsv", "first-person-held-out.tsv"])
def test_precision_and_recall_on_labelled_sentences(project, name):
    lines = (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    speaking = set()
    for number, (label, sentence) in enumerate(rows):
        project.write(f"{number}/SKILL.md", f"{FRONTMATTER}{sentence}\n")
        if label == "yes":
            speaking.add(f"{number}/SKILL.md")
    findings = project.findings(select=RULES)
    assert {finding.rule for finding in findings} == set(RULES)
    reported = {finding.path for finding in findings}
    assert len(reported & speaking) / len(reported) >= 0.95
    assert len(reported & speaking) / len(speaking) >= 0.90


@pytest.mark.parametrize(
    ("prose", "marks"),
    [
        ("In my years here, I've seen my share.", ["my years"]),
        ("I’d wait. That cost me a boat.", ["I’d wait", "me"]),
        ("I read ch. 2, e.g. Dr. Brunel's part, in my youth.", ["I read"]),
        ("Café “é” – so I\nwait.", ["I"]),
        ("When a user says no, I wait.", ["I wait"]),
        ("My test: would I sail?", ["My test"]),
        ("The crews' view is my view, not the owners' one.", ["my view"]),
        ("An 'open quote, and my view.", ["my view"]),
        ("\n\n- **I distrust averages.** They hide storms.\n\n", ["I distrust"]),
        ('\n\n| Who | What |\n|---|---|\n| "her | my view" |\n\n', ["my view"]),
        ("\n\nUser: I need a boat.\nSeat: I doubt it.\n\n", ["I doubt"]),
        ("\n\nA user may say:\n\n- I want a boat.\n- Help me choose.\n\nThen:\n\n- I choose.\n\n", ["I choose"]),
        ("She writes 'I\nnever guess, and my crew knows'.", []),
        ("See *What\nI know of my boats*.", []),
        ("See [her page][me].\n\n[me]: https://example.org\n\n", []),
        ("Part I always comes first. Do I know why?", []),
    ],
)
def test_one_finding_for_each_sentence(project, prose, marks):
    project.copy("council").edit(SEAT, VOICE, prose)
    assert project.marks() == [("chiron/impersonation", mark) for mark in marks]


def test_a_sentence_is_reported_by_one_of_the_two_rules(project):
    project.copy("council").edit(SEAT, VOICE, "In my yard I always count. My crew does too.")
    assert project.marks() == [("chiron/first-person", "I always"), ("chiron/impersonation", "My crew")]


def test_only_a_corpus_seat_is_held_to_it(project):
    project.write("ada/SKILL.md", FRONTMATTER.replace("corpus", "original") + "My rule is to wait.\n")
    assert project.rules(select=RULES) == []


def test_chiron_lint_leaves_it_out(project):
    project.copy("council").edit(SEAT, VOICE, "My rule is to wait.")
    assert project.run("chiron", "lint", "--all").status == 0


def test_a_users_first_person_rule_has_the_wider_exemptions_only_on_request(project):
    manifest = 'version = 1\nfiles = ["*.note.md"]\n[rules.voice]\ncheck = "first-person"\n'
    manifest += 'options.verbs = ["know"]\noptions.person = "/name"\n'
    project.write("advisorlint.toml", 'formats = ["formats"]').write("a.note.md", "---\na: b\n---\nDo I know?\n")
    assert project.write("formats/note/format.toml", manifest).check().rules == ["voice"]
    assert project.write("formats/note/format.toml", manifest + "options.statements-only = true\n").check().rules == []
