"""The files of a new advisor, from the `template.toml` beside a format's manifest."""

import os
import re
from string import Template
from typing import Any
from unicodedata import combining, normalize

import tomli_w

from advisorlint.base.diagnostics import CheckError
from advisorlint.base.files import Workspace
from advisorlint.base.wording import format_value
from advisorlint.findings import refuse
from advisorlint.readers.document import Notation
from advisorlint.schema.documents import BUNDLED, uri_of
from advisorlint.schema.loading import Schema
from advisorlint.schema.validate import schema_diagnostics
from advisorlint.setup.formats import Format

TEMPLATE = "template.toml"
_TEMPLATE_SCHEMA = Schema(uri_of(os.path.join(BUNDLED, "template.schema.json")))


def has_template(format: Format) -> bool:
    return os.path.exists(os.path.join(format.folder, TEMPLATE))


def lay_out(format: Format, given_name: str) -> dict[str, str]:
    """Texts by relative path. The first is the file that is in this format."""
    plain = "".join(letter for letter in normalize("NFKD", given_name) if not combining(letter))
    if not re.fullmatch(r"[A-Za-z0-9]+(?:[ _-][A-Za-z0-9]+)*", plain):
        help_text = "use Latin letters and digits, with a space or a hyphen between words"
        raise CheckError(f"{format_value(given_name)} cannot be a name: {help_text}")
    document = Workspace().open(os.path.join(format.folder, TEMPLATE), Notation("toml"))
    refuse(document)
    refuse(document, schema_diagnostics(document, _TEMPLATE_SCHEMA))
    suffix = document.data.get("suffix", "")
    name = re.sub("[ _]", "-", plain.lower()).removesuffix(suffix) + suffix
    title = given_name if given_name[0].isupper() and not suffix else name.replace("-", " ").title()
    words = {"name": name, "title": title, "todo": "TODO(advisorlint)"}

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
