"""Regular expressions that are compiled when they are first used.

Compiling all of the engine's at import would take longer than checking a file, and most are for rare mistakes.
"""

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)  # Later uses find it without coming here.
        return method


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use it in place of `re.compile` for a module's constants, and call its methods, not the functions of `re`."""
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))
