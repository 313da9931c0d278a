"""The files of a new advisor, from the `template.toml` beside a format's manifest."""

import os
import re
from string import Template
from typing import Any

import tomli_w

from advisorlint.diagnostics import CheckError
from advisorlint.documents.document import Notation
from advisorlint.findings import refuse
from advisorlint.formats.format import Format
from advisorlint.phrasing import shown
from advisorlint.validation.schema import Schema
from advisorlint.validation.schema_files import BUNDLED, uri_of
from advisorlint.validation.violations import schema_faults
from advisorlint.workspace import Workspace

TEMPLATE = "template.toml"
_TEMPLATE_SCHEMA = Schema(uri_of(os.path.join(BUNDLED, "template.schema.json")))


def has_template(format: Format) -> bool:
    return os.path.exists(os.path.join(format.folder, TEMPLATE))


def lay_out(format: Format, given_name: str) -> dict[str, str]:
    """Texts by relative path. The first is the file that is in this format."""
    if not re.fullmatch(r"[A-Za-z0-9]+(?:[ _-][A-Za-z0-9]+)*", given_name):
        raise CheckError(f"{shown(given_name)} cannot be a name: use a-z and 0-9, with hyphens between words")
    document = Workspace().open(os.path.join(format.folder, TEMPLATE), Notation("toml"))
    refuse(document)
    refuse(document, schema_faults(document, _TEMPLATE_SCHEMA))
    suffix = document.data.get("suffix", "")
    name = re.sub("[ _]", "-", given_name.lower()).removesuffix(suffix) + suffix
    words = {"name": name, "title": name.replace("-", " ").title(), "todo": "TODO(advisorlint)"}

    def fill(value: Any) -> Any:
        if isinstance(value, dict):
            return {fill(key): fill(child) for key, child in value.items()}
        if isinstance(value, list):
            return [fill(item) for item in value]
        return Template(value).safe_substitute(words) if isinstance(value, str) else value

    files = {
        path: text if isinstance(text, str) else tomli_w.dumps(text)
        for path, text in fill(document.data["files"]).items()
    }
    main = next(iter(files.values()))
    return files | dict.fromkeys(fill(document.data.get("copies", [])), main)
