"""Seeded corpora of invented advisors, with files of the size that real ones have."""

import random
from collections import Counter
from pathlib import Path

import tomli_w

FAULTY = 50  # One file in so many has a fault, so that a run which checks nothing is caught.
_WORDS = """
    the a of and to in for with on by that is are not its their each every more less than harbour ledger reserve
    margin season crew timetable repair vessel cargo weather tide estimate budget promise customer route engine
    winter habit evidence doubt decision cost risk plan keeps counts weighs shows needs holds spends learns moves
    slowly early often rarely honest spare narrow patient costly plain naïve café —
"""
_REFERENCES = ("principles", "mental-models", "frameworks", "anti-patterns", "heuristics", "quotes", "sources")
_SEAT = """\
---
name: {name}
description: Applies the writing of {person} on upkeep. Use when {purpose}.
x-chiron:
  display_name: {person} (corpus)
  mode: corpus
  domains: [operations, planning, risk]
  alias: The Keeper
  provenance:
    subject: {person}
    living: true
    license: none
    sources:
{sources}
---

# Thinking with {person}

{sections}
> Independent study aid. Not affiliated with or endorsed by {person}.
"""


class Writer:
    """`expected` counts, by rule, the findings that the files written so far must give."""

    def __init__(self, seed: int = 1) -> None:
        self.expected: Counter[str] = Counter()
        self.files = 0
        self._random = random.Random(seed)
        self._words = _WORDS.split()
        self._paragraphs = [self._prose(90) for _ in range(200)]

    def _phrase(self, words: int) -> str:
        return " ".join(self._random.choices(self._words, k=words))

    def _prose(self, words: int) -> str:
        quote = f'"{self._phrase(8)}"'
        return f"{self._phrase(words - 12).capitalize()}: {quote} (*{self._phrase(2).title()}*, ch. 3)."

    def _entries(self, count: int, start: str = "") -> str:
        return "".join(f"- **{start}{self._phrase(4)}.** {self._prose(36)}\n" for _ in range(count))

    def _text(self, paragraphs: int) -> str:
        return "\n\n".join(self._random.choices(self._paragraphs, k=paragraphs)) + "\n"

    def _is_faulty(self, number: int, rule: str) -> bool:
        self.files += 1
        self.expected.update([rule] * (number % FAULTY == FAULTY - 1))
        return number % FAULTY == FAULTY - 1

    def seats(self, root: Path, count: int) -> None:
        """Each has a SKILL.md of 15 KB, seven references of 6 KB and two disagreements."""
        for number in range(count):
            name, folder = f"seat-{number}", root / "skills" / f"seat-{number}"
            first_person = "\nI always keep a margin.\n" * self._is_faulty(number, "chiron/first-person")
            sections = {
                "Overview": self._text(4),
                "Priors": self._entries(14),
                "Heuristics": self._entries(16, "When "),
                "Refusals": self._entries(6),
                "Worked cases": self._entries(10),
                "Voice": self._text(2) + first_person,
            }
            (folder / "references").mkdir(parents=True)
            main = _SEAT.format(
                name=name,
                person=f"Ada Wex{self._phrase(1)}{number}",
                purpose=self._phrase(50),
                sources="\n".join(f"      - {self._phrase(5).title()} (2011)" for _ in range(8)),
                sections="\n".join(f"## {title}\n\n{text}" for title, text in sections.items()),
            )
            others = (f"seat-{(number + step) % count}" for step in (1, -1))
            debates = "".join(
                f"## vs {other}\n\ncounterpart: {other}\ntopic: {self._phrase(4)}\n\n"
                f"**Position ({name}):** {self._text(1)}\n**Position ({other}):** {self._text(1)}\n"
                for other in others
            )
            references = {f"references/{one}.md": f"# {one}\n\n{self._text(11)}" for one in _REFERENCES}
            for path, text in {"SKILL.md": main, "disagreements.md": debates, **references}.items():
                (folder / path).write_text(text, encoding="utf-8")

    def identities(self, root: Path, count: int) -> None:
        """Each has 3 KB, and four relationships that are all answered."""
        (root / "executives").mkdir(parents=True)
        for number in range(count):
            data = {
                "version": "1.0.0",
                "executive_name": f"Executive {number}",
                "title": f"Director of Unit {number // 2}",
                "soul": {
                    "mission": self._phrase(30),
                    "core_values": self._phrases(5, 6),
                    "red_lines": self._phrases(4, 9),
                    "worldview": self._phrase(40),
                },
                "voice": {
                    "style": "DIRECTVE" if self._is_faulty(number, "schema") else "DIRECTIVE",
                    "tone_descriptors": self._phrases(4, 1),
                    "signature_phrases": self._phrases(4, 7),
                    "verbosity": 0.3,
                },
                "decision_style": {
                    "risk_disposition": "RISK_BALANCED",
                    "time_horizon_bias": "LONG_TERM",
                    "evidence_threshold": 0.8,
                    "framework_affinities": self._phrases(4, 2),
                },
                "skills": {
                    "domains": [
                        {"domain": domain, "level": "EXPERT", "specializations": self._phrases(3, 2)}
                        for domain in self._phrases(4, 2)
                    ]
                },
                "relationships": [
                    {
                        "executive_name": f"Executive {(number + step) % count}",
                        "affinity": "ALLY",
                        "alignment_domains": self._phrases(2, 2),
                        "tension_domains": self._phrases(2, 2),
                    }
                    for step in (-2, -1, 1, 2)
                ],
            }
            (root / f"executives/unit-{number}.identity.toml").write_text(tomli_w.dumps(data), encoding="utf-8")

    def _phrases(self, count: int, words: int) -> list[str]:
        phrases = [self._phrase(words) for _ in range(count)]
        return list(dict.fromkeys(phrases))  # A repeated entry would be a finding.

    def skills(self, root: Path, count: int) -> None:
        """Plain Agent Skills of 5 KB."""
        for number in range(count):
            name = f"skill-{number}"
            key = "licence" if self._is_faulty(number, "unknown-key") else "license"
            head = f"---\nname: {name}\ndescription: Use when {self._phrase(30)}.\n{key}: MIT\n---\n\n"
            (root / ".claude/skills" / name).mkdir(parents=True)
            (root / ".claude/skills" / name / "SKILL.md").write_text(head + self._text(9), encoding="utf-8")

    def mixed(self, root: Path, count: int) -> None:
        """A quarter seats, a quarter plain skills and half identities."""
        self.seats(root, count // 4)
        self.skills(root, count // 4)
        self.identities(root, count // 2)
