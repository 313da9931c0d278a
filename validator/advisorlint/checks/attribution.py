"""Checks that keep an advisor apart from the real person whom it draws on."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.phrases import any_of, as_words
from advisorlint.checks.quotations import unquoted
from advisorlint.checks.registry import check

_HONORIFICS = {"dr", "prof", "professor", "sir", "dame", "mr", "mrs", "ms", "rev"}
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "phd", "md", "esq", "obe", "cbe", "mbe"}
_NOT_NAMES = _HONORIFICS | _SUFFIXES
_PARENTHESIS = re.compile(r"\([^()]*\)")


def name_parts(person: str | None) -> list[str]:
    """Return the words of a name, without a parenthesis, an honorific, a suffix or anything after a comma."""
    full_name = _PARENTHESIS.sub(" ", person or "").partition(",")[0]
    parts = []
    for word in full_name.split():
        part = word.strip('"“”.;:')
        if part and word.lower().replace(".", "") not in _NOT_NAMES:
            parts.append(part)
    return parts


@check()
def first_person(context: FileContext, verbs: list[str], person: str) -> Iterator[Diagnostic]:
    document = context.document
    text = document.source.text
    # Two searches, so that only the short one is compiled anew for each person.
    phrases = tuple(f"I {verb}" for verb in verbs)
    matches = list(any_of(phrases).finditer(text, *document.body))
    if "I," in text and (names := name_parts(context.text(person))):
        matches += any_of((f"I, {names[0]}",)).finditer(text, *document.body)
    for match in unquoted(document, matches):
        yield Diagnostic(f"{format_value(as_words(match[0]))} speaks in the first person", Span(*match.span()))


@check(public=False)
def bare_surname(context: FileContext, field: str, person: str, unless: list[str]) -> Iterator[Diagnostic]:
    names = name_parts(context.text(person))
    if not names:
        return
    surname = names[-1]
    for path, text in context.texts(field):
        if _uses_surname_alone(text, surname, qualifiers=unless):
            message = f"{context.document.name(path)} uses the surname {format_value(surname)} as if the person spoke"
            example = format_value(f"{surname} {unless[0]}")
            help_text = f"add {join_words(map(format_value, unless), 'or')}, as in {example}"
            yield Diagnostic(message, DataLocation(path), help_text)


def _uses_surname_alone(text: str, surname: str, qualifiers: list[str]) -> bool:
    # Most texts are settled here, with no pattern to compile for each person.
    if any_of(tuple(qualifiers), any_case=True).search(text):
        return False
    search = any_of((surname.replace("’", "'"),), any_case=True)
    rest, uses = search.subn(" ", text.replace("’", "'"))
    return uses > 0 and not any(qualifier.casefold() in rest.casefold() for qualifier in qualifiers)
