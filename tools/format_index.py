"""schemas/dist/index.json: what a loader in any language needs to know about each format."""

from collections.abc import Iterable
from typing import Any

from advisorlint.setup.formats import Format

INDEX_VERSION = 1


def format_index(formats: Iterable[Format]) -> dict[str, Any]:
    ordered = sorted(formats, key=lambda format: format.id)
    return {"version": INDEX_VERSION, "formats": {format.id: _entry(format) for format in ordered}}


def _entry(format: Format) -> dict[str, Any]:
    file_name = f"{format.id}.schema.json"
    entry = {
        "title": format.title,
        "files": list(format.files),
        "notFiles": list(format.not_files),
        "anyCase": format.any_case,
        "syntax": format.syntax,
        "convertKeys": format.convert_keys,
        "freeForm": list(format.free_form),
        "openTopLevel": format.open_top_level,
        "schemas": {"dist": file_name, "editor": f"../editor/{file_name}", "zod": f"../zod/{file_name}"},
    }
    if format.syntax == "lines":
        entry["linePattern"] = _portable_pattern(format.line.pattern)
    return entry


def _portable_pattern(pattern: str) -> str:
    """Anchor a Python pattern, and spell its named groups as JavaScript does."""
    return f"^(?:{pattern.replace('(?P<', '(?<')})$"
