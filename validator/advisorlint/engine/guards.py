"""Whether a file has the value that a locked rule is about, however it is spelt and however broken the file is."""

import re
from typing import Any

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import children, maps
from advisorlint.engine.detection_conditions import is_like
from advisorlint.readers.document import Document
from advisorlint.setup.formats import Guard

_WORD = lazy_regex(r"\w+")
_COMMENT = lazy_regex(r"(?<!\S)#.*")
# A word that starts a line or has a colon after it, and the next word outside punctuation, tags and anchors.
_KEY_AND_NEXT_WORD = lazy_regex(
    r"""(?:^[^\w#\n]*+|(?<![\w-])(?=[\w-]++["']?[ \t]*+[:=：]))(?P<key>[\w-]++)"""
    r"(?=(?P<between>(?:[^\w!&]|[!&]\S*+){0,200}+)(?P<word>\w++))",
    re.MULTILINE,
)


def has_guarded_value(document: Document, guard: Guard) -> bool:
    return _is_in_data(document.data, guard) or _is_in_text(document, guard)


def _is_in_data(data: Any, guard: Guard) -> bool:
    values = [value for _, mapping in maps(data) for key, value in mapping.items() if is_like(key, guard.key)]
    values += [item for value in values if isinstance(value, list) for _, item in children(value)]
    texts = [value for value in values if isinstance(value, str)]
    first_words = [word for text in texts for word in _WORD.findall(text)[:1]]
    return any(is_like(text, guard.value) for text in (*texts, *first_words))


def _is_in_text(document: Document, guard: Guard) -> bool:
    """Also finds a line that wrong indentation has made part of another value."""
    text = document.data_text
    if not document.failure and guard.value.lower() not in text.lower():
        return False
    for match in _KEY_AND_NEXT_WORD.finditer(_COMMENT.sub("", text)):
        may_be_alias = document.failure is not None and match["between"].endswith("*")
        if is_like(match["key"], guard.key) and (may_be_alias or is_like(match["word"], guard.value)):
            return True
    return False
