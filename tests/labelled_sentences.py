"""Scoring rules on the labelled sentences in rules/data/."""

import json
from pathlib import Path
from typing import NamedTuple

BLOCK = "x-chiron: {mode: corpus, provenance: {subject: Ingrid Solvang}}\n"
FIRST_PERSON_RULES = ["chiron/first-person", "chiron/impersonation"]


class Score(NamedTuple):
    sentences: int
    precision: float
    recall: float


def seat_with(sentence):
    if sentence.startswith("description: "):
        description = json.dumps(sentence.removeprefix("description: "), ensure_ascii=False)
        return f"---\ndescription: {description}\n{BLOCK}---\n"
    return f"---\n{BLOCK}---\n{sentence}\n"


def score(project, name, rules):
    lines = (Path(__file__).parent / "rules/data" / name).read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    labelled_yes = set()
    for number, (label, sentence) in enumerate(rows):
        project.write(f"{name}/{number}/SKILL.md", seat_with(sentence.replace("\\n", "\n")))
        if label == "yes":
            labelled_yes.add(f"{name}/{number}/SKILL.md")
    findings = project.findings(name, select=rules)
    assert {finding.rule for finding in findings} == set(rules)
    reported = {finding.path for finding in findings}
    correct = len(reported & labelled_yes)
    return Score(len(rows), correct / len(reported), correct / len(labelled_yes))
