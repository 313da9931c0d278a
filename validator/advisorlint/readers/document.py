"""A file as checks see it: camelCase data that can still be traced to the author's own text."""

from collections.abc import Callable, Iterator
from functools import cached_property, reduce
from operator import getitem
from typing import Any, Literal, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Excerpt, Fix, ReadError, Region, replacement
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.source import BOM_SPAN, Source, Span
from advisorlint.base.wording import shorten
from advisorlint.disk.files import Files
from advisorlint.readers import keys
from advisorlint.readers.frontmatter import find_fences, intended_end, read_frontmatter
from advisorlint.readers.json.reader import read_json
from advisorlint.readers.lines import LineGrammar, read_lines
from advisorlint.readers.markdown.outline import Outline, may_have_unclosed_fence, may_nest_deeply, overlapping
from advisorlint.readers.parsed import Entry, Parsed, Positions

Syntax = Literal["frontmatter", "yaml", "toml", "json", "lines", "markdown"]
_EXTENSIONS: dict[str, Syntax] = {"md": "frontmatter", "yaml": "yaml", "yml": "yaml", "toml": "toml", "json": "json"}
_ROOT_NAMES = {"frontmatter": "the frontmatter"}
_RECORD_NAMES = {"lines": "the line", "yaml": "the document", "frontmatter": "the item"}
_FINGERPRINT_LENGTH = 200  # Of the marked text. Stored baselines depend on it.
_NO_DATA = Parsed({}, lambda: Positions(entries={}))


class Notation(NamedTuple):
    """How the files of a format are written."""

    syntax: Syntax
    convert_keys: bool = False
    free_form: frozenset[str] = frozenset()
    line: LineGrammar = LineGrammar("", "")
    schema_lists: Callable[[DataPath, str], bool] | None = None  # Takes a camelCase path and key.
    several_documents: bool = False  # Whether a YAML file may hold more than one document.
    frontmatter_list: bool = False  # Whether frontmatter may be a list of records.
    is_for_hosts: bool = False  # Whether other programs parse it too, unlike a configuration or a manifest.

    def converts(self, parent: DataPath) -> bool:
        """Whether the keys of the map at this path are converted to camelCase."""
        return self.convert_keys and not self.is_free_form(parent)

    def is_free_form(self, path: DataPath) -> bool:
        """Whether this path leads to a free-form map, or into one."""
        if (self.several_documents or self.frontmatter_list) and path and isinstance(path[0], int):
            path = path[1:]
        return keys.is_in_free_form_map(path, self.free_form)

    def converted(self, written: DataPath) -> DataPath:
        """A path as the author wrote it, with its keys as the schema has them."""
        return tuple(
            keys.camel(segment) if isinstance(segment, str) and self.converts(written[:depth]) else segment
            for depth, segment in enumerate(written)
        )

    def knows_key(self, parent_path: DataPath, written_key: str) -> bool:
        """Whether the format has this key in this map. Both are as the author wrote them.

        A file is parsed before its format is known, and parsed again only if that failed. So a reader may ask this
        to explain a syntax error, and otherwise only `Document.diagnostics` and checks may.
        """
        *parent, key = self.converted((*parent_path, written_key))
        return self.schema_lists is not None and self.schema_lists(tuple(parent), str(key))


def syntax_of(path: str) -> Syntax | None:
    """The syntax that a file's extension stands for."""
    return _EXTENSIONS.get(path.rpartition(".")[2].lower())


def _read_yaml_file(source: Source, notation: Notation) -> Parsed:
    from advisorlint.readers.yaml.reader import read_yaml

    whole = Span(0, len(source.text))
    parsed = read_yaml(source, whole, notation.knows_key, several_documents=notation.several_documents)
    return parsed._replace(data={}) if parsed.data is None else parsed


def _parse(source: Source, notation: Notation) -> Parsed:
    match notation.syntax:
        case "frontmatter":
            return read_frontmatter(source, notation.knows_key, may_be_list=notation.frontmatter_list)
        case "yaml":
            return _read_yaml_file(source, notation)
        case "toml":
            from advisorlint.readers.toml.reader import read_toml, reject_lone_carriage_return

            if notation.is_for_hosts:
                reject_lone_carriage_return(source)
            return read_toml(source)
        case "json":
            return read_json(source)
        case "lines":
            return read_lines(source, notation.line)
        case "markdown":
            return _NO_DATA


def read_document(files: Files, path: FilePath, notation: Notation) -> "Document":
    """Never raises: a file that cannot be read gives a document with a `failure`."""
    try:
        return Document(files.read(path), notation)
    except ReadError as error:
        return Document(Source(path, ""), notation, error)


