"""The key or value at a cursor. It goes by the look of the text, as a half-typed file does not parse."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from advisorlint.base.source import Span
from advisorlint.readers.document import Document
from advisorlint.readers.frontmatter import find_fences
from advisorlint.readers.line_reader import LineGrammar

Role = Literal["key", "value", "table", "item"]  # A YAML list's item may become a value or a map's first key.
_FILLER = "x"  # Typed at the cursor in thought, to see what it would be.
_QUOTED = r""""(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?"""
_TOML = re.compile(rf"(?P<word>\"\"\"[\s\S]*?\"\"\"|'''[\s\S]*?'''|{_QUOTED}|[^\s#\"'\[\]{{}}=,.]+)|#.*|[\[\]{{}}=,\n]")
_TOML_STATEMENT = re.compile(r"\[\[?[\w.-]+\]\]?[ \t]*$|[\w.-]+[ \t]*=", re.MULTILINE)
_FLOW = re.compile(rf"(?P<word>{_QUOTED}|[^\s#\[\]{{}}:,](?:[ \t]*+[^\s#\[\]{{}}:,])*+)|#.*|[\[\]{{}}:,]")
_YAML_LINE = re.compile(
    rf"^(?P<lead> *+(?P<dashes>(?:- ++)*+))(?:(?P<key>{_QUOTED}|[\w.-]++) *+:(?: ++|$))?"
    rf"(?P<value>{_QUOTED}|[^\s#](?:[ \t]*+[^\s#]|#)*+)?",
    re.MULTILINE,
)


class Word(NamedTuple):
    role: Role
    parents: tuple[str, ...]  # The keys that lead to it, as written, without list indices.
    span: Span
    text: str  # Without quotes.
    scope: int = 0  # Tells apart the maps of a list.


class Cursor(NamedTuple):
    word: Word
    siblings: frozenset[str] = frozenset()  # The other keys of its map.


def cursor_at(document: Document, offset: int) -> Cursor | None:
    text = document.source.text
    for filler in ("", _FILLER):
        words = list(_words(document, text[:offset] + filler + text[offset:], offset))
        for word in words:
            if word.span.start <= offset <= word.span.end - len(filler):
                beside = (one for one in words if one.role == "key" and one is not word and word.role != "table")
                siblings = (one.text for one in beside if (one.parents, one.scope) == (word.parents, word.scope))
                # A quote that is not closed yet takes in the rest of the line, which is no part of this word.
                if re.compile(r"[=#{}\[\]]|, *[\"'\w-]+:|, *[\"']").search(text, offset, word.span.end):
                    word = word._replace(span=Span(word.span.start, offset))
                return Cursor(
                    word._replace(span=Span(offset, offset), text="") if filler else word, frozenset(siblings)
                )
    return None


def _words(document: Document, text: str, offset: int) -> Iterator[Word]:
    syntax = document.notation.syntax
    if syntax == "toml":
        yield from _bracketed(_TOML.finditer(text), (), "key")
    elif syntax == "yaml":
        yield from _indented(text, Span(0, len(text)))
    elif syntax == "lines":
        yield from _grammatical(text, offset, document.notation.line)
    elif syntax == "frontmatter" and text.startswith("---"):
        fences = find_fences(document.source)
        end = fences.inside.end + len(text) - len(document.source.text) if fences else len(text)
        if not fences or offset < fences.inside.end:
            yield from _indented(text, Span(text.find("\n") + 1, end))


def _word(role: Role, parents: tuple[str, ...], match: re.Match[str], group: str, scope: int = 0) -> Word:
    return Word(role, parents, Span(*match.span(group)), match[group].strip("\"'"), scope)


def _bracketed(tokens: Iterator[re.Match[str]], table: tuple[str, ...], role: Role) -> Iterator[Word]:
    """TOML, and the part of YAML that is written in brackets."""
    opened: list[tuple[Role, tuple[str, ...], int]] = []
    keys: tuple[str, ...] = ()
    section = 0
    for token in tokens:
        expected, base, scope = opened[-1] if opened else ("key", table, section)
        if token["word"]:
            yield (word := _word(role, (*base, *keys), token, "word", scope))
            keys += () if role == "value" else (word.text,)
        elif token[0] in "=:":
            role = "value"
        elif token[0] == "[" and role != "value" and not opened:
            role, table, section = "table", (), token.start()
        elif token[0] in "[{":
            role = "value" if token[0] == "[" else "key"
            opened, keys = [*opened, (role, (*base, *keys), token.start())], ()
        elif token[0] in "]}" and opened:
            role, keys, opened = "value", (), opened[:-1]
        elif token[0] == "," and opened:
            role, keys = expected, ()
        elif token[0] == "\n" and (not opened or _TOML_STATEMENT.match(token.string, token.end())):
            table = keys if role == "table" else table
            role, keys, opened = "key", (), []


def _indented(text: str, region: Span) -> Iterator[Word]:
    above: list[tuple[int, str, bool]] = []  # Each open key's column, its name, and whether it has a value already.
    scopes: dict[tuple[str, ...], int] = {}
    for line in _YAML_LINE.finditer(text, *region):
        if not (line["key"] or line["value"]):
            continue
        above = [one for one in above if one[0] < len(line["lead"])]
        if above and above[-1][2]:
            continue
        parents = tuple(name for _, name, _ in above)
        if line["dashes"]:
            scopes[parents] = line.start()
        scope = max((at for path, at in scopes.items() if path == parents[: len(path)]), default=0)
        role: Role = "value" if line["key"] else "item" if line["dashes"] else "key"
        if line["key"]:
            yield (key := _word("key", parents, line, "key", scope))
            parents = (*parents, key.text)
            above.append((len(line["lead"]), key.text, (line["value"] or "&")[0] != "&"))
        if line["value"] and line["value"][0] in "[{":
            yield from _bracketed(_FLOW.finditer(text, *line.span("value")), parents, "value")
        elif line["value"] and (role != "key" or re.fullmatch(r"[\w.-]+", line["value"])):
            yield _word(role, parents, line, "value", scope)


def _grammatical(text: str, offset: int, grammar: LineGrammar) -> Iterator[Word]:
    """A line that is not finished is completed from the end of the grammar's shape."""
    start = text.rfind("\n", 0, offset) + 1
    line = text[start:].partition("\n")[0]
    endings = (grammar.shape[at:] for at in range(len(grammar.shape), 0, -1))
    if match := next(filter(None, (re.fullmatch(grammar.pattern, line + ending) for ending in endings)), None):
        for name, value in match.groupdict().items():
            if value is not None and match.end(name) <= len(line):
                yield Word("value", (name,), Span(start + match.start(name), start + match.end(name)), value)
