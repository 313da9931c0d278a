"""Checks that keep an advisor apart from the real person whom it draws on."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import Fault, Place
from advisorlint.base.source import Span
from advisorlint.base.wording import listed, shown
from advisorlint.checks.context import Subject
from advisorlint.checks.phrases import any_of, as_words
from advisorlint.checks.prose import unquoted
from advisorlint.checks.registry import check

_HONORIFICS = {"dr", "prof", "professor", "sir", "dame", "mr", "mrs", "ms", "rev"}
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "phd", "md", "esq", "obe", "cbe", "mbe"}


def _names(person: str | None) -> list[str]:
    """The words of a name, without a parenthesis, an honorific, a suffix or anything after a comma."""
    words = re.sub(r"\([^()]*\)", " ", person or "").partition(",")[0].split()
    bare = [word for word in words if word.lower().replace(".", "") not in _HONORIFICS | _SUFFIXES]
    return [name for word in bare if (name := word.strip('"“”.;:'))]


@check()
def first_person(subject: Subject, verbs: list[str], person: str) -> Iterator[Fault]:
    document = subject.document
    # Two searches, so that only the short one is compiled anew for each person.
    matches = list(any_of((*(f"I {verb}" for verb in verbs),)).finditer(document.source.text, *document.body))
    if "I," in document.source.text and (names := _names(subject.text(person))):
        matches += any_of((f"I, {names[0]}",)).finditer(document.source.text, *document.body)
    for match in unquoted(document, iter(matches)):
        yield Fault(f"{shown(as_words(match[0]))} speaks in the first person", Span(*match.span()))


@check(public=False)
def bare_surname(subject: Subject, field: str, person: str, unless: list[str]) -> Iterator[Fault]:
    for surname in _names(subject.text(person))[-1:]:
        for path, text in subject.texts(field):
            if any_of(tuple(unless), True).search(text):  # Most are settled here, with no pattern for each person.
                continue
            rest, uses = any_of((surname.replace("’", "'"),), True).subn(" ", text.replace("’", "'"))
            if uses and not any(mark.casefold() in rest.casefold() for mark in unless):
                message = f"{subject.document.name(path)} uses the surname {shown(surname)} as if the person spoke"
                example = shown(f"{surname} {unless[0]}")
                yield Fault(message, Place(path), f"add {listed(map(shown, unless), 'or')}, as in {example}")
