"""The generated files in schemas/: each format's schema in several variants, and an index of them."""

import json
from collections.abc import Iterable
from typing import Any

from typed_schemas import for_types
from zod_schemas import for_zod

from advisorlint.formats.format import Format

INDEX_VERSION = 1


def schema_files(formats: Iterable[Format]) -> dict[str, str]:
    """Return the texts by path from the top of the repository."""
    files: dict[str, str] = {}
    entries = {}
    for format in sorted(formats, key=lambda format: format.id):
        file_name = f"{format.id}.schema.json"
        variants = _variants(format)
        files |= {f"schemas/{folder}/{file_name}": text for folder, text in variants.items()}
        paths = {folder: file_name if folder == "dist" else f"../{folder}/{file_name}" for folder in variants}
        entries[format.id] = _describe(format) | {"schemas": paths}
    files["schemas/dist/index.json"] = _as_json({"version": INDEX_VERSION, "formats": entries})
    return files


def _variants(format: Format) -> dict[str, str]:
    """Return the texts by folder."""
    dist_text = format.exported(for_editors=False)
    dist_schema = json.loads(dist_text)
    variants = {"dist": dist_text, "editor": format.exported(for_editors=True), "zod": _as_json(for_zod(dist_schema))}
    typed_schema = for_types(dist_schema)
    if typed_schema != dist_schema:
        variants["typed"] = _as_json(typed_schema)
    return variants


def _describe(format: Format) -> dict[str, Any]:
    """Return what a loader in any language needs to know about a format."""
    entry = {
        "title": format.title,
        "files": list(format.files),
        "notFiles": list(format.not_files),
        "anyCase": format.any_case,
        "syntax": format.syntax,
        "convertKeys": format.convert_keys,
        "freeForm": list(format.free_form),
        "openTopLevel": format.open_top_level,
    }
    if format.syntax == "lines":
        entry["linePattern"] = _portable_pattern(format.line.pattern)
    return entry


def _portable_pattern(pattern: str) -> str:
    """Anchor a Python pattern, and spell its named groups as JavaScript does."""
    return f"^(?:{pattern.replace('(?P<', '(?<')})$"


def _as_json(data: Any) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"
