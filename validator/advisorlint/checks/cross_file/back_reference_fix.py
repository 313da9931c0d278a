"""The fix that makes one TOML file name another in return."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from advisorlint.base.diagnostics import Fix
from advisorlint.base.pointers import maps, segments, select
from advisorlint.base.similarity import Names
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import format_value
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.readers.document import Document


def back_reference_fix(
    summary: FileSummary, target: FileSummary, collection: Collection, link: Link, fields: Mapping[str, Any]
) -> Fix | None:
    """Add an entry for `summary` to `target`. The link's field must be a key in a top-level list of tables."""
    import tomli_w

    field_path = segments(link.field or "")
    if len(field_path) != 3 or _has_misspelt_reference(target, summary, collection, link):
        return None
    list_key, _, name_key = field_path
    document = collection.context(target).document
    if document.failure or document.notation.syntax != "toml":
        return None
    if _may_have_misplaced_entry(document, list_key, name_key, summary.names(link)):
        return None
    name = summary.name(link)
    entry = tomli_w.dumps({document.spelling((), name_key): name, **fields})
    edit = _append_table(document, list_key, entry) or _insert_inline_table(document, list_key, entry)
    if edit is None:
        return None
    return Fix(f"Name {format_value(name)} in {target.path.display}", (edit,), safe=False, path=target.path)


def _has_misspelt_reference(target: FileSummary, summary: FileSummary, collection: Collection, link: Link) -> bool:
    """Whether `target` refers to `summary` already, with a typo."""
    unresolved = [name for name in target.referenced_names(link) if not collection.resolve(link, name).is_found]
    return any(collection.suggestions(link).correct_typo(name) in summary.names(link) for name in unresolved)


def _may_have_misplaced_entry(document: Document, list_key: str, name_key: str, names: list[str]) -> bool:
    """Whether the entry may be there already: under a header that is misspelt or lost, or with a misspelt key."""
    data = document.data
    if any(key != list_key and Names([list_key]).correct_typo(key) for key in data):
        return True
    if any(path and path[0] != list_key and table.get(name_key) in names for path, table in maps(data)):
        return True
    return any(not select(entry, f"/{name_key}") for _, entry in select(data, f"/{list_key}/*"))


def _append_table(document: Document, list_key: str, entry: str) -> Edit | None:
    text = document.source.text
    gap = "\n" if text.endswith("\n") else "\n\n"
    header = f"{gap}[[{document.as_written((list_key,))[0]}]]\n"
    if not _parses_with(document, header):
        return None
    return Edit(Span(len(text), len(text)), header + entry)


@lru_cache(maxsize=64)  # Many files may ask for an entry in the same one.
def _parses_with(document: Document, addition: str) -> bool:
    extended = Source(document.source.path, document.source.text + addition)
    return Document(extended, document.notation).failure is None


def _insert_inline_table(document: Document, list_key: str, entry: str) -> Edit | None:
    """TOML allows no further table once a list is written in brackets."""
    written_list = document.entry((list_key,))
    if written_list is None or not isinstance(document.data[list_key], list):
        return None
    start = written_list.value.start + 1
    pairs = entry.rstrip("\n").split("\n")
    table = "{ " + ", ".join(pairs) + " },"
    is_multi_line = document.source.text[start] == "\n"
    return Edit(Span(start, start), f"\n  {table}" if is_multi_line else f"{table} ")
