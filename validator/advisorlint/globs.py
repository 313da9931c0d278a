"""The globs of format manifests: `*` and `?` within a name, and `**` for any number of folders."""

import os
import re
from functools import cache


@cache
def compiled(glob: str, any_case: bool = False) -> re.Pattern[str]:
    tokens = {"**/": "(?:[^/]+/)*", "**": ".*", "*": "[^/]*", "?": "[^/]"}
    pattern = re.sub(r"\*\*/?|.", lambda token: tokens.get(token[0]) or re.escape(token[0]), glob, flags=re.DOTALL)
    return re.compile(pattern, re.IGNORECASE if any_case else 0)


def ends_with(path: str, glob: str, any_case: bool = False) -> bool:
    """Whether the last steps of a path match."""
    if "**" in glob:
        return compiled("**/" + glob, any_case).fullmatch(path.replace(os.sep, "/").lstrip("/")) is not None
    depth = glob.count("/") + 1
    return compiled(glob, any_case).fullmatch("/".join(path.rsplit(os.sep, depth)[-depth:])) is not None


def above(path: str, glob: str) -> str:
    """The folder from which a glob of this depth leads to the path."""
    for _ in glob.split("/"):
        path = os.path.dirname(path)
    return path
