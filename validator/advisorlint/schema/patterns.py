"""Regular expressions, with the meaning that they have in a schema."""

import re
from functools import lru_cache

# Escapes and character classes are matched too, so that a `$` inside one is passed over.
_DOLLAR = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|(\$)")


def matches(pattern: str, text: str) -> bool:
    """Return whether the pattern matches anywhere in the text."""
    return _compile(pattern).search(text) is not None


def is_valid(pattern: object) -> bool:
    try:
        return not isinstance(pattern, str) or bool(re.compile(pattern))
    except (re.error, OverflowError, RecursionError):
        return False


@lru_cache(maxsize=512)
def _compile(pattern: str) -> re.Pattern[str]:
    # Python's `$` also matches before a final newline. A schema's does not.
    return re.compile(_DOLLAR.sub(lambda token: r"\Z" if token[1] else token[0], pattern))
