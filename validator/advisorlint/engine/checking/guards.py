"""Whether a file has the value that a locked rule is about, however it is spelt and however broken the file is."""

import re
from typing import Any

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import children, maps
from advisorlint.engine.discovery.conditions import is_like
from advisorlint.formats.format import Guard
from advisorlint.readers.document import Document

_WORD = lazy_regex(r"\w+")
_COMMENT = lazy_regex(r"#(?<!\S#).*")
# A word that starts a line or has a colon after it, and what follows it after any punctuation, tag or anchor.
_KEY_AND_VALUE = lazy_regex(
    r"""(?:^[^\w#\n]*+|(?<![\w-])(?=[\w-]++["']?[ \t]*+[:=：]))(?P<key>[\w-]++)"""
    r"(?=(?P<between>(?:[^\w!&]|[!&]\S{0,80}+){0,200}+)(?P<value>\w.{0,80}+))",
    re.MULTILINE,
)


def has_guarded_value(document: Document, guard: Guard) -> bool:
    return _is_in_data(document.data, guard) or _is_in_text(document, guard)


def _is_in_data(data: Any, guard: Guard) -> bool:
    values = [value for _, mapping in maps(data) for key, value in mapping.items() if is_like(key, guard.key)]
    values += [item for value in values if isinstance(value, list) for _, item in children(value)]
    return any(_has_word(value, guard.value) for value in values if isinstance(value, str))


def _has_word(text: str, word: str) -> bool:
    """Whether the text is the word or starts with it, give or take a typo, or has exactly that word further on."""
    words = _WORD.findall(text.lower())
    return word.lower() in words or any(is_like(start, word) for start in (text, *words[:1]))


def _is_in_text(document: Document, guard: Guard) -> bool:
    """Also finds a line that wrong indentation has made part of another value."""
    text = document.data_text
    lower_text = text.lower()
    if not document.failure and not any(word.lower() in lower_text for word in (guard.key, guard.value)):
        return False
    for match in _KEY_AND_VALUE.finditer(_COMMENT.sub("", text)):
        if not is_like(match["key"], guard.key):
            continue
        may_be_alias = match["between"].endswith("*")
        if may_be_alias or _has_word(match["value"], guard.value):
            return True
    return False