def read_data_file(files: Files, path: FilePath) -> "Document":
    """Read a file in no particular format, by its extension and with its keys as they are written."""
    return read_document(files, path, Notation(syntax_of(path) or "yaml"))


class Document:
    """When `failure` is set, `data` is None and the failure is among the `diagnostics`."""

    def __init__(self, source: Source, notation: Notation, failure: ReadError | None = None) -> None:
        self.source = source
        self.notation = notation
        self.failure = failure
        self.is_markdown = notation.syntax in ("frontmatter", "markdown")
        self.body = self._find_body()  # The Markdown after any frontmatter. Other syntaxes have an empty one.
        self.data: Any = None
        self._parsed = _NO_DATA
        self._spellings: dict[int, dict[str, str]] = {}
        self._value_spans: dict[str, list[Span]] = {}  # By pointer. Those of one pointer do not overlap.
        if failure is None:
            try:
                self.data = self._read()
            except ReadError as error:
                self.failure = error

    def _read(self) -> Any:
        source, notation = self.source, self.notation
        self._parsed = _parse(source, notation)
        if self.is_markdown and may_nest_deeply(source, self.body.start):
            self.outline  # noqa: B018  The limit applies whether or not a rule looks at the body.
        if not notation.convert_keys:
            return self.written
        try:
            if self.has_records:
                records = enumerate(self.written)
                return [keys.to_camel(record, notation.free_form, (index,)) for index, record in records]
            return keys.to_camel(self.written, notation.free_form)
        except keys.KeyCollisionError as collision:
            raise self._collision_error(collision) from None

    def _collision_error(self, collision: keys.KeyCollisionError) -> ReadError:
        first_key = shorten(str(collision.first[-1]))
        second_key = shorten(str(collision.second[-1]))
        first_line = self.source.position(self._written_span(collision.first, key=True).start).line
        message = f"{second_key} is the same key as {first_key} on line {first_line}"
        span = self._written_span(collision.second, key=True)
        return ReadError("syntax", Diagnostic(message, span, "keep one of the two, in snake_case"))

    @property
    def written(self) -> Any:
        """The data with its keys as the author wrote them."""
        return self._parsed.data

    @property
    def has_records(self) -> bool:
        """Whether `data` is a list of records, to each of which the schema applies: lines, or YAML documents."""
        return self._parsed.has_records

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """The problems that reading found. Each has its `kind`."""
        diagnostics = [self.failure.diagnostic] if self.failure else list(self._parsed.diagnostics)
        if self._parsed.diagnose and not self.failure:
            diagnostics += self._parsed.diagnose(self.notation.knows_key)
        if self.source.has_bom:
            fix = replacement("Remove the byte-order mark", BOM_SPAN, "", safe=True)
            diagnostics.append(Diagnostic("the file starts with a byte-order mark", fix=fix, kind="bom"))
        return diagnostics

    def records(self) -> Iterator[tuple[DataPath, Any]]:
        """What the schema describes: the whole data, or each record in it."""
        if self.has_records:
            yield from (((index,), record) for index, record in enumerate(self.data))
        else:
            yield (), self.data

    def value(self, path: DataPath) -> Any:
        return reduce(getitem, path, self.data)

    def _find_body(self) -> Span:
        end = len(self.source.text)
        if not self.is_markdown:
            return Span(end, end)
        fences = find_fences(self.source) if self.notation.syntax == "frontmatter" else None
        return Span(fences.body if fences else 0, end)

    @cached_property
    def rough_source(self) -> Source:
        """For a search in a file that may be broken. Even one that is not UTF-8 shows its ASCII words here."""
        if self.failure is None:
            return self.source
        content = self.failure.content or self.source.content
        return Source(self.source.path, content.replace(b"\0", b"").decode(errors="ignore"))

    @cached_property
    def data_text(self) -> str:
        """The part of `rough_source` that is meant as data."""
        source = self.rough_source
        return source.text[: intended_end(source)] if self.notation.syntax == "frontmatter" else source.text

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.source, self.body.start)

    def is_shown_as_text(self, offset: int) -> bool:
        """Whether an offset of the body lies outside comments and fenced code. Most bodies need no parsing for this."""
        text = self.source.text
        if all(text.find(opener, self.body.start, offset) < 0 for opener in ("<!--", "```", "~~~")):
            return True
        return self.outline.in_prose(offset)

    @cached_property
    def unclosed_fence(self) -> Span | None:
        """The opening line of a code block that runs to the end of the body. Most bodies need no parsing for this."""
        return self.outline.unclosed_fence if may_have_unclosed_fence(self.source, self.body.start) else None

    @cached_property
    def _positions(self) -> Positions:
        return self._parsed.positions()

    def comments(self) -> list[Span]:
        return [*self._positions.comments, *self.outline.comments]

    def spelling(self, parent: DataPath, key: str) -> str:
        """How authors should write a key of the schema."""
        return keys.snake(key) if self.notation.converts(parent) else key

    def as_written(self, path: DataPath) -> DataPath:
        """A path into `data` with the author's keys. Keys that are not there are spelt as they should be."""
        written: list[str | int] = []
        value = self.written
        for depth, segment in enumerate(path):
            is_there = isinstance(value, dict) and segment in value
            if isinstance(segment, str) and not is_there and self.notation.converts(path[:depth]):
                segment = self._keys_as_written(value).get(segment) or keys.snake(segment)
            written.append(segment)
            value = _child(value, segment)
        return tuple(written)

    def _keys_as_written(self, value: Any) -> dict[str, str]:
        if id(value) not in self._spellings:
            self._spellings[id(value)] = {keys.camel(key): key for key in value} if isinstance(value, dict) else {}
        return self._spellings[id(value)]

    def name(self, path: DataPath) -> str:
        """A path in the author's words, such as `skills.domains[2].level`."""
        written = self.as_written(path)
        segments = written[1:] if self.has_records else written
        name = "".join(f"[{segment}]" if isinstance(segment, int) else f".{shorten(segment)}" for segment in segments)
        root_names = _RECORD_NAMES if self.has_records else _ROOT_NAMES
        return name.removeprefix(".") or root_names.get(self.notation.syntax, "the file")

    def entry(self, path: DataPath) -> Entry | None:
        """Where exactly this value is written. One that comes through an alias has no position of its own."""
        return self._positions.entries.get(self.as_written(path))

    def is_changed_by(self, fix: Fix, pointer: str) -> bool:
        """Whether a fix edits a value that the pointer names."""
        if pointer not in self._value_spans:
            entries = (self.entry(path) for path, _ in select(self.data, pointer))
            self._value_spans[pointer] = sorted({entry.value for entry in entries if entry})
        return any(overlapping(self._value_spans[pointer], edit.span) for edit in fix.edits)

    def key_spans(self, path: DataPath) -> list[Span]:
        """Every span in which the key of this value is written."""
        if mentions := self._positions.mentions.get(self.as_written(path)):
            return mentions
        entry = self.entry(path)
        return [entry.key] if entry and entry.key else []

    def span(self, location: Span | DataLocation | None) -> Span:
        if isinstance(location, DataLocation):
            return self._written_span(self.as_written(location.path), key=location.key)
        return location or self.source.line(1)

    def _written_span(self, path: DataPath, *, key: bool) -> Span:
        for length in range(len(path), 0, -1):
            if entry := self._positions.entries.get(path[:length]):
                wants_key = (key and length == len(path)) or entry.value.start == entry.value.end
                return entry.key if wants_key and entry.key else entry.value
        return self.source.line(1)

    def locate(self, diagnostic: Diagnostic, *, private: bool = False) -> Diagnostic:
        """Give a diagnostic its region and its owner, so that it no longer needs this document.

        The text of a `private` file stays out of excerpts and baselines.
        """
        source = diagnostic.source or self.source
        location = diagnostic.location
        span = source.line(1) if location is None else self.span(location)
        shows_text = location is not None and not private
        # Positions and list indices stay out of a fingerprint, so that it survives edits around the finding.
        path = location.path if isinstance(location, DataLocation) else ()
        key_names = [segment for segment in path if isinstance(segment, str)]
        marked_text = source[span].partition("\n")[0][:_FINGERPRINT_LENGTH] if shows_text else ""
        region = Region(
            path=source.path,
            start=source.position(span.start),
            end=source.position(span.end),
            excerpt=Excerpt.of(source, span) if shows_text else None,
            fingerprint_text="\n".join([*key_names, marked_text]),
        )
        fix = diagnostic.fix
        if fix and not fix.path:
            fix = fix._replace(path=source.path)
        return diagnostic._replace(region=region, owner=self.source.path, fix=fix, source=None)


def _child(value: Any, segment: str | int) -> Any:
    if isinstance(value, dict):
        return value.get(segment)
    return value[int(segment)] if isinstance(value, list) else None
