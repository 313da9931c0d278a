"""Checks that report what the reader and the schema found."""

from collections.abc import Iterator, Sequence
from typing import Literal

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.checks.context import FileContext
from advisorlint.checks.folder.layout import with_folder_name_fix
from advisorlint.checks.folder.path_fields import maps_that_list
from advisorlint.checks.options import Field, OwnPart, SeparatePart, Table, Text
from advisorlint.checks.registry import check
from advisorlint.schema.validators.failures import SCHEMA_KIND


@check("reading")
def reading(
    context: FileContext,
    *,
    kind: Literal[
        "syntax",
        "encoding",
        "unreadable",
        "limit",
        "truncated-value",
        "swallowed-line",
        "unportable-yaml",
        "unindented-yaml",
        "unportable-toml",
        "bom",
        "fence-space",
    ],
    no_fix_in: Sequence[Field] = (),
) -> Iterator[Diagnostic]:
    """Reports one kind of problem found while reading the file.

    Options:
        kind: The kind of problem.
        no_fix_in: Fields in which the problem gets no fix.
    """
    document = context.document
    for diagnostic in context.reading_diagnostics:
        if diagnostic.kind != kind:
            continue
        fix = diagnostic.fix
        if fix and any(document.is_changed_by(fix, field) for field in no_fix_in):
            diagnostic = diagnostic._replace(fix=None)
        yield diagnostic


class _Waiver(Table):
    """
    Options:
        part: The part to skip.
        file: The other file, relative to this file's folder.
        field: The field of the other file that contains the paths, with keys as they are written.
        beside: A key that must be in the same map as the path.
    """

    part: SeparatePart
    file: Text
    field: Field
    beside: Text | None = None


@check("schema", public=True)
def schema(
    context: FileContext,
    *,
    part: OwnPart | None = None,
    folder_field: Field | None = None,
    waiver: _Waiver | None = None,
) -> Iterator[Diagnostic]:
    """Reports errors from the format's schema.

    Options:
        part: Report only the errors from this part of the schema. The `schema` rule then omits them. The schema must
            refer to the part.
        folder_field: A field that should equal the folder's name. If it is an invalid spelling of that name, such as a
            title, an unsafe fix replaces it with the name.
        waiver: Skip a part of the schema when another file lists this file.
    """
    kinds = {part.uris[0] if part else SCHEMA_KIND}
    if waiver and context.validation.diagnostics:
        waivable = {waiver.part.uris[0]}
        kinds = kinds - waivable if _is_waived(context, waiver) else kinds | waivable
    for diagnostic in context.validation.diagnostics:
        if diagnostic.kind in kinds:
            yield with_folder_name_fix(context, diagnostic, folder_field) if folder_field else diagnostic


def _is_waived(context: FileContext, waiver: _Waiver) -> bool:
    holders = maps_that_list(context, waiver.file, waiver.field)
    return any(waiver.beside is None or waiver.beside in holder for holder in holders)
