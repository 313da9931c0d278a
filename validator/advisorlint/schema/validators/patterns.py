"""Regular expressions, with the meaning that they have in a schema."""

import re
from collections.abc import Callable
from functools import lru_cache

from advisorlint.base.lazy_regex import lazy_regex

# Escapes and character classes are matched too, so that a `$` inside one is passed over.
_DOLLAR = lazy_regex(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|(\$)")


def matches(pattern: str, text: str) -> bool:
    """Return whether the pattern matches anywhere in the text."""
    search = _compile(pattern)
    return search(without_surrogates(text)) is not None


def is_valid(pattern: str) -> bool:
    """Return whether a schema can use the pattern."""
    return _ecma_search(pattern) is not None or is_valid_in_python(pattern)


def is_valid_in_python(pattern: str) -> bool:
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError):
        return False
    return True


def without_surrogates(text: str) -> str:
    """Replace lone surrogates, which a library written in Rust cannot take."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=512)
def _compile(pattern: str) -> Callable[[str], object]:
    """Read the pattern as ECMA-262, as the standard says. If it is not valid there, read it as Python's."""
    if search := _ecma_search(pattern):
        return search
    # Python's `$` also matches before a final newline. A schema's does not.
    return re.compile(_DOLLAR.sub(lambda token: r"\Z" if token[1] else token[0], pattern)).search


def _ecma_search(pattern: str) -> Callable[[str], object] | None:
    import regress

    try:
        return regress.Regex(pattern, "u").find
    except (regress.RegressError, UnicodeEncodeError):
        return None
