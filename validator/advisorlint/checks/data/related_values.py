"""Checks that compare the values of one file with each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath, select
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Count, NonEmpty, Text, TextField
from advisorlint.checks.registry import check


@check()
def distinct_values(context: FileContext, *, fields: NonEmpty[TextField]) -> Iterator[Diagnostic]:
    """The texts that one pointer names must differ. Each of those that are the same is reported.

    Options:
        fields: Pointers with a `*`.
    """
    document = context.document
    for field in fields:
        paths_by_text: dict[str, list[DataPath]] = defaultdict(list)
        for path, text in context.texts(field):
            paths_by_text[text].append(path)
        for text, paths in paths_by_text.items():
            for path in paths if len(paths) > 1 else ():
                other = paths[1] if path == paths[0] else paths[0]
                message = f"{document.name(path)} is {format_value(text)}, and so is {document.name(other)}"
                yield Diagnostic(message, DataLocation(path), "give each its own, or remove one")


@check()
def value_among(
    context: FileContext, *, field: TextField, depth: Count, values: Text, keys: Text | None = None
) -> Iterator[Diagnostic]:
    """A text must be one of some others in the file, unless there are none.

    Options:
        field: The field.
        depth: How many of the field's first keys lead to the map that has the others.
        values: A pointer from that map to the other texts.
        keys: A pointer from that map to a map whose keys count too.
    """
    document = context.document
    for path, text in context.texts(field):
        choices = _choices(document.value(path[:depth]), values, keys)
        if choices and text not in choices:
            help_text = did_you_mean(Names(choices).nearest(text)) or f"use {join_words(choices, 'or')}"
            yield Diagnostic(f"{document.name(path)} cannot be {format_value(text)}", DataLocation(path), help_text)


def _choices(data: object, values: str, keys: str | None) -> Sequence[str]:
    choices = [value for _, value in select(data, values) if isinstance(value, str)]
    if keys:
        choices += [str(path[-1]) for path, _ in select(data, f"{keys}/*")]
    return choices
