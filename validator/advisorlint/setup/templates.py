"""The files of a new advisor, from the `template.toml` beside a format's manifest."""

import re
from string import Template
from typing import Any
from unicodedata import combining, normalize

import tomli_w

from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.base.results import CheckError
from advisorlint.base.wording import format_value
from advisorlint.readers.document import Notation, read_document
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.documents import BUNDLED, uri_of
from advisorlint.schema.loading import Schema
from advisorlint.schema.validate import schema_diagnostics
from advisorlint.setup.formats import Format

_TEMPLATE = "template.toml"
_TEMPLATE_SCHEMA = Schema(uri_of(BUNDLED.child("template.schema.json")))


def find_template(format: Format, files: Files) -> FilePath | None:
    path = format.folder.child(_TEMPLATE)
    return path if files.exists(path) else None


def render_template(path: FilePath, given_name: str, files: Files) -> dict[str, str]:
    """Texts by relative path. The first is the file that is in the template's format."""
    slug = _slug(given_name)
    template = read_document(files, path, Notation("toml"))
    reject_if_invalid(template)
    reject_if_invalid(template, schema_diagnostics(template, _TEMPLATE_SCHEMA))
    suffix = template.data.get("suffix", "")
    name = slug.removesuffix(suffix) + suffix
    title = given_name if given_name[0].isupper() and not suffix else name.replace("-", " ").title()
    filled = _substitute(template.data, {"name": name, "title": title, "todo": "TODO(advisorlint)"})
    texts = {
        relative_path: content if isinstance(content, str) else tomli_w.dumps(content)
        for relative_path, content in filled["files"].items()
    }
    main_text = next(iter(texts.values()))
    return texts | dict.fromkeys(filled.get("copies", []), main_text)


def _slug(name: str) -> str:
    without_accents = "".join(letter for letter in normalize("NFKD", name) if not combining(letter))
    if not re.fullmatch(r"[A-Za-z0-9]+(?:[ _-][A-Za-z0-9]+)*", without_accents):
        help_text = "use Latin letters and digits, with a space or a hyphen between words"
        raise CheckError(f"{format_value(name)} cannot be a name: {help_text}")
    return re.sub("[ _]", "-", without_accents.lower())


def _substitute(value: Any, variables: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {_substitute(key, variables): _substitute(child, variables) for key, child in value.items()}
    if isinstance(value, list):
        return [_substitute(item, variables) for item in value]
    return Template(value).safe_substitute(variables) if isinstance(value, str) else value
