"""Completing keys and values from a format's schema, and names from its links."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from advisorlint.checks.links import Link
from advisorlint.lsp.focus import Focus, item_shape
from advisorlint.lsp.hover import describe, describe_choice
from advisorlint.readers.document import Syntax
from advisorlint.schema.fixes import PLAIN
from advisorlint.schema.shape import Shape

_SEPARATOR = re.compile(r"[ \t]*[:=.\]]")
_FILES_SHOWN = 3


class Completion(NamedTuple):
    label: str
    text: str  # What takes the place of the word.
    kind: Literal["key", "choice", "name"]
    description: str


def completions(focus: Focus) -> Iterator[Completion]:
    role = focus.word.role
    shape = item_shape(focus.shape_at(focus.word.parents))
    if focus.link:
        yield from _names(focus, focus.link)
    elif role in ("value", "item"):
        yield from _choices(shape, focus.document.notation.syntax)
    if role != "value":
        yield from _keys(focus, shape)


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


def _keys(focus: Focus, shape: Shape) -> Iterator[Completion]:
    word, document = focus.word, focus.document
    separator = " = " if document.notation.syntax == "toml" else ": "
    if word.role == "table" or _SEPARATOR.match(document.source.text, word.span.end):
        separator = ""
    for key in shape.keys:
        name = document.spelling(word.parents, key)
        value_shape = item_shape(shape.child(key))
        is_table = bool(value_shape.keys) or "object" in value_shape.keyword_values("type")
        if name not in focus.cursor.sibling_keys and (is_table or word.role != "table"):
            yield Completion(name, name + separator, "key", describe(shape.child(key)))


def _literal(value: Any, syntax: Syntax) -> str:
    """Write a value in a syntax, with quotes only where they are needed."""
    if isinstance(value, str) and (syntax in ("lines", "markdown") or (syntax != "toml" and PLAIN.fullmatch(value))):
        return value
    return json.dumps(value, ensure_ascii=False)
