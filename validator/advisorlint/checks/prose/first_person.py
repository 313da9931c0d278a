"""Checks that a body does not speak as a person."""

import re
from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import (
    Field,
    NonEmpty,
    Scope,
    Table,
    Text,
)
from advisorlint.checks.prose.attribution import name_parts
from advisorlint.checks.prose.own_words import Paragraph, own_statements
from advisorlint.checks.prose.passages import passages
from advisorlint.checks.prose.phrases import any_of, as_words, word_before_any_of
from advisorlint.checks.prose.pronouns import is_numeral_or_word_part, is_pronoun, possible_pronouns
from advisorlint.checks.prose.quotations import unquoted
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document

_NEXT_WORD = lazy_regex(r" [^\W_]++(?:['’-][^\W_]++)*+")


@check(public=True)
def first_person(
    context: FileContext, *, verbs: NonEmpty[Text], person: Field, statements_only: bool = False, scope: Scope = "body"
) -> Iterator[Diagnostic]:
    """A text must not use certain first-person phrases outside quotations.

    Options:
        verbs: Words that must not follow `I`.
        person: The field with the person's name. Its first word must not follow `I,`.
        statements_only: Also skip text in single quotes, titles, the text of links, names of ideas, questions, words
            attributed to a user, and `I` as a numeral.
        scope: As for `length`.
    """
    for passage in passages(context, scope):
        document = passage.as_markdown()
        matches = _find_phrases(document, passage.span, verbs, context.text(person))
        if statements_only:
            matches = [match for match, _ in _stated_phrases(document, matches)]
        else:
            matches = list(unquoted(document, matches))
        for match in matches:
            message = f"{format_value(as_words(match[0]))} speaks in the first person"
            yield passage.diagnostic(message, Span(*match.span()))


def _find_phrases(document: Document, within: Span, verbs: Sequence[str], person: str | None) -> list[re.Match[str]]:
    """Return each `I` before one of the verbs, and each `I,` before the person's first name."""
    text = document.source.text
    # Two searches, so that only the short one is compiled anew for each person.
    matches = list(word_before_any_of("I", tuple(verbs)).finditer(text, *within))
    if "I," in text and (names := name_parts(person)) and names[0] in text:
        matches += any_of((f"I, {names[0]}",)).finditer(text, *within)
    return matches


def _stated_phrases(document: Document, matches: list[re.Match[str]]) -> Iterator[tuple[re.Match[str], int]]:
    """Yield the phrases in which the author says `I`, each with the start of its sentence in the file."""
    for match, paragraph in own_statements(document, matches):
        offset = match.start() - paragraph.start
        sentence_start = paragraph.sentence_at(offset).start
        if not is_numeral_or_word_part(paragraph.text, offset, sentence_start):
            yield match, paragraph.start + sentence_start


class _OtherRule(Table):
    """
    Options:
        verbs: Words that must not follow `I`.
        person: The field with the person's name. Its first word must not follow `I,`.
    """

    verbs: NonEmpty[Text]
    person: Field


@check(public=True)
def first_person_sentences(context: FileContext, *, leave: _OtherRule | None = None) -> Iterator[Diagnostic]:
    """No sentence of the body may be in the first person, with `I`, `me`, `my`, `mine` or `myself`. It has the same
    exemptions as `first-person` with `statements-only`.

    Options:
        leave: The options of a `first-person` rule. Sentences that it reports are not reported again.
    """
    document = context.document
    pronouns = list(own_statements(document, possible_pronouns(document.source.text, document.body)))
    reported_sentences = set()
    if pronouns and leave:
        phrases = _find_phrases(document, document.body, leave.verbs, context.text(leave.person))
        reported_sentences = {sentence for _, sentence in _stated_phrases(document, phrases)}
    for match, paragraph in pronouns:
        word = Span(match.start() - paragraph.start, match.end() - paragraph.start)
        sentence_start = paragraph.sentence_at(word.start).start
        if paragraph.start + sentence_start in reported_sentences:
            continue
        if is_pronoun(paragraph.text, word, sentence_start, in_heading=paragraph.written.startswith("#")):
            reported_sentences.add(paragraph.start + sentence_start)
            span = _with_next_word(match, paragraph)
            yield Diagnostic(f"{format_value(document.source[span])} speaks in the first person", span)


def _with_next_word(pronoun: re.Match[str], paragraph: Paragraph) -> Span:
    """Return the span of a pronoun, and of the word after `I` or `my`, which makes the place easy to recognise."""
    next_word = _NEXT_WORD.match(paragraph.written, pronoun.end() - paragraph.start)
    if next_word and pronoun[0].lower() not in ("me", "mine", "myself"):
        return Span(pronoun.start(), paragraph.start + next_word.end())
    return Span(*pronoun.span())
