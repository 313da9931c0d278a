"""Checks that keep an advisor apart from the real person whom it draws on."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value, join_words
from advisorlint.checks.context import FileContext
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
def first_person(context: FileContext, verbs: list[str], person: str) -> Iterator[Diagnostic]:
    document = context.document
    # Two searches, so that only the short one is compiled anew for each person.
    matches = list(any_of((*(f"I {verb}" for verb in verbs),)).finditer(document.source.text, *document.body))
    if "I," in document.source.text and (names := _names(context.text(person))):
        matches += any_of((f"I, {names[0]}",)).finditer(document.source.text, *document.body)
    for match in unquoted(document, iter(matches)):
        yield Diagnostic(f"{format_value(as_words(match[0]))} speaks in the first person", Span(*match.span()))


@check(public=False)
def bare_surname(context: FileContext, field: str, person: str, unless: list[str]) -> Iterator[Diagnostic]:
    for surname in _names(context.text(person))[-1:]:
        for path, text in context.texts(field):
            if any_of(tuple(unless), True).search(text):  # Most are settled here, with no pattern for each person.
                continue
            rest, uses = any_of((surname.replace("’", "'"),), True).subn(" ", text.replace("’", "'"))
            if uses and not any(mark.casefold() in rest.casefold() for mark in unless):
                message = (
                    f"{context.document.name(path)} uses the surname {format_value(surname)} as if the person spoke"
                )
                example = format_value(f"{surname} {unless[0]}")
                yield Diagnostic(
                    message, DataLocation(path), f"add {join_words(map(format_value, unless), 'or')}, as in {example}"
                )
