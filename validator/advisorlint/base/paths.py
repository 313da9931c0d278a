"""The globs of format manifests: `*` and `?` within a name, and `**` for any number of folders."""

import os
import re
from collections.abc import Callable
from functools import lru_cache

_BACKWARD = {"**/": "(?:/[^/]+)*", "**": ".*", "*": "[^/]*", "?": "[^/]"}


@lru_cache(maxsize=1024)
def ending(*globs: str, any_case: bool = False) -> Callable[[str], bool]:
    """A test of whether the last steps of a path match any of the globs. It reads backward, and so stops early."""

    def backward(glob: str) -> str:
        tokens = re.findall(r"\*\*/?|.", glob, re.DOTALL)
        return "".join(_BACKWARD.get(token) or re.escape(token) for token in reversed(tokens))

    choices = "|".join(map(backward, globs)) or "(?!)"
    match = re.compile(f"(?:{choices})(?![^/])", re.DOTALL | (re.IGNORECASE if any_case else 0)).match
    return lambda path: match(path.replace(os.sep, "/")[::-1]) is not None


def ends_with(path: str, glob: str, any_case: bool = False) -> bool:
    return ending(glob, any_case=any_case)(path)


def above(path: str, glob: str) -> str:
    """The folder from which a glob of this depth leads to the path."""
    for _ in glob.split("/"):
        path = os.path.dirname(path)
    return path
