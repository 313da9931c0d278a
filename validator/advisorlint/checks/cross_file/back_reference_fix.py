"""The fix that makes the TOML files which a reference names refer back."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from advisorlint.base.diagnostics import DataLocation, Fix
from advisorlint.base.escaping import one_line
from advisorlint.base.pointers import DataPath, children, maps, segments, select
from advisorlint.base.similarity import Names
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.cross_file.collection import Collection, list_paths
from advisorlint.checks.cross_file.link import Link, Reference
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.data.placeholders import MARKER
from advisorlint.readers.document import Document


class _Entry(NamedTuple):
    """What the fix writes."""

    comment: str
    pairs: list[str]  # Each is `key = value`.


def back_reference_fix(
    summary: FileSummary,
    reference: Reference,
    targets: list[FileSummary],
    collection: Collection,
    link: Link,
    *,
    defaults: Mapping[str, Any],
    copied_keys: Sequence[str],
) -> Fix | None:
    """Add an entry for `summary` to the targets. The link's field must be a key in a top-level list of tables."""
    field_path = segments(link.field or "")
    if len(field_path) != 3 or not isinstance(reference.location, DataLocation):
        return None
    list_key, _, name_key = field_path
    lookup = collection.resolve(link, reference.text).lookup
    documents = {target: collection.context(target).document for target in targets[: None if lookup.shared else 1]}
    for target, document in documents.items():
        if document.failure or document.notation.syntax != "toml":
            return None
        if _has_misspelt_reference(target, summary, collection, link):
            return None
        if _may_have_misplaced_entry(document, list_key, name_key, summary.names(link)):
            return None

    name = name_in_return(summary, reference, collection, link)
    context = collection.context(summary)
    copied = _valid_values(context, reference.location.path[:-1], copied_keys)
    values = {context.document.spelling((), name_key): name, **defaults, **copied}
    origin = one_line(format_value(summary.name(link)))
    comment = f"# {MARKER} added in return for {origin}. Review this entry, then delete this line."
    entry = _Entry(comment, [_toml_pair(key, value) for key, value in values.items()])
    meant = tuple(meant.path for meant in collection.resolve(link, name).targets)
    title = f"Name {format_value(name)} in {list_paths(list(documents))}"
    fixes = []
    for target, document in documents.items():
        if edit := _add_table(document, list_key, entry) or _insert_inline_table(document, list_key, entry):
            fixes.append(Fix(title, (edit,), safe=False, path=target.path, purpose=(link.name, meant)))
    return fixes[0]._replace(in_other_files=tuple(fixes[1:])) if fixes else None


def name_in_return(summary: FileSummary, reference: Reference, collection: Collection, link: Link) -> str:
    """A file that names a role is named by its own role."""
    lookup = collection.resolve(link, reference.text).lookup
    roles = summary.texts(lookup.field) if lookup.shared else []
    usable = (role for role in roles if summary in collection.resolve(link, role).targets and MARKER not in role)
    return next(usable, summary.name(link) or "")


def _valid_values(context: FileContext, entry_path: DataPath, written_keys: Sequence[str]) -> dict[str, Any]:
    entry = context.document.value(entry_path)
    values = {}
    for written_key in written_keys:
        key = context.document.notation.converted((*entry_path, written_key))[-1]
        if key in entry and _is_valid_and_plain(entry[key], (*entry_path, key), context):
            values[written_key] = entry[key]
    return values


def _is_valid_and_plain(value: Any, path: DataPath, context: FileContext) -> bool:
    if context.is_invalid(path):
        return False
    if isinstance(value, list):
        return all(_is_valid_and_plain(item, (*path, index), context) for index, item in enumerate(value))
    return isinstance(value, str | int | float)


def _toml_pair(key: str, value: Any) -> str:
    """On one line. The library gives each item of a list a line of its own."""
    import tomli_w

    def inline(value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(inline, value))}]"
        return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")

    return tomli_w.dumps({key: []}).removesuffix("[]\n") + inline(value)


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


def _add_table(document: Document, list_key: str, entry: _Entry) -> Edit | None:
    header = f"[[{document.as_written((list_key,))[0]}]]"
    offset = _place_for_table(document, list_key, header)
    if offset is None:
        return None
    gap = "\n" if document.source.text.endswith("\n", 0, offset) else "\n\n"
    return Edit(Span(offset, offset), gap + "".join(f"{line}\n" for line in (entry.comment, header, *entry.pairs)))


@lru_cache(maxsize=64)  # Many files may ask for an entry in the same one.
def _place_for_table(document: Document, list_key: str, header: str) -> int | None:
    """The start of the line after the list's last table, or the end of the file. None if no table may be added."""
    text = document.source.text
    if Document(Source(document.source.path, f"{text}\n{header}\n"), document.notation).failure:
        return None
    values: list[tuple[DataPath, Any]] = select(document.data, f"/{list_key}/*")[-1:]
    for path, value in values:
        values += [((*path, key), child) for key, child in children(value)]
    ends = [entry.value.end for path, _ in values if (entry := document.entry(path))]
    return min(document.source.line_at(max(ends)).end + 1, len(text)) if ends else len(text)


def _insert_inline_table(document: Document, list_key: str, entry: _Entry) -> Edit | None:
    """TOML allows no further table once a list is written in brackets."""
    written_list = document.entry((list_key,))
    if written_list is None or not isinstance(document.data[list_key], list):
        return None
    start = written_list.value.start + 1
    following = {"\n": "", "]": "\n"}.get(document.source.text[start], "\n  ")
    return Edit(Span(start, start), f"\n  {entry.comment}\n  {{ {', '.join(entry.pairs)} }},{following}")
