"""Completing keys, values and blocks from a format's schema, and names from its links."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from advisorlint.base.source import Span
from advisorlint.checks.cross_file.link import Link
from advisorlint.engine.discovery.conditions import is_true_of_path
from advisorlint.lsp.cursor.focus import Focus, item_shape
from advisorlint.lsp.features.blocks import BlockWriter, escape, is_list, toml_header
from advisorlint.lsp.features.hover import describe, describe_choice
from advisorlint.lsp.features.toml_headers import HeaderLine, header_line, open_tables
from advisorlint.readers.document import Syntax
from advisorlint.schema.fixes import PLAIN
from advisorlint.schema.shape import Shape

_SEPARATOR = re.compile(r"[ \t]*[:=.\]]")
_YAML_LINE_START = re.compile(r" *(?P<dashes>(?:- +)*)")
_FILES_SHOWN = 3


class Completion(NamedTuple):
    label: str
    text: str  # For a block, in the syntax of snippets.
    kind: Literal["key", "choice", "name", "block"]
    description: str
    span: Span | None = None  # What the text replaces, if that is not just the word.


def completions(focus: Focus) -> Iterator[Completion]:
    role = focus.word.role
    shape = item_shape(focus.shape_at(focus.word.parents))
    header = header_line(focus)
    if focus.link:
        yield from _names(focus, focus.link)
    elif role in ("value", "item"):
        yield from _choices(shape, focus.document.notation.syntax)
    if role == "table":
        yield from _table_names(focus, header)
    elif role != "value":
        keys = _missing_keys(focus, shape)
        yield from _keys(focus, keys)
        yield from _yaml_blocks(focus, shape, keys)
        yield from _json_blocks(focus, keys)
    if header and header.ends_table:
        yield from _toml_blocks(focus, header)


def _names(focus: Focus, link: Link) -> Iterator[Completion]:
    candidates = focus.collection.targets_of(link)
    for name in sorted(candidates.names(link)):
        targets = candidates.find(link, name).targets[:_FILES_SHOWN]
        if paths := [target.path.display for target in targets if target is not focus.summary]:
            yield Completion(name, _literal(name, focus.document.notation.syntax), "name", ", ".join(paths))


def _choices(shape: Shape, syntax: Syntax) -> Iterator[Completion]:
    for choice in shape.choices:
        label = choice if isinstance(choice, str) else json.dumps(choice)
        yield Completion(label, _literal(choice, syntax), "choice", describe_choice(shape, label))


def _missing_keys(focus: Focus, shape: Shape) -> dict[str, Shape]:
    """Return the keys that the map does not have yet, as they should be written."""
    parents = focus.word.parents
    keys = {focus.document.spelling(parents, key): shape.child(key) for key in shape.keys}
    if not parents:
        keys = keys | dict(_keys_that_select_a_format(focus))
    return {name: child for name, child in keys.items() if name not in focus.cursor.sibling_keys}


def _keys_that_select_a_format(focus: Focus) -> Iterator[tuple[str, Shape]]:
    """Yield each top-level key that would put this file in a format of higher precedence."""
    path = focus.summary.path
    for format in focus.settings.catalogue.by_precedence:
        if format is focus.format:
            return
        for condition in format.detect if format.matches_path(path) else ():
            if "key" in condition and is_true_of_path(condition, path, focus.collection.files):
                key = condition["key"]
                yield key, format.schema.shape.at(format.notation(path).converted((key,)))


def _keys(focus: Focus, keys: dict[str, Shape]) -> Iterator[Completion]:
    syntax = focus.document.notation.syntax
    separator = " = " if syntax == "toml" else ": "
    for name, shape in keys.items():
        text = json.dumps(name) if syntax == "json" else name
        yield Completion(name, text if _has_separator(focus) else text + separator, "key", describe(shape))


def _has_separator(focus: Focus) -> bool:
    return _SEPARATOR.match(focus.document.source.text, focus.word.span.end) is not None


def _table_names(focus: Focus, header: HeaderLine | None) -> Iterator[Completion]:
    """Offer tables after `[`, and lists of tables after `[[`."""
    parents = focus.word.parents
    for keys, shape in open_tables(focus, parents).items():
        name = ".".join(keys[len(parents) :])
        if header is None or focus.document.source.text.startswith(".", focus.word.span.end):
            yield Completion(name, name, "key", describe(shape))
        elif is_list(shape) == (header.opening == "[["):
            closing = "]" * (len(header.opening) - len(header.closing))
            yield Completion(name, name + closing, "key", describe(shape))


def _toml_blocks(focus: Focus, header: HeaderLine) -> Iterator[Completion]:
    parents = focus.word.parents if header.opening else ()
    for keys, shape in open_tables(focus, parents).items():
        if item_shape(shape).required_keys and (header.opening != "[[" or is_list(shape)):
            snippet = "\n".join(BlockWriter(focus.document).toml_table(keys, shape))
            yield Completion(toml_header(keys, shape), snippet, "block", describe(shape), header.span)


def _yaml_blocks(focus: Focus, shape: Shape, keys: dict[str, Shape]) -> Iterator[Completion]:
    word, source = focus.word, focus.document.source
    line = source.line_at(word.span.start)
    before = _YAML_LINE_START.fullmatch(source.text, line.start, word.span.start)
    is_alone = not source[Span(word.span.end, line.end)].strip()
    if before is None or not is_alone or focus.document.notation.syntax not in ("frontmatter", "yaml"):
        return
    line_break = "\n" + " " * len(before["dashes"])  # The editor adds the line's own indentation.
    if word.role == "item" and len(shape.required_keys) > 1 and not focus.cursor.sibling_keys:
        names = [focus.document.spelling(word.parents, key) for key in shape.required_keys]
        lines = BlockWriter(focus.document).yaml_map(word.parents, shape)
        yield Completion(", ".join(names), line_break.join(lines), "block", describe(shape))
    for name, child in keys.items():
        if item_shape(child).required_keys:
            lines = BlockWriter(focus.document).yaml_entry((*word.parents, name), child)
            yield Completion(f"{name}: …", line_break.join(lines), "block", describe(child))


def _json_blocks(focus: Focus, keys: dict[str, Shape]) -> Iterator[Completion]:
    if focus.document.notation.syntax != "json" or _has_separator(focus):
        return
    for name, child in keys.items():
        if item_shape(child).required_keys:
            value = BlockWriter(focus.document).inline_value((*focus.word.parents, name), child)
            yield Completion(f"{name}: …", f"{escape(json.dumps(name))}: {value}", "block", describe(child))


def _literal(value: Any, syntax: Syntax) -> str:
    """Write a value in a syntax, with quotes only where they are needed."""
    is_yaml = syntax in ("frontmatter", "yaml")
    if isinstance(value, str) and (syntax in ("lines", "markdown") or (is_yaml and PLAIN.fullmatch(value))):
        return value
    return json.dumps(value, ensure_ascii=False)
