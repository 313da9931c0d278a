"""Checks on the words of running text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import Cause, Diagnostic, Fix, replacement
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.checks.body.open_fences import open_fence
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import (
    NonEmpty,
    Regex,
    Scope,
    Text,
)
from advisorlint.checks.prose.passages import Passage, passages
from advisorlint.checks.prose.phrases import any_of, as_words
from advisorlint.checks.prose.quotations import unquoted
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import Outline


@check(public=True, needs_one_of=("phrases", "patterns"))
def forbidden_phrases(
    context: FileContext,
    *,
    phrases: NonEmpty[Text] = (),
    patterns: NonEmpty[Regex] = (),
    scope: Scope = "body",
    any_case: bool = False,
    once: bool = False,
    reason: Text = "is not allowed",
    backticks: bool = False,
    unless: NonEmpty[Regex] = (),
) -> Iterator[Diagnostic]:
    """The given phrases and patterns must not occur.

    Options:
        phrases: Whole words or phrases. Emphasis marks and a line break may come between their words.
        patterns: Regular expressions.
        scope: As for `length`, or `unquoted-prose`: the body without code, block quotes and quotations.
        any_case: Whether letter case is ignored.
        once: Report each phrase only at its first use, with a count.
        reason: The end of the message, after the phrase.
        backticks: Whether backticks may come between the words of a phrase too, as when one of them is a code span.
        unless: Regular expressions, in exact letter case. A use that overlaps a match of one is not reported.
    """
    is_literal = not patterns and not any_case
    first_words = [phrase.split()[0] for phrase in phrases if phrase.strip()]
    for passage in passages(context, scope):
        # Far quicker than a pattern, which a run on clean files then need not even compile.
        if is_literal and not any(word in passage.text for word in first_words):
            continue
        searches = _compile(patterns, any_case=any_case)
        if phrases:
            searches.append(any_of(tuple(phrases), any_case=any_case, backticks=backticks))
        matches = _find_all(passage, searches)
        if unless:
            exempt = [Span(*match.span()) for match in _find_all(passage, _compile(unless, any_case=False))]
            matches = [match for match in matches if not any(map(Span(*match.span()).overlaps, exempt))]
        if passage.skips_quotations:
            matches = list(unquoted(passage.document, matches))
        if once:
            yield from _report_each_phrase_once(passage, matches, reason, backticks=backticks)
            continue
        for match in matches:
            words = as_words(match[0], backticks=backticks) or match[0]
            yield passage.diagnostic(
                f"{format_value(words)} {reason}", _with_opening_backtick(match, backticks=backticks)
            )


def _report_each_phrase_once(
    passage: Passage, matches: list[re.Match[str]], reason: str, *, backticks: bool
) -> Iterator[Diagnostic]:
    uses_by_words: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for match in matches:
        uses_by_words[as_words(match[0], backticks=backticks)].append(match)
    for words, uses in uses_by_words.items():
        # Baselines know a finding by its marked text, so allowing backticks must not move one.
        first_use = next((use for use in uses if not (backticks and "`" in use[0])), uses[0])
        message = f"{format_value(words)} {reason} ({format_count(len(uses), 'use')})"
        yield passage.diagnostic(message, _with_opening_backtick(first_use, backticks=backticks))


def _with_opening_backtick(match: re.Match[str], *, backticks: bool) -> Span:
    start, end = match.span()
    if backticks and match[0].count("`") % 2 and match.string[start - 1 : start] == "`":
        return Span(start - 1, end)
    return Span(start, end)


def _compile(patterns: Sequence[str], *, any_case: bool) -> list[re.Pattern[str]]:
    flags = re.IGNORECASE if any_case else re.NOFLAG
    return [re.compile(pattern, flags) for pattern in patterns]


def _find_all(passage: Passage, searches: list[re.Pattern[str]]) -> list[re.Match[str]]:
    matches: list[re.Match[str]] = []
    for search in searches:
        matches += (match for match in search.finditer(passage.text, *passage.span) if match[0])
    return matches


@check(public=True, needs_one_of=("phrases", "patterns"))
def required_phrases(
    context: FileContext,
    *,
    phrases: NonEmpty[Text] = (),
    patterns: NonEmpty[Regex] = (),
    scope: Scope = "body",
    any_case: bool = False,
    append: Text | None = None,
) -> Iterator[Diagnostic]:
    """The given phrases and patterns must all occur in one paragraph.

    Options:
        phrases: Whole words or phrases. Emphasis marks and a line break may come between their words.
        patterns: Regular expressions.
        scope: As for `length`.
        any_case: Whether letter case is ignored.
        append: A paragraph, as a template, that an unsafe fix adds at the end of the body.
    """
    for passage in passages(context, scope):
        if any(paragraphs_with_all(passage, phrases, patterns, any_case=any_case)):
            continue
        fix = None
        if append and scope == "body" and context.document.is_markdown:
            fix = append_paragraph(context.document, context.fill_template(append))
        wanted = join_words(map(format_value, [*phrases, *patterns]))
        cause = fence_that_hides(passage, phrases, patterns, any_case=any_case)
        diagnostic = passage.diagnostic(f"{passage.name} lacks {wanted}")
        yield diagnostic._replace(fix=fix, explained_by=cause or diagnostic.explained_by)


def _required_searches(phrases: Sequence[str], patterns: Sequence[str], *, any_case: bool) -> list[re.Pattern[str]]:
    return [any_of((phrase,), any_case=any_case) for phrase in phrases] + _compile(patterns, any_case=any_case)


def fence_that_hides(
    passage: Passage, phrases: Sequence[str], patterns: Sequence[str], *, any_case: bool
) -> Cause | None:
    """Return the unclosed code fence after which every phrase and pattern stands, if there is one."""
    fence = None if passage.field else open_fence(passage.document)
    if fence is None or fence.span is None:
        return None
    searches = _required_searches(phrases, patterns, any_case=any_case)
    return fence if all(search.search(passage.text, fence.span.end) for search in searches) else None


def paragraphs_with_all(
    passage: Passage, phrases: Sequence[str], patterns: Sequence[str], *, any_case: bool
) -> Iterator[Span]:
    """Yield the paragraphs that have every phrase and every pattern."""
    first_search, *other_searches = _required_searches(phrases, patterns, any_case=any_case)
    start = passage.earliest_start(phrases[0]) if phrases else 0
    for paragraph in _paragraphs_with(passage, first_search, start):
        if all(search.search(passage.text, *paragraph) for search in other_searches):
            yield paragraph


def _paragraphs_with(passage: Passage, search: re.Pattern[str], start: int) -> Iterator[Span]:
    """Yield the paragraphs with a match outside code and comments. Text that is not Markdown is one paragraph."""
    offset = max(start, passage.span.start)
    end = passage.span.end
    while offset <= end and (match := search.search(passage.text, offset, end)):
        if passage.field or not passage.document.is_markdown:
            yield passage.span
            return
        outline = passage.document.outline
        block = outline.block_at(match.start())
        if outline.in_prose(match.start()):
            yield block
        offset = max(block.end, match.start() + 1)


def append_paragraph(document: Document, paragraph: str | None) -> Fix | None:
    """Return an unsafe fix that adds a paragraph at the end, unless an unclosed code fence would make it code."""
    if not paragraph:
        return None
    text = document.source.text
    final_newlines = len(text) - len(text.rstrip("\n"))
    separator = "\n" * max(0, 2 - final_newlines)
    addition = separator + " ".join(paragraph.split()) + "\n"
    fixed_text = text + addition
    if Outline(Source(document.source.path, fixed_text), document.body.start).in_code(len(fixed_text) - 2):
        return None
    return replacement("Add it at the end", Span(len(text), len(text)), addition, safe=False)
