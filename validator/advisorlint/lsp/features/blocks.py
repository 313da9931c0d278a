"""Snippets that write a whole map at once, with the keys that the schema requires."""

import json
import re
from itertools import count

from advisorlint.lsp.cursor.focus import item_shape
from advisorlint.lsp.cursor.words import Keys
from advisorlint.readers.document import Document
from advisorlint.schema.fixes import PLAIN
from advisorlint.schema.shape import Shape

_MAX_DEPTH = 6  # A schema may contain itself.
_YAML_INDENT = "  "


def is_list(shape: Shape) -> bool:
    return "array" in shape.types or item_shape(shape) is not shape


def is_map(shape: Shape) -> bool:
    return bool(shape.keys) or "object" in shape.types


def toml_header(keys: Keys, shape: Shape) -> str:
    dotted = ".".join(key if re.fullmatch(r"[\w-]+", key, re.ASCII) else json.dumps(key) for key in keys)
    return f"[[{dotted}]]" if is_list(shape) else f"[{dotted}]"


class BlockWriter:
    """Writes one snippet, and numbers its tab stops."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._syntax = document.notation.syntax
        self._tab_stops = count(1)

    def toml_table(self, keys: Keys, shape: Shape) -> list[str]:
        lines = [escape(toml_header(keys, shape))]
        children = self._required(keys, item_shape(shape))
        tables = {name: child for name, child in children.items() if item_shape(child).required_keys}
        for name, child in children.items():
            if name not in tables:
                lines.append(f"{escape(name)} = {self.inline_value((*keys, name), child)}")
        for name, child in tables.items():
            lines += ["", *self.toml_table((*keys, name), child)]
        return lines

    def yaml_entry(self, keys: Keys, shape: Shape) -> list[str]:
        key = escape(keys[-1])
        if not item_shape(shape).required_keys:
            return [f"{key}: {self.inline_value(keys, shape)}"]
        lines = self.yaml_map(keys, item_shape(shape))
        if is_list(shape):
            lines = [("- " if number == 0 else _YAML_INDENT) + line for number, line in enumerate(lines)]
        return [f"{key}:", *(_YAML_INDENT + line for line in lines)]

    def yaml_map(self, keys: Keys, shape: Shape) -> list[str]:
        lines = []
        for name, child in self._required(keys, shape).items():
            lines += self.yaml_entry((*keys, name), child)
        return lines

    def inline_value(self, keys: Keys, shape: Shape) -> str:
        if item_shape(shape) is not shape and len(keys) <= _MAX_DEPTH:
            return f"[{self._inline_item(keys, item_shape(shape))}]"
        return self._inline_item(keys, shape)

    def _inline_item(self, keys: Keys, shape: Shape) -> str:
        if children := self._required(keys, shape):
            separator = " = " if self._syntax == "toml" else ": "
            pairs = [
                escape(json.dumps(name)) + separator + self.inline_value((*keys, name), child)
                for name, child in children.items()
            ]
            return "{ " + ", ".join(pairs) + " }"
        tab_stop = next(self._tab_stops)
        if shape.choices:
            return self._choice(tab_stop, shape)
        if is_list(shape):
            return f"[${tab_stop}]"
        if is_map(shape):
            return f"{{${tab_stop}}}"
        return f'"${tab_stop}"' if "string" in shape.types or not shape.types else f"${tab_stop}"

    def _choice(self, tab_stop: int, shape: Shape) -> str:
        are_words = all(isinstance(choice, str) and PLAIN.fullmatch(choice) for choice in shape.choices)
        literals = shape.choices if are_words else [json.dumps(choice) for choice in shape.choices]
        options = ",".join(re.sub(r"[\\,|]", r"\\\g<0>", literal) for literal in literals)
        quote = '"' if are_words and self._syntax in ("toml", "json") else ""
        return f"{quote}${{{tab_stop}|{options}|}}{quote}"

    def _required(self, keys: Keys, shape: Shape) -> dict[str, Shape]:
        if len(keys) > _MAX_DEPTH:
            return {}
        return {self._document.spelling(keys, key): shape.child(key) for key in shape.required_keys}


def escape(text: str) -> str:
    """Make text stand for itself in a snippet."""
    return re.sub(r"[\\$]", r"\\\g<0>", text)
