"""The files of a new advisor, from the `template.toml` beside a format's manifest."""

import posixpath
import re
from string import Template
from typing import Any, NamedTuple
from unicodedata import combining, normalize

import tomli_w

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_value
from advisorlint.checks.data.placeholders import MARKER
from advisorlint.disk.files import Files
from advisorlint.formats.format import Format
from advisorlint.readers.document import Notation, read_document
from advisorlint.readers.rejection import reject_if_invalid
from advisorlint.schema.loading.files import BUNDLED, uri_of
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import schema_diagnostics

# The Latin letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = {"æ": "ae", "ð": "d", "đ": "d", "ı": "i", "ł": "l", "ø": "o", "œ": "oe", "ß": "ss", "þ": "th"}
_TEMPLATE = "template.toml"
_TEMPLATE_SCHEMA = Schema(uri_of(BUNDLED.child("template.schema.json")))


class FoundTemplate(NamedTuple):
    path: FilePath
    format: Format  # The one that it was written for.


def find_template(format: Format, files: Files) -> FoundTemplate | None:
    """A format's own template, or else that of the nearest format that it extends."""
    candidates = (FoundTemplate(ancestor.folder.child(_TEMPLATE), ancestor) for ancestor in format.lineage)
    return next((candidate for candidate in candidates if files.exists(candidate.path)), None)


def moved_to_match(texts: dict[str, str], format: Format, given_name: str) -> dict[str, str]:
    """Give the main file of an inherited template a path that the format matches."""
    (main_path, main_text), *others = texts.items()
    if format.matches_path(main_path):
        return texts
    new_path = format.files[0].replace("**/", "").replace("*", _slug(given_name))
    old_folder, new_folder = posixpath.dirname(main_path), posixpath.dirname(new_path)
    moved = {new_path: main_text}
    for path, text in others:
        if path.startswith(f"{old_folder}/"):
            moved[posixpath.join(new_folder, path.removeprefix(f"{old_folder}/"))] = text
    return moved


def render_template(path: FilePath, given_name: str, files: Files) -> dict[str, str]:
    """Texts by relative path. The first is the file that is in the template's format."""
    slug = _slug(given_name)
    template = read_document(files, path, Notation("toml"))
    reject_if_invalid(template)
    reject_if_invalid(template, schema_diagnostics(template, _TEMPLATE_SCHEMA))
    suffix = template.data.get("suffix", "")
    name = slug.removesuffix(suffix) + suffix
    title = given_name if given_name[0].isupper() and not suffix else name.replace("-", " ").title()
    filled = _substitute(template.data, {"name": name, "title": title, "todo": MARKER})
    texts = {
        relative_path: content if isinstance(content, str) else tomli_w.dumps(content)
        for relative_path, content in filled["files"].items()
    }
    main_text = next(iter(texts.values()))
    return texts | dict.fromkeys(filled.get("copies", []), main_text)


def _slug(name: str) -> str:
    without_accents = "".join(letter for letter in normalize("NFKD", name) if not combining(letter))
    without_accents = "".join(_PLAIN_LETTERS.get(letter.lower(), letter) for letter in without_accents)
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
