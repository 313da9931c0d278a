"""Finds Git's conflict markers, which break every syntax in the same way."""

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
