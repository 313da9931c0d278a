"""Checks that keep an advisor apart from the real person whom it draws on."""

from collections.abc import Iterator, Sequence
from unicodedata import normalize

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix, replacement
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import (
    Field,
    NonEmpty,
    PersonField,
    Regex,
    Scope,
    Text,
    TextField,
)
from advisorlint.checks.prose.passages import Passage, passages
from advisorlint.checks.prose.phrases import any_of
from advisorlint.checks.prose.text import append_paragraph, fence_that_hides, paragraphs_with_all
from advisorlint.checks.registry import check

HONORIFICS = {"dr", "prof", "professor", "sir", "dame", "mr", "mrs", "ms", "rev"}
_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "phd", "md", "esq", "obe", "cbe", "mbe"}
_NOT_NAMES = HONORIFICS | _SUFFIXES
_WORD = lazy_regex(r"[^\W_]+")
# What is left of a paragraph, if that is only a name: a few words with no punctuation but an initial's.
_FINAL_NAME = lazy_regex(r" (?P<name>(?:[A-Z]\. |[\w'’-]++ ){0,4}[^\W_][^\W_'’-]*+(?:['’-][^\W_]++)*+)\.?[*_]*+\s*+")
_PARENTHESIS = lazy_regex(r"\([^()]*\)")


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
def bare_surname(
    context: FileContext, *, field: TextField, person: PersonField, unless: NonEmpty[Text] = ()
) -> Iterator[Diagnostic]:
    """A field must not use a person's surname, unless it has a qualifier.

    Options:
        field: The field.
        person: The field with the person's name.
        unless: The accepted qualifiers.
    """
    names = name_parts(context.text(person))
    if not names:
        return
    surname = names[-1]
    for path, text in context.texts(field):
        if not _uses_surname_alone(text, surname, qualifiers=unless):
            continue
        message = f"{context.document.name(path)} uses the surname {format_value(surname)}"
        if unless:
            example = format_value(f"{surname} {unless[0]}")
            help_text = f"add {join_words(map(format_value, unless), 'or')}, as in {example}"
            yield Diagnostic(f"{message} as if the person spoke", DataLocation(path), help_text)
        else:
            yield Diagnostic(message, DataLocation(path))


def _uses_surname_alone(text: str, surname: str, qualifiers: Sequence[str]) -> bool:
    # Most texts are settled here, with no pattern to compile for each person.
    is_absent = surname.isalpha() and surname.casefold() not in text.casefold()
    if is_absent or any_of(tuple(qualifiers), any_case=True).search(text):
        return False
    search = any_of((surname.replace("’", "'"),), any_case=True)
    rest, uses = search.subn(" ", text.replace("’", "'"))
    return uses > 0 and not any(qualifier.casefold() in rest.casefold() for qualifier in qualifiers)


@check(public=True, needs_one_of=("phrases", "patterns"))
def disclaimer(
    context: FileContext,
    *,
    phrases: NonEmpty[Text] = (),
    patterns: NonEmpty[Regex] = (),
    scope: Scope = "body",
    any_case: bool = False,
    append: Text | None = None,
    person: Field | None = None,
) -> Iterator[Diagnostic]:
    """One paragraph must contain the given phrases and a person's surname.

    Options:
        phrases: Whole words or phrases. Emphasis marks and a line break may come between their words.
        patterns: Regular expressions.
        scope: As for `length`.
        any_case: Whether letter case is ignored.
        append: A paragraph, as a template, that an unsafe fix adds at the end of the body.
        person: The field with the person's name.
    """
    full_name = context.text(person) if person else None
    surname = "".join(name_parts(full_name)[-1:])
    for passage in passages(context, scope):
        paragraphs = list(paragraphs_with_all(passage, phrases, patterns, any_case=any_case))
        if any(_has_name(passage.text[start:end], surname) for start, end in paragraphs):
            continue
        if paragraphs and full_name:
            yield _wrong_name(passage, paragraphs[0], phrases, full_name, surname)
        else:
            wording = context.fill_template(append) if append and scope == "body" else None
            cause = fence_that_hides(passage, phrases, patterns, any_case=any_case)
            diagnostic = _no_disclaimer(passage, [*phrases, *patterns], wording)
            yield diagnostic._replace(explained_by=cause or diagnostic.explained_by)


def _has_name(text: str, name: str) -> bool:
    """Return whether a text has a name as whole words, in any letter case. An empty name is in every text."""
    if not name:
        return True
    return _spaced_words(name) in _spaced_words(text)


def _spaced_words(text: str) -> str:
    words = _WORD.findall(normalize("NFC", text).casefold())
    return f" {' '.join(words)} "


def _no_disclaimer(passage: Passage, required: list[str], wording: str | None) -> Diagnostic:
    diagnostic = passage.diagnostic(f"{passage.name} has no disclaimer")
    if wording is None or not passage.document.is_markdown:
        return diagnostic._replace(help=f"add a paragraph with {join_words(map(format_value, required))}")
    help_text = f'add a paragraph that says "{" ".join(wording.lstrip("> ").split())}"'
    return diagnostic._replace(help=help_text, fix=append_paragraph(passage.document, wording))


def _wrong_name(passage: Passage, paragraph: Span, phrases: Sequence[str], full_name: str, surname: str) -> Diagnostic:
    span = paragraph if passage.field else passage.document.source.trimmed(paragraph)
    diagnostic = passage.diagnostic(f"the disclaimer does not name {format_value(surname)}", span)
    fix = _replace_name(passage, paragraph, phrases[-1], full_name) if phrases and not passage.field else None
    return diagnostic._replace(help=f"name the subject, {format_value(full_name)}, in this paragraph", fix=fix)


def _replace_name(passage: Passage, paragraph: Span, last_phrase: str, full_name: str) -> Fix | None:
    """Return a fix for a disclaimer that ends with its last phrase and another name."""
    phrase = any_of((last_phrase,), any_case=True).search(passage.text, *paragraph)
    ending = _FINAL_NAME.fullmatch(passage.text, phrase.end(), paragraph.end) if phrase else None
    if ending is None:
        return None
    name = " ".join(full_name.split()).removesuffix(".")
    return replacement(f"Change to {format_value(name)}", Span(*ending.span("name")), name, safe=False)
