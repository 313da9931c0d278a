"""Errors that happen in every syntax: Git's conflict markers, and a Markdown fence that was pasted with the text."""

import re

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span

_MARKER = lazy_regex(r"^(?:<{7}|>{7})(?: .*)?$", re.MULTILINE)


def merge_conflict(source: Source, region: Span) -> Diagnostic | None:
    """Report the first conflict marker in `region`, if there is one."""
    if marker := _MARKER.search(source.text, *region):
        help_text = "keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines"
        return Diagnostic("a merge conflict is not resolved", Span(*marker.span()), help_text)
    return None


def pasted_fence(fence: Span, syntax_name: str) -> Diagnostic:
    return Diagnostic(f"a Markdown fence is not part of {syntax_name}", fence, "delete both ``` lines")
