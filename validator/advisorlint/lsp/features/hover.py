"""Explaining a key or a value in the schema's words."""

import json
import re

from advisorlint.lsp.cursor.focus import Focus, item_shape
from advisorlint.schema.shape import Shape


def hover_text(focus: Focus) -> str:
    word = focus.word
    if not word.text or focus.document.notation.syntax == "markdown":
        return ""
    if word.role in ("key", "table"):
        return describe(focus.shape_at((*word.parents, word.text)))
    shape = focus.shape_at(word.parents)
    return describe_choice(item_shape(shape), word.text) or describe(shape)


def describe(shape: Shape) -> str:
    paragraphs = [shape.description] if shape.description else []
    if defaults := shape.keyword_values("default"):
        paragraphs.append(f"Default: `{json.dumps(defaults[0], ensure_ascii=False)}`")
    return "\n\n".join(paragraphs)


def describe_choice(shape: Shape, choice: str) -> str:
    """Return the description's line of the form `- CHOICE: meaning`."""
    line = re.search(rf"^- (`?{re.escape(choice)}`?: .*)", shape.description, re.MULTILINE)
    return line[1] if line else ""
