"""Small phrases for messages."""

import json
from collections.abc import Iterable

_LONGEST_VALUE = 60
# Two names that differ by one of these must not look the same in a message.
_INVISIBLE = {code: f"\\u{code:04x}" for code in (0xA0, 0xAD, 0x200B, 0x202F, 0x2060, 0xFEFF)}


def shorten(text: str, length: int = _LONGEST_VALUE) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def format_value(value: object) -> str:
    """Write a value as JSON, shortened to fit in a message."""
    if isinstance(value, str):
        return json.dumps(shorten(value), ensure_ascii=False).translate(_INVISIBLE)
    return shorten(json.dumps(value, ensure_ascii=False, default=str))


def join_words(items: Iterable[str], word: str = "and", most: int = 12) -> str:
    """Write "a, b and c". Items after the first `most` are only counted."""
    names = list(items)
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {word} {names[-1]}"


def format_count(number: int, noun: str, plural: str | None = None) -> str:
    """Write "1 file" or "1,200 files"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {plural or noun + 's'}"


def add_sentence(text: str | None, addition: str) -> str:
    """Go on with a help text, which starts in lower case and has no full stop at its end."""
    if not text:
        return addition
    stop = "" if text.endswith(("?", ".")) else "."
    return f"{text}{stop} {addition[0].upper()}{addition[1:]}"


def did_you_mean(name: str | None, then: str | None = None) -> str | None:
    """Suggest `name` if there is one, followed by the help text `then`."""
    if name is None:
        return then
    question = f"did you mean {format_value(name)}?"
    return add_sentence(question, then) if then else question
