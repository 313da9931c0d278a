"""Which files are private, and keeping their values out of what findings say."""

import re
from functools import lru_cache
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, children, maps, select, to_pointer
from advisorlint.base.source import has_words
from advisorlint.base.wording import format_value, shorten
from advisorlint.checks.options import AnyLink
from advisorlint.disk.files import Files
from advisorlint.engine.discovery.detection import first_match
from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format
from advisorlint.formats.rule import Rule
from advisorlint.readers.document import Document
from advisorlint.readers.keys import snake
from advisorlint.schema.schema import Schema

HIDDEN = "<hidden>"
_QUOTED = lazy_regex(r'"(?:[^"\\]|\\.)*+"')
_SUGGESTION = lazy_regex(rf"did you mean ({_QUOTED.pattern})\? ?(?:Otherwise )?(.?)")
_STAND_INS = ('"one"', '"two"', '"..."')  # What help texts show in place of a value.
_NUMBER = lazy_regex(r"[0-9]{2,}")
_USUAL_KEY = lazy_regex(r"[a-z_][A-Za-z_-]*")


def is_private(path: FilePath, format: Format, catalogue: Catalogue, files: Files, *, is_chosen: bool) -> bool:
    """A file stays private when a link or a setting gives it another format."""
    real_path = files.real_path(path)
    if format.private or not (is_chosen or real_path != path):
        return format.private
    private_formats = [other for other in catalogue.by_precedence if other.private]
    return any(first_match(spelling, private_formats, files) for spelling in {path, real_path})


def without_values(diagnostic: Diagnostic, rule: Rule, format: Format, document: Document) -> Diagnostic:
    """File names and references stay, as a finding about them is of no use without them."""
    diagnostic = diagnostic._replace(region=diagnostic.region._replace(excerpt=None))
    if rule.check and (rule.check.stage == "path" or rule.option_values(AnyLink)):
        return diagnostic
    message = diagnostic.message
    help_text = diagnostic.help and _hide_in_help(diagnostic.help, rule, format)
    location = diagnostic.location
    if isinstance(location, DataLocation):
        for _, value in select(document.data, to_pointer(location.path)):
            message = _hide_unquoted(value, message)
        if depth := _depth_of_stray_text(location.path, format, document):
            message = message.replace(shorten(str(document.as_written(location.path)[depth - 1])), HIDDEN)
            location = DataLocation(location.path[: depth - 1])
    elif location and diagnostic.kind:  # A reader may repeat what it has met without quotes.
        marked = document.source[location]
        message = _hide_marked(marked, message, format)
        help_text = help_text and _hide_marked(marked, help_text, format)
    message = rule.message or _hide_in_message(message, format)
    return diagnostic._replace(message=message, help=help_text or None, location=location)


def _hide_in_message(message: str, format: Format) -> str:
    public = _words_of(format.schema)
    return _QUOTED.sub(lambda quoted: quoted[0] if quoted[0] in public else HIDDEN, message)


def _hide_in_help(help_text: str, rule: Rule, format: Format) -> str:
    """Help also has examples in quotes. A suggestion is hidden too, as it is nearly the value itself."""
    public = _words_of(format.schema)
    suggestion = _SUGGESTION.match(help_text)
    if suggestion and suggestion[1] not in public:
        help_text = suggestion[2].lower() + help_text[suggestion.end() :]

    def hide(quoted: re.Match[str]) -> str:
        is_example = quoted[0] in public or quoted[0] in _STAND_INS or quoted[0] in (rule.help or "")
        return quoted[0] if is_example else HIDDEN

    return _QUOTED.sub(hide, help_text)


def _hide_unquoted(value: Any, message: str) -> str:
    if isinstance(value, str | bool | None):
        return message
    return re.sub(rf"(?<![\w.\[]){re.escape(format_value(value))}(?![\w\]])", HIDDEN, message)


def _hide_marked(marked: str, text: str, format: Format) -> str:
    if format_value(marked) in _words_of(format.schema) or not has_words(marked):
        return text
    pieces = [shorten(marked), *_NUMBER.findall(marked)]
    return re.sub(rf"(?<!\w)(?<!line )(?:{'|'.join(map(re.escape, pieces))})(?!\w)", HIDDEN, text)


def _depth_of_stray_text(path: DataPath, format: Format, document: Document) -> int:
    """The length of the path up to a key that is really part of a value, or else 0."""
    for depth, key in enumerate(document.as_written(path), 1):
        if isinstance(key, str) and format_value(key) not in _words_of(format.schema):
            has_no_value = [value for _, value in select(document.data, to_pointer(path[:depth]))] == [None]
            if has_no_value or not _USUAL_KEY.fullmatch(key):
                return depth
    return 0


@lru_cache
def _words_of(schema: Schema) -> frozenset[str]:
    """The keys and the choices of a schema, each as a message would quote it."""
    words: list[Any] = []
    for schema_file in schema.files.values():
        for _, subschema in maps(schema_file.contents):
            keys = [str(key) for key, _ in children(subschema.get("properties"))]
            words += [*keys, *map(snake, keys), subschema.get("const")]
            words += [choice for _, choice in children(subschema.get("enum"))]
    return frozenset(map(format_value, words))
