"""A change as a unified diff."""

import re
from difflib import unified_diff

from advisorlint.output import escaping


def unified(path: str, before: bytes | None, after: bytes) -> str:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", content.decode()) for content in (before or b"", after))
    # A tab ends a name that has spaces, for `patch`.
    name = escaping.one_line(path) + "\t" * (" " in path)
    rows = unified_diff(old, new, "/dev/null" if before is None else f"a/{name}", f"b/{name}")
    return escaping.lines(
        "".join(row if row.endswith("\n") else f"{row}\n\\ No newline at end of file\n" for row in rows)
    )
