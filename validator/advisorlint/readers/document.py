"""A file as checks see it: camelCase data that can still be traced to the author's own text."""

from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from operator import getitem
from typing import Any, Literal, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic, ReadError, replacement
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import BOM_SPAN, Source, Span
from advisorlint.base.wording import shorten
from advisorlint.readers import keys
from advisorlint.readers.frontmatter import find_fences, read_frontmatter
from advisorlint.readers.json_reader import read_json
from advisorlint.readers.line_reader import LineGrammar, read_lines
from advisorlint.readers.markdown import Outline, may_nest_deeply
from advisorlint.readers.parsed import Entry, Layout, Parsed
from advisorlint.readers.toml_reader import read_toml

Syntax = Literal["frontmatter", "yaml", "toml", "json", "lines", "markdown"]
_EXTENSIONS: dict[str, Syntax] = {"md": "frontmatter", "yaml": "yaml", "yml": "yaml", "toml": "toml", "json": "json"}


class Notation(NamedTuple):
    """How the files of a format are written."""

    syntax: Syntax
    convert_keys: bool = False
    free_form: frozenset[str] = frozenset()
    line: LineGrammar = LineGrammar("", "")

    def converts(self, parent: DataPath) -> bool:
        """Whether the keys of the map at this path are converted to camelCase."""
        return self.convert_keys and not (parent and parent[0] in self.free_form)


def syntax_of(path: str) -> Syntax | None:
    """The syntax that a file's extension stands for."""
    return _EXTENSIONS.get(path.rpartition(".")[2].lower())


def _read_yaml_file(source: Source) -> Parsed:
    from advisorlint.readers.yaml_reader import read_yaml

    parsed = read_yaml(source, Span(0, len(source.text)))
    return parsed._replace(data={}) if parsed.data is None else parsed


def _no_data(source: Source) -> Parsed:
    return Parsed({}, lambda: Layout({}))


_READERS: dict[str, Callable[[Source], Parsed]] = {
    "frontmatter": read_frontmatter,
    "yaml": _read_yaml_file,
    "toml": read_toml,
    "json": read_json,
    "markdown": _no_data,
}


class Document:
    """Reading never raises. When `failure` is set, `data` is None and the failure is among the `diagnostics`."""

    def __init__(self, source: Source, notation: Notation, failure: ReadError | None = None) -> None:
        self.source = source
        self.notation = notation
        self.failure = failure
        self.data: Any = None
        self._parsed = _no_data(source)
        self._spellings: dict[int, dict[str, str]] = {}
        if failure is None:
            try:
                self.data = self._read()
            except ReadError as error:
                self.failure = error

    def _read(self) -> Any:
        source, (syntax, convert_keys, free_form, line) = self.source, self.notation
        self._parsed = read_lines(source, line) if syntax == "lines" else _READERS[syntax](source)
        if self.is_markdown and may_nest_deeply(source, self.body.start):
            self.outline  # noqa: B018  The limit holds whether or not a rule looks at the body.
        try:
            return keys.to_camel(self.written, free_form) if convert_keys else self.written
        except keys.KeyCollisionError as collision:
            first, second = (self._written_span(path, key=True) for path in (collision.first, collision.second))
            message = (
                f"{shorten(str(collision.second[-1]))} is the same key as {shorten(str(collision.first[-1]))}"
                f" on line {source.position(first.start).line}"
            )
            raise ReadError("syntax", Diagnostic(message, second, "keep one of the two, in snake_case")) from None

    @property
    def written(self) -> Any:
        """The data with its keys as the author wrote them."""
        return self._parsed.data

    @property
    def is_markdown(self) -> bool:
        return self.notation.syntax in ("frontmatter", "markdown")

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """What reading found, by kind."""
        found = [self.failure.diagnostic] if self.failure else list(self._parsed.diagnostics)
        if self.source.has_bom:
            fix = replacement("Remove the byte-order mark", BOM_SPAN, "", safe=True)
            found.append(Diagnostic("the file starts with a byte-order mark", fix=fix, kind="bom"))
        return found

    def records(self) -> Iterator[tuple[DataPath, Any]]:
        """What the schema describes: the whole data, or each line's."""
        if self.notation.syntax == "lines":
            yield from (((index,), record) for index, record in enumerate(self.data))
        else:
            yield (), self.data

    def value(self, path: DataPath) -> Any:
        return reduce(getitem, path, self.data)

    @cached_property
    def body(self) -> Span:
        """The Markdown after any frontmatter. Other syntaxes have an empty one."""
        end = len(self.source.text)
        fences = find_fences(self.source) if self.notation.syntax == "frontmatter" else None
        return Span(fences.body if fences else 0 if self.is_markdown else end, end)

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.source, self.body.start)

    @cached_property
    def _layout(self) -> Layout:
        return self._parsed.layout()

    def comments(self) -> list[Span]:
        return [*self._layout.comments, *self.outline.comments]

    def spelling(self, parent: DataPath, key: str) -> str:
        """How authors should write a key of the schema."""
        return keys.snake(key) if self.notation.converts(parent) else key

    def as_written(self, path: DataPath) -> DataPath:
        """A path into `data` with the author's keys. Keys that are not there are spelt as they should be."""
        written: list[str | int] = []
        value = self.written
        for step in path:
            converted = self.notation.converts(path[: len(written)])
            if isinstance(step, str) and converted and not (isinstance(value, dict) and step in value):
                step = self._keys_as_written(value).get(step) or keys.snake(step)
            written.append(step)
            value = (
                value.get(step) if isinstance(value, dict) else value[int(step)] if isinstance(value, list) else None
            )
        return tuple(written)

    def _keys_as_written(self, value: Any) -> dict[str, str]:
        if id(value) not in self._spellings:
            self._spellings[id(value)] = {keys.camel(key): key for key in value} if isinstance(value, dict) else {}
        return self._spellings[id(value)]

    def name(self, path: DataPath) -> str:
        """A path in the author's words, such as `skills.domains[2].level`."""
        steps = self.as_written(path)[self.notation.syntax == "lines" :]
        name = "".join(f"[{step}]" if isinstance(step, int) else f".{shorten(step)}" for step in steps)
        return name.removeprefix(".") or {"frontmatter": "the frontmatter", "lines": "the line"}.get(
            self.notation.syntax, "the file"
        )

    def entry(self, path: DataPath) -> Entry | None:
        """Where exactly this value is written. One that comes through an alias has no place of its own."""
        return self._layout.entries.get(self.as_written(path))

    def key_spans(self, path: DataPath) -> list[Span]:
        """Every place where the key of this value is written."""
        entry = self.entry(path)
        return self._layout.mentions.get(self.as_written(path)) or ([entry.key] if entry and entry.key else [])

    def span(self, at: Span | DataLocation | None) -> Span:
        if isinstance(at, DataLocation):
            return self._written_span(self.as_written(at.path), at.key)
        return at or self.source.line(1)

    def _written_span(self, path: DataPath, key: bool) -> Span:
        for length in range(len(path), 0, -1):
            if entry := self._layout.entries.get(path[:length]):
                wants_key = (key and length == len(path)) or entry.value.start == entry.value.end
                return entry.key if wants_key and entry.key else entry.value
        return self.source.line(1)
