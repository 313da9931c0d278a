"""What a file says, kept for a run that loads or draws advisors."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import INTERNAL_ERROR, DataLocation, Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath, children
from advisorlint.checks.context import FileContext
from advisorlint.checks.cross_file.link import Reference
from advisorlint.checks.cross_file.link_labels import read_labels
from advisorlint.engine.checking.run_rule import finish_diagnostic, run_rule
from advisorlint.formats.format import Format
from advisorlint.readers.markdown.section_texts import SectionText, section_texts
from advisorlint.schema.runtime_data import to_json


class Contents(NamedTuple):
    """It may come from a worker process."""

    json: str | None = None  # The data, with its defaults. None if there are rejections.
    rejections: tuple[Diagnostic, ...] = ()  # Why it has no valid data, whatever the settings are.
    body: str = ""
    sections: tuple[SectionText, ...] = ()
    companions: tuple[FilePath, ...] = ()
    labels: dict[tuple[str, Reference], str] = {}  # noqa: RUF012  By a link's name and a reference.


def read_contents(context: FileContext, format: Format) -> Contents:
    document = context.document
    if failure := document.failure:
        return Contents(rejections=(_as_error(failure.diagnostic, failure.kind, context, format),))
    labels = {
        (link.name, reference): label
        for link in format.links.values()
        for reference, label in read_labels(context, link)
    }
    if rejections := tuple(_schema_errors(context, format)):
        return Contents(rejections=rejections, labels=labels)
    data = format.runtime_data(document, drop_unknown_keys=True, fill_defaults=True)
    try:
        json_text = to_json(data)
    except ValueError:
        return Contents(rejections=tuple(_numbers_that_json_lacks(data, context, format)), labels=labels)
    return Contents(
        json=json_text,
        body=document.source[document.body],
        sections=tuple(section_texts(document)),
        companions=tuple(dict.fromkeys(companion.source.path for companion in context.companions)),
        labels=labels,
    )


def _schema_errors(context: FileContext, format: Format) -> Iterator[Diagnostic]:
    """The rules decide, and not the validation alone, as one of them may waive a part of the schema."""
    kinds = {diagnostic.kind for diagnostic in context.validation.diagnostics}
    if not kinds:
        return
    for rule in format.clauses:
        if rule.check is None or rule.check.stage != "schema":
            continue
        results = run_rule(rule, "error", format, rule.check.run, (context,), context.path, lambda: context.document)
        for result in results:
            # The checks on keys have this stage too, and what they find is not rejected.
            if isinstance(result, Diagnostic) and (result.kind in kinds or result.rule == INTERNAL_ERROR):
                yield result


def _numbers_that_json_lacks(data: Any, context: FileContext, format: Format) -> Iterator[Diagnostic]:
    for path in _unwritable_paths(data, ()):
        message = f"{context.document.name(path)} is nan, inf or too long a number to load as JSON"
        yield _as_error(Diagnostic(message, DataLocation(path), "put it in quotes"), "schema", context, format)


def _unwritable_paths(value: Any, path: DataPath) -> Iterator[DataPath]:
    if isinstance(value, int | float):
        try:
            to_json(value)
        except ValueError:
            yield path
    for key, child in children(value):
        yield from _unwritable_paths(child, (*path, key))


def _as_error(diagnostic: Diagnostic, rule_id: str, context: FileContext, format: Format) -> Diagnostic:
    return finish_diagnostic(diagnostic, format.rules[rule_id], "error", format, context.document)
