"""The lines of a .gitignore file, with git's own meaning.

Git matches each file and folder by itself, as a walk reaches it. The libraries for this let a pattern also match
everything below what it names, and then misread negations.
"""

import re
from collections.abc import Iterable

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.records import Record

_TRAILING_SPACES = lazy_regex(r"((?:\\.|[^\\])*?) *", re.DOTALL)
_BRACKETS = r"\[[!^]?+\]?+(?:\[:[a-z]+:\]|\\.|[^\]])*+\]"
_TOKEN = lazy_regex(rf"(?P<folders>(?<![^/])\*\*+(?:/|\Z))|\*+|{_BRACKETS}|\\?.", re.DOTALL)
_BRACKET_ITEM = lazy_regex(r"\[:(?P<name>[a-z]+):\]|\\?(?P<first>.)(?:-\\?(?P<last>.))?", re.DOTALL)
_CHARACTER_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t\n\r",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
_NEVER = "(?!)"


class IgnorePattern(Record):
    regex: re.Pattern[str]
    is_negated: bool
    is_for_folders: bool
    is_anchored: bool  # It is about the path from its own folder, and not about a name at any depth.
    has_a_name: bool  # Its last name is more than stars.

    def matches(self, relative_path: str, *, is_folder: bool) -> bool:
        if self.is_for_folders and not is_folder:
            return False
        text = relative_path if self.is_anchored else relative_path.rpartition("/")[2]
        return self.regex.fullmatch(text) is not None


class IgnorePatterns:
    """The patterns of one file."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._patterns = list(filter(None, map(parse_ignore_pattern, lines)))
        self._any_name = _any_of(pattern for pattern in self._patterns if not pattern.is_anchored)
        self._any_path = _any_of(pattern for pattern in self._patterns if pattern.is_anchored)

    def last_match(self, relative_path: str, *, is_folder: bool) -> IgnorePattern | None:
        matching = self.matching(relative_path, is_folder=is_folder)
        return matching[-1] if matching else None

    def matching(self, relative_path: str, *, is_folder: bool) -> list[IgnorePattern]:
        # Most paths match no pattern, which two searches tell far sooner than one for each pattern.
        name = relative_path.rpartition("/")[2]
        if not self._any_name.fullmatch(name) and not self._any_path.fullmatch(relative_path):
            return []
        return [pattern for pattern in self._patterns if pattern.matches(relative_path, is_folder=is_folder)]


def _any_of(patterns: Iterable[IgnorePattern]) -> re.Pattern[str]:
    return lazy_regex("|".join(pattern.regex.pattern for pattern in patterns) or _NEVER, re.DOTALL)


def parse_ignore_pattern(line: str) -> IgnorePattern | None:
    """None for a blank line, a comment, or a pattern that ends in a backslash."""
    trimmed = _TRAILING_SPACES.fullmatch(line)
    if trimmed is None or not trimmed[1] or line.startswith("#"):
        return None
    pattern = trimmed[1].removeprefix("!")
    glob = pattern.removesuffix("/")
    regex = "".join(map(_translate, _TOKEN.finditer(glob.removeprefix("/"))))
    return IgnorePattern(
        regex=lazy_regex(regex, re.DOTALL),
        is_negated=line.startswith("!"),
        is_for_folders=pattern.endswith("/"),
        is_anchored="/" in glob,
        has_a_name=bool(glob.rpartition("/")[2].strip("*")),
    )


def _translate(token: re.Match[str]) -> str:
    text = token[0]
    if token["folders"]:
        return "(?:.*/)?" if text.endswith("/") else ".*"
    if text.startswith("*"):
        return "[^/]*"
    if text == "?":
        return "[^/]"
    if text.startswith("["):
        return _NEVER if text == "[" else _translate_brackets(text[1:-1])
    return re.escape(text[-1])


def _translate_brackets(inside: str) -> str:
    is_negated = inside.startswith(("!", "^"))
    members = ""
    for item in _BRACKET_ITEM.finditer(inside[1:] if is_negated else inside):
        if item["name"] and item["name"] not in _CHARACTER_CLASSES:
            return _NEVER
        if item["name"]:
            members += _CHARACTER_CLASSES[item["name"]]
        elif item["last"] and item["first"] <= item["last"]:
            members += f"{re.escape(item['first'])}-{re.escape(item['last'])}"
        else:
            members += re.escape(item["first"])
    return f"[^/{members}]" if is_negated else f"(?!/)[{members}]"
