"""What reading a file and applying its schema found."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, maps
from advisorlint.base.similarity import Names
from advisorlint.checks.context import FileContext
from advisorlint.checks.file_layout import with_folder_name_fix
from advisorlint.checks.path_fields import is_listed_in
from advisorlint.checks.registry import check
from advisorlint.readers.keys import camel, snake
from advisorlint.schema import fixes
from advisorlint.schema import unknown_keys as keys
from advisorlint.schema.loading import Schema
from advisorlint.schema.validate import SCHEMA_KIND


@check("reading", public=False)
def reading(context: FileContext, kind: str) -> Iterator[Diagnostic]:
    yield from (diagnostic for diagnostic in context.document.diagnostics if diagnostic.kind == kind)
    for companion in context.companions:
        if companion.failure and companion.failure.kind == kind:
            diagnostic = companion.failure.diagnostic
            yield diagnostic._replace(source=diagnostic.source or companion.source)


@check("schema")
def schema(
    context: FileContext,
    part: Schema | None = None,
    folder_field: str | None = None,
    waiver: dict[str, Any] | None = None,
) -> Iterator[Diagnostic]:
    kinds = [part.uris[0] if part else SCHEMA_KIND]
    if waiver and context.validation.diagnostics and not is_listed_in(context, waiver["file"], waiver["field"]):
        kinds.append(waiver["part"].uris[0])
    for diagnostic in context.validation.diagnostics:
        if diagnostic.kind in kinds:
            yield with_folder_name_fix(context, diagnostic, folder_field) if folder_field else diagnostic


@check("schema", public=False)
def unknown_key(context: FileContext) -> Iterator[Diagnostic]:
    document, schema = context.document, context.schema
    for base, record in document.records():
        unlisted = list(keys.unlisted(record, schema.shape))
        lost = {str(path[-1]) for path, _ in unlisted}
        for path, present in unlisted:
            parent, written = path[:-1], str(document.as_written((*base, *path))[-1])
            if (*base, *path) in context.validation.invalid_paths or not schema.shape_at(
                record, parent
            ).lists_every_key:
                continue
            shape = schema.shape.at(parent)
            correction = Names(document.spelling(parent, key) for key in shape.keys).correct_typo(written)
            if correction or parent or not context.open_top_level or context.level == "strict":
                diagnostic = keys.unknown_key(document, (*base, *path), present, shape)
                yield (
                    diagnostic
                    if correction
                    else diagnostic._replace(help=_misplaced(context, path, lost) or diagnostic.help)
                )


def _misplaced(context: FileContext, path: DataPath, lost: set[str]) -> str | None:
    """One line too low in TOML, or one indent out in YAML, and a key lands in the wrong map."""
    document, root = context.document, context.schema.shape
    above = [path[:length] for length in reversed(range(len(path) - 1))]
    beside = [(*path[:length], key) for length in reversed(range(len(path))) for key in root.at(path[:length]).keys]
    homes = {one: root.at(one).keys or root.at((*one, 0)).keys for one in above + beside}
    # A header that is lost leaves all of its keys behind, so the home that knows most of them is the one.
    fitting = (one for one, known in homes.items() if path[-1] in known)
    home = max(fitting, key=lambda one: len(lost.intersection(homes[one])), default=None)
    if home is None:
        return None
    if not root.at(home).keys:
        return f"move it into an entry of {document.name(home)}"
    return f"move it {keys.destination(document, home)}"


@check("schema", public=False)
def key_case(context: FileContext) -> Iterator[Diagnostic]:
    document = context.document

    for written, present in maps(document.written) if document.notation.convert_keys else ():
        for key in filterfalse(str.islower, present):
            parent, name = tuple(camel(step) if isinstance(step, str) else step for step in written), camel(key)
            is_known = document.notation.converts(parent) and name in context.schema.shape.at(parent).keys
            if is_known and key != snake(name):
                fix = fixes.rename_key(document, (*parent, name), snake(name))
                message = f"{document.name((*parent, name))} is not in snake_case"
                yield Diagnostic(message, DataLocation((*parent, name), key=True), f"write {snake(name)}", fix)
