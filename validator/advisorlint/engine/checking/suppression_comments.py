"""Reading the comments that suppress a rule for a line or a file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, Severity
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.engine.checking.run_rule import finish_diagnostic
from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format
from advisorlint.formats.rule import Rule
from advisorlint.readers.document import Document

MARKER = "advisorlint:"
UNUSED_SUPPRESSION = "unused-suppression"
_DIRECTIVE = lazy_regex(
    rf"(?:#|<!--)\s*+(?P<whole>{MARKER}[ \t]*+(?P<verb>[\w-]*+)[ \t]*+(?:\[(?P<selectors>[^\]\n]*+)\])?)"
)
_SELECTOR = lazy_regex(r"[^\s,]+")
_NOT_BLANK = lazy_regex(r"\S")


class Suppression(NamedTuple):
    """One selector of one comment."""

    path: FilePath
    line: int | None  # None for the whole file.
    rule_ids: frozenset[str]
    if_unused: Diagnostic | None  # What to report if it suppresses nothing.


def read_suppressions(
    context: FileContext, format: Format, severities: dict[Rule, Severity], catalogue: Catalogue
) -> tuple[Suppression, ...]:
    """The suppressions in a checked file and in its companions. `severities` has the rules that run on it."""
    if context.document.failure:
        return ()
    unused_rule = format.rules[UNUSED_SUPPRESSION]
    suppressions = []
    for document in context.readable_files:
        if MARKER not in document.source.text:
            continue
        for suppression in _read_comments(document, list(severities), catalogue):
            if_unused = None
            if suppression.if_unused and unused_rule in severities:
                diagnostic = suppression.if_unused._replace(source=document.source)
                if_unused = finish_diagnostic(
                    diagnostic, unused_rule, severities[unused_rule], format, context.document
                )
            suppressions.append(suppression._replace(if_unused=if_unused))
    return tuple(suppressions)


def _read_comments(document: Document, rules: list[Rule], catalogue: Catalogue) -> Iterator[Suppression]:
    source = document.source
    comments = document.comments()
    target_lines = _target_lines(source, comments)
    for comment in comments:
        for directive in _DIRECTIVE.finditer(source.text, *comment):
            line = None if directive["verb"] == "ignore-file" else target_lines[comment]
            selectors = list(_SELECTOR.finditer(source.text, *directive.span("selectors")))
            if directive["verb"] not in ("ignore", "ignore-file") or not selectors:
                yield Suppression(source.path, line, frozenset(), _malformed(Span(*directive.span("whole"))))
                continue
            for selector in selectors:
                selected = [rule for rule in rules if rule.is_selected_by(selector[0])]
                rule_ids = frozenset(rule.id for rule in selected if not rule.locked)
                yield Suppression(source.path, line, rule_ids, _if_unused(selector, selected, line, catalogue))


def _target_lines(source: Source, comments: list[Span]) -> dict[Span, int]:
    """The line that each comment is for: its own, or when it stands alone, the next that has more than comments."""
    lines: dict[Span, int] = {}
    comments_by_start = {comment.start: comment for comment in comments}
    for comment in sorted(comments, reverse=True):
        first_on_line = _NOT_BLANK.search(source.text, source.line_at(comment.start).start)
        following = _NOT_BLANK.search(source.text, comment.end)
        stands_alone = first_on_line is not None and first_on_line.start() == comment.start
        if not stands_alone or following is None:
            lines[comment] = source.position(comment.start).line
        elif following.start() in comments_by_start:
            lines[comment] = lines[comments_by_start[following.start()]]
        else:
            lines[comment] = source.position(following.start()).line
    return lines


def _malformed(span: Span) -> Diagnostic:
    help_text = f"write {MARKER} ignore[rule] or {MARKER} ignore-file[rule]"
    return Diagnostic("this comment names no rule to ignore", span, help_text)


def _if_unused(match: re.Match[str], selected: list[Rule], line: int | None, catalogue: Catalogue) -> Diagnostic | None:
    selector, span = match[0], Span(*match.span())
    removal = "remove it from this comment"
    if help_text := catalogue.unknown_rule_help(selector):
        return Diagnostic(f"there is no rule {format_value(selector)}", span, help_text)
    if not selected:
        return None  # It may be needed in a run with other rules.
    if all(rule.locked for rule in selected):
        return Diagnostic(f"{selector} cannot be ignored", span, removal)
    if line is None:
        return Diagnostic(f"{selector} finds nothing in this file", span, removal)
    return Diagnostic(f"{selector} finds nothing on line {line}", span, f"{removal}, or use ignore-file")
