"""Splitting data into keys and values by the look of its text, because a half-typed file does not parse."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from advisorlint.base.source import Span
from advisorlint.readers.lines import LineGrammar

Role = Literal["key", "value", "table", "item"]  # A YAML list's item may become a value or a map's first key.
Keys = tuple[str, ...]

_QUOTED = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
_TOML_TOKEN = re.compile(
    rf"(?P<word>\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|{_QUOTED}|[^\s#\"'\[\]{{}}=,.]+)|#.*|[\[\]{{}}=,\n]"
)
_TOML_STATEMENT = re.compile(r"\[\[?[\w.-]+\]\]?[ \t]*$|[\w.-]+[ \t]*=", re.MULTILINE)
_FLOW_TOKEN = re.compile(rf"(?P<word>{_QUOTED}|[^\s#\[\]{{}}:,](?:[ \t]*+[^\s#\[\]{{}}:,])*+)|#.*|[\[\]{{}}:,]")
_YAML_LINE = re.compile(
    rf"^(?P<indent> *+(?P<dashes>(?:- ++)*+))(?:(?P<key>{_QUOTED}|[\w.-]++) *+:(?: ++|$))?"
    rf"(?P<value>{_QUOTED}|[^\s#](?:[ \t]*+[^\s#]|#)*+)?",
    re.MULTILINE,
)
_BARE_KEY = re.compile(r"[\w.-]+")


class Word(NamedTuple):
    role: Role
    parents: Keys  # The keys that lead to it, as written, without list indices.
    span: Span
    text: str  # Without quotes.
    map_start: int = 0  # Tells apart the maps of a list.


class _Bracket(NamedTuple):
    """A list or a map that has been opened and not yet closed."""

    first_role: Role  # Of the first word in each of its entries.
    parents: Keys
    start: int


class _OpenKey(NamedTuple):
    """A YAML key that more deeply indented lines belong to."""

    column: int
    name: str
    has_value: bool


def toml_words(text: str) -> Iterator[Word]:
    return _BracketScanner((), "key").words(_TOML_TOKEN.finditer(text))


def flow_words(text: str, region: Span, parents: Keys = ()) -> Iterator[Word]:
    """Yield the words of JSON, or of YAML that is written in brackets."""
    return _BracketScanner(parents, "value").words(_FLOW_TOKEN.finditer(text, *region))


class _BracketScanner:
    def __init__(self, table: Keys, role: Role) -> None:
        self._table = _Bracket("key", table, 0)
        self._brackets: list[_Bracket] = []
        self._role = role  # Of the next word.
        self._keys: Keys = ()  # Those of the current entry, which may be dotted.

    def words(self, tokens: Iterator[re.Match[str]]) -> Iterator[Word]:
        for token in tokens:
            if not token["word"]:
                self._follow_punctuation(token)
                continue
            word = _word(self._role, self._parents, token, "word", self._innermost.start)
            yield word
            if self._role != "value":
                self._keys += (word.text,)

    @property
    def _innermost(self) -> _Bracket:
        return self._brackets[-1] if self._brackets else self._table

    @property
    def _parents(self) -> Keys:
        return self._innermost.parents + self._keys

    def _follow_punctuation(self, token: re.Match[str]) -> None:
        mark = token[0]
        if mark in ("=", ":"):
            self._role = "value"
        elif mark == "[" and self._role != "value" and not self._brackets:
            self._role = "table"
            self._table = _Bracket("key", (), token.start())
        elif mark in ("[", "{"):
            self._brackets.append(_Bracket("value" if mark == "[" else "key", self._parents, token.start()))
            self._start_entry(self._innermost.first_role)
        elif mark in ("]", "}") and self._brackets:
            self._brackets.pop()
            self._start_entry("value")
        elif mark == "," and self._brackets:
            self._start_entry(self._innermost.first_role)
        elif mark == "\n" and (not self._brackets or _TOML_STATEMENT.match(token.string, token.end())):
            self._end_statement()

    def _end_statement(self) -> None:
        if self._role == "table":
            self._table = self._table._replace(parents=self._keys)
        self._brackets.clear()  # One that was left open must not swallow the rest of the file.
        self._start_entry("key")

    def _start_entry(self, role: Role) -> None:
        self._role = role
        self._keys = ()


def yaml_words(text: str, region: Span) -> Iterator[Word]:
    open_keys: list[_OpenKey] = []
    item_starts: dict[Keys, int] = {}  # Where the latest item of each list starts.
    for line in _YAML_LINE.finditer(text, *region):
        if not (line["key"] or line["value"]):
            continue
        column = len(line["indent"])
        open_keys = [key for key in open_keys if key.column < column]
        if open_keys and open_keys[-1].has_value:  # This line continues a text.
            continue
        parents = tuple(key.name for key in open_keys)
        if line["dashes"]:
            item_starts[parents] = line.start()
        map_start = max((start for keys, start in item_starts.items() if keys == parents[: len(keys)]), default=0)
        if line["key"]:
            key_word = _word("key", parents, line, "key", map_start)
            yield key_word
            parents += (key_word.text,)
            has_value = bool(line["value"]) and not line["value"].startswith("&")
            open_keys.append(_OpenKey(column, key_word.text, has_value))
        if line["value"]:
            yield from _words_after_key(line, parents, map_start)


def _words_after_key(line: re.Match[str], parents: Keys, map_start: int) -> Iterator[Word]:
    if line["value"].startswith(("[", "{")):
        yield from flow_words(line.string, Span(*line.span("value")), parents)
    elif line["key"]:
        yield _word("value", parents, line, "value", map_start)
    elif line["dashes"]:
        yield _word("item", parents, line, "value", map_start)
    elif _BARE_KEY.fullmatch(line["value"]):  # Its colon is still to come.
        yield _word("key", parents, line, "value", map_start)


def line_words(text: str, offset: int, grammar: LineGrammar) -> Iterator[Word]:
    """Yield the fields of the line at an offset. An unfinished line is completed from the grammar's shape."""
    line_start = text.rfind("\n", 0, offset) + 1
    line = text[line_start:].partition("\n")[0]
    for cut in range(len(grammar.shape), 0, -1):
        if match := re.fullmatch(grammar.pattern, line + grammar.shape[cut:]):
            for name, value in match.groupdict().items():
                if value is not None and match.end(name) <= len(line):
                    yield Word(
                        "value", (name,), Span(line_start + match.start(name), line_start + match.end(name)), value
                    )
            return


def _word(role: Role, parents: Keys, match: re.Match[str], group: str, map_start: int) -> Word:
    return Word(role, parents, Span(*match.span(group)), match[group].strip("\"'"), map_start)
