"""The rules of Theseus agents and dispatches."""

import shutil

import pytest

AGENT = "agents/tidewatch/THESEUS.md"
REST = "three iron coins for a silver knife beside the old harbour gate"


@pytest.mark.parametrize(
    ("mention", "help_says"),
    [("`bar-clearence` skill", '"bar-clearance"'), ("**`soundings`**\nskill", "bar-clearance")],
)
def test_a_skill_that_the_agent_does_not_have(project, mention, help_says):
    [finding] = project.copy("harbour").edit(AGENT, "`bar-clearance` skill", mention).findings()
    assert (finding.rule, finding.line, help_says in finding.help) == ("theseus/unknown-skill", 11, True)


def test_an_agent_without_skills_may_name_any(project):
    shutil.rmtree(project.copy("harbour").root / "agents/tidewatch/skills")
    assert project.rules() == []


@pytest.mark.parametrize("name", ["theseus.md", "Theseus.md", "THESEUS.MD"])
def test_the_file_in_another_letter_case(project, name):
    project.copy("harbour").write(f"agents/tug/{name}", project.read(AGENT))
    project.write("docs/theseus.md", "---\nid: theseus\ntitle: About\n---\n")
    [finding] = project.findings()
    assert (finding.rule, finding.path) == ("misplaced-file", f"agents/tug/{name}")
    assert "agents/tug/THESEUS.md" in finding.help


@pytest.mark.parametrize(
    ("start", "marks"),
    [
        ("Mira hadn’t paid", [("dispatch/past-tense", "hadn’t")]),
        ("Guards WEREN'T paid", [("dispatch/past-tense", "WEREN'T")]),
        ("Mira pays--at last", [("dispatch/punctuation", "--")]),
        ("Mira pays!! Oswin takes", [("dispatch/punctuation", "!!")]),
        ('Mira cries "stop! thief!" and pays', [("dispatch/punctuation", "!")]),
        ("Mira cries ‘done!’ and pays", []),
        ("Two persons pay", [("dispatch/generic-noun", "persons")]),
        ("Mira pays myself", [("dispatch/first-person", "myself")]),
        ("Mira pays Queen Ysolde I", []),
        ("Oswin I pays Mira", []),
        ("Oswin I's steward pays Mira", []),
        ("Today I pay Mira", [("dispatch/first-person", "I")]),
        ("Mira and I pay", [("dispatch/first-person", "I")]),
        ("Beside Oswin I see", [("dispatch/first-person", "I")]),
    ],
)
def test_the_forms_of_a_dispatchs_forbidden_words(project, start, marks):
    assert project.write("day.dispatch", f"DISPATCH [trade]: {start} {REST}.\n").marks() == marks
