"""Help text that shows what to type for a missing key, in the syntax of the file."""

from advisorlint.base.pointers import DataPath
from advisorlint.base.wording import format_value, join_words
from advisorlint.readers.document import Document
from advisorlint.schema.messages.values import format_choice
from advisorlint.schema.shape import Shape


def help_to_add(document: Document, path: DataPath, shape: Shape) -> str:
    """Say how to add the key at `path`, whose value has this shape."""
    is_list = "array" in shape.types
    map_shape = shape.child(0) if is_list else shape
    if _is_map(map_shape) and document.notation.syntax != "lines":
        required = [document.spelling(path, key) for key in map_shape.required_keys]
        help_text = f"add {_map_snippet(document, path, required, is_list=is_list)}"
    else:
        help_text = f"add {_value_snippet(document, path, shape)}"
    has_other_values = len(shape.types - {"null"}) > 1
    if len(shape.choices) > 1 and not has_other_values:
        return f"{help_text}, set to {join_words(map(format_choice, shape.choices), 'or')}"
    first_sentence = shape.description.partition("\n")[0].partition(". ")[0].rstrip(".")
    if not first_sentence:
        return help_text
    return f"{help_text} {first_sentence}" if help_text.endswith(".") else f"{help_text}. {first_sentence}"


def toml_header(document: Document, path: DataPath, *, is_list: bool) -> str:
    """Write the header of the table at `path`. A header has no list indices."""
    name = ".".join(segment for segment in document.as_written(path) if isinstance(segment, str))
    return f"[[{name}]]" if is_list else f"[{name}]"


def _is_map(shape: Shape) -> bool:
    types = shape.types
    return "object" in types or (not types and bool(shape.keys))


def _map_snippet(document: Document, path: DataPath, required: list[str], *, is_list: bool) -> str:
    syntax = document.notation.syntax
    key = _key_snippet(document, path)
    if syntax == "json" or _is_in_flow_map(document, path):
        entries = ", ".join(f"{_with_separator(name, syntax)} ..." for name in required) or "..."
        return f"{key} [{{ {entries} }}]" if is_list else f"{key} {{ {entries} }}"
    names = join_words(required) or "its keys"
    if syntax == "toml":
        return f"{toml_header(document, path, is_list=is_list)} with {names} below it"
    if is_list:
        return f"{key} and below it a - item with {names}"
    return f"{key} with {names} indented below it"


def _value_snippet(document: Document, path: DataPath, shape: Shape) -> str:
    syntax = document.notation.syntax
    if syntax == "lines":
        return document.spelling(path[:-1], str(path[-1]))
    snippet = f"{_key_snippet(document, path)} {_sample_value(shape)}"
    # At the end of a TOML file, a key would belong to the last table.
    if syntax == "toml" and len(path) == 1 and _has_toml_header(document):
        return f"{snippet} above the first table"
    return snippet


def _sample_value(shape: Shape) -> str:
    if len(shape.choices) == 1:
        return format_value(shape.choices[0])
    types = shape.types
    if "array" in types and "string" not in types:
        return '["..."]' if "string" in shape.child(0).types else "[...]"
    return '"..."' if "string" in types else "..."


def _key_snippet(document: Document, path: DataPath) -> str:
    return _with_separator(document.spelling(path[:-1], str(path[-1])), document.notation.syntax)


def _with_separator(key: str, syntax: str) -> str:
    if syntax == "toml":
        return f"{key} ="
    return f"{format_value(key)}:" if syntax == "json" else f"{key}:"


def _is_in_flow_map(document: Document, path: DataPath) -> bool:
    """Return whether the key belongs between braces, where there can be no header and no indentation."""
    parent = document.entry(path[:-1])
    return parent is not None and document.source[parent.value].startswith("{")


def _has_toml_header(document: Document) -> bool:
    return any(line.lstrip().startswith("[") for line in document.source.text.splitlines())
