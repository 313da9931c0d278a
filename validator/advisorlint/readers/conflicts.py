"""Unresolved merges, which break every syntax in the same way."""

import re

from advisorlint.base.diagnostics import Fault
from advisorlint.base.source import Source, Span

_MARKER = re.compile(r"^(?:<{7}|>{7})(?: .*)?$", re.MULTILINE)


def merge_conflict(source: Source, region: Span) -> Fault | None:
    if marker := _MARKER.search(source.text, *region):
        remedy = "keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines"
        return Fault("a merge conflict is not resolved", Span(*marker.span()), remedy)
    return None
