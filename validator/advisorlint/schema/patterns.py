"""Regular expressions, as schemas mean them."""

import re
from functools import lru_cache

_DOLLAR = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|(\$)")


@lru_cache(maxsize=512)
def compiled(pattern: str) -> re.Pattern[str]:
    """Python's `$` also matches before a final newline. A schema's does not."""
    return re.compile(_DOLLAR.sub(lambda token: r"\Z" if token[1] else token[0], pattern))


def is_valid(pattern: object) -> bool:
    try:
        return not isinstance(pattern, str) or bool(re.compile(pattern))
    except (re.error, OverflowError, RecursionError):
        return False
