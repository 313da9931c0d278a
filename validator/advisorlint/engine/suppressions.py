"""Comments that silence a rule for a line or a file."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, Finding
from advisorlint.base.files import display
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value
from advisorlint.findings import Label, locate
from advisorlint.readers.document import Document
from advisorlint.setup.catalogue import Catalogue
from advisorlint.setup.formats import Rule

MARK = "advisorlint:"
UNUSED = "unused-suppression"
_DIRECTIVE = re.compile(rf"(?:#|<!--)\s*+({MARK}[ \t]*+([\w-]*+)[ \t]*+(?:\[([^\]\n]*+)\])?)")
_TEXT = re.compile(r"\S")


class Suppression(NamedTuple):
    path: str
    line: int | None  # None for the whole file.
    rules: frozenset[str]
    if_unused: Finding | None


def read(owner: Document, document: Document, active: dict[Rule, Label], catalogue: Catalogue) -> Iterator[Suppression]:
    """The suppressions in a checked file or in one of its companions."""
    source = document.source
    if document.failure or MARK not in source.text:
        return
    unused = next((label for label in active.values() if label.rule == UNUSED), None)

    def complaint(span: Span, message: str, help_text: str) -> Finding | None:
        return unused and locate(owner, Diagnostic(message, span, help_text, source=source), unused)

    comments = document.comments()
    targets = _target_lines(document, comments)
    for comment in comments:
        for directive in _DIRECTIVE.finditer(source.text, *comment):
            line = None if directive[2] == "ignore-file" else targets[comment]
            selectors = list(re.finditer(r"[^\s,]+", directive[3] or ""))
            if directive[2] not in ("ignore", "ignore-file") or not selectors:
                help_text = f"write {MARK} ignore[rule] or {MARK} ignore-file[rule]"
                found = complaint(Span(*directive.span(1)), "this comment names no rule to ignore", help_text)
                yield Suppression(display(source.path), line, frozenset(), found)
                continue
            for selector in selectors:
                span = Span(*(directive.start(3) + offset for offset in selector.span()))
                rules = [rule for rule in active if rule.is_named(selector[0])]
                words = _if_unused(selector[0], rules, line, catalogue)
                ids = frozenset(rule.id for rule in rules if not rule.locked)
                yield Suppression(display(source.path), line, ids, words and complaint(span, *words))


def _target_lines(document: Document, comments: list[Span]) -> dict[Span, int]:
    """The line that each comment is for: its own, or the next with more than comments when it stands alone."""
    source, lines = document.source, dict[Span, int]()
    starts: dict[int, Span] = {}
    for comment in sorted(comments, reverse=True):
        starts[comment.start] = comment
        first = _TEXT.search(source.text, source.line_at(comment.start).start)
        following = _TEXT.search(source.text, comment.end)
        if first and first.start() == comment.start and following:
            at = following.start()
            lines[comment] = lines[starts[at]] if at in starts else source.position(at).line
        else:
            lines[comment] = source.position(comment.start).line
    return lines


def _if_unused(selector: str, rules: list[Rule], line: int | None, catalogue: Catalogue) -> tuple[str, str] | None:
    if problem := catalogue.selector_problem(selector):
        return f"there is no rule {format_value(selector)}", problem
    if not rules:
        return None  # It may be needed in a run with other rules.
    if all(rule.locked for rule in rules):
        return f"{selector} cannot be ignored", "remove it from this comment"
    where = "in this file" if line is None else f"on line {line}"
    return f"{selector} finds nothing {where}", "remove it from this comment" + ", or use ignore-file" * bool(line)


def apply(findings: list[Finding], suppressions: list[Suppression]) -> list[Finding]:
    """What is left, and a finding for each suppression that did nothing."""
    if not suppressions:
        return findings
    index = {(one.path, one.line, rule): one for one in reversed(suppressions) for rule in one.rules}

    def silencer(finding: Finding) -> Suppression | None:
        keys = ((finding.path, line, finding.rule) for line in (finding.line, None))
        return next((index[key] for key in keys if key in index and not finding._locked), None)

    used = {id(one) for one in map(silencer, findings) if one}
    idle = [one.if_unused for one in suppressions if one.if_unused and id(one) not in used and UNUSED not in one.rules]
    return [finding for finding in (*findings, *idle) if silencer(finding) is None]
