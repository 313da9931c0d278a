"""A corpus seat must not speak as its subject, and words that only look as if it did must pass."""

import pytest
from labelled_sentences import FIRST_PERSON_RULES as RULES
from labelled_sentences import score
from workbench import SEAT

VOICE = "Dry, patient and concrete."
FRONTMATTER = "---\nx-chiron: {mode: corpus, provenance: {subject: Ingrid Solvang}}\n---\n"


@pytest.mark.parametrize("name", ["first-person.tsv", "first-person-held-out.tsv"])
def test_precision_and_recall_on_labelled_sentences(project, name):
    _, precision, recall = score(project, name, RULES)
    assert precision >= 0.95
    assert recall >= 0.90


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
        ("She says «I keep my slack». »So« is my view, »too«.", ["my view"]),
        ("See [Why I Never Sail in Fog](https://example.org), my favourite.", ["my favourite"]),
        ("\n\n### Me to We Rostering\n\n### My rule for fog\n\n", ["My rule"]),
        ("\n\n- **The Pilot's Maxim (I wait, so I arrive):** Patience pays.\n\n", []),
        ("\n\n1. Tell me about your worst crossing.\n2. Crews tell me about theirs.\n\n", ["me"]),
        ("\n\n*My crews have never lost a boat.*\n\n", ["My crews"]),
        ("\n\n*My crews have never lost a boat.* (The Spare Ferry, ch. 2)\n\n", []),
    ],
)
def test_one_finding_for_each_sentence(project, prose, marks):
    project.copy("council").edit(SEAT, VOICE, prose)
    assert project.marks() == [("chiron/impersonation", mark) for mark in marks]


def test_a_sentence_is_reported_by_one_of_the_two_rules(project):
    project.copy("council").edit(SEAT, VOICE, "In my yard I always count. My crew does too.")
    assert project.marks() == [("chiron/first-person", "I always"), ("chiron/impersonation", "My crew")]


@pytest.mark.parametrize(("name", "count"), [("heuristics", 1), ("mental-models", 1), ("quotes", 0), ("sources", 0)])
def test_in_a_prose_reference_only_the_nine_phrases_count(project, name, count):
    path = f"skills/ingrid-solvang/references/{name}.md"
    project.copy("council").write(path, project.read(path) + '\nI always count. My crew does too. "I never guess."\n')
    assert project.marks() == [("chiron/impersonation", "I always")] * count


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
