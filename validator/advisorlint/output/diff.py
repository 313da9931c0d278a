"""A change as a unified diff."""

from difflib import unified_diff

from advisorlint.base import escaping
from advisorlint.base.lazy_regex import lazy_regex

_LINE = lazy_regex(r"[^\n]*\n|[^\n]+")


def format_diff(path: str, before: bytes | None, after: bytes) -> str:
    old_lines = _LINE.findall((before or b"").decode())
    new_lines = _LINE.findall(after.decode())
    name = escaping.one_line(path)
    if " " in path:
        name += "\t"  # This tells `patch` where the name ends.
    old_name = "/dev/null" if before is None else f"a/{name}"
    lines = map(_terminated, unified_diff(old_lines, new_lines, old_name, f"b/{name}"))
    return escaping.lines("".join(lines))


def _terminated(line: str) -> str:
    return line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
