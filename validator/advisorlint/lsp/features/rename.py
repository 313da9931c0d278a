"""Changing one of a file's names, and every reference that uses it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from advisorlint.base.diagnostics import DataLocation
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import format_count, format_value
from advisorlint.checks.cross_file.collection import list_paths
from advisorlint.checks.cross_file.link import FOLDER, Lookup
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.options import FileNameTemplate, FolderField
from advisorlint.formats.format import Format
from advisorlint.lsp.cursor.focus import Focus
from advisorlint.lsp.features.navigation import Use, incoming_links, named_files, uses_of
from advisorlint.readers.document import Document
from advisorlint.schema.fixes import replace_value
from advisorlint.schema.validate import schema_diagnostics

_NOT_A_FILE_NAME = re.compile(r"^\.|[/\\]")


class RenameError(Exception):
    """Its text tells the user why nothing was renamed."""


class Move(NamedTuple):
    old: FilePath
    new: FilePath


class Name(NamedTuple):
    """One name of one file."""

    owner: FileSummary
    text: str  # As that file spells it.
    fields: frozenset[str]  # Every field by which links know the file, and which holds this text.


class Renaming(NamedTuple):
    edits: dict[FilePath, list[Edit]]
    moves: list[Move]  # To be made after the edits.


def name_at(focus: Focus) -> Name | None:
    """Return None if the word is no name of a file. Raises `RenameError` for a name that cannot be changed."""
    word = format_value(focus.word.text)
    targets, field = named_files(focus)
    if not targets:
        return None
    if len(targets) > 1:
        raise RenameError(f"{word} means {format_count(len(targets), 'file')}: {list_paths(targets)}")
    [owner] = targets
    if not owner.path.is_within(focus.collection.root):
        raise RenameError(f"{word} is outside this collection; start the rename in {owner.path.display}")
    comparable = Lookup(field, "any-case").key
    spellings = [text for text in owner.texts(field) if comparable(text) == comparable(focus.word.text)]
    if not spellings:
        raise RenameError(f"{word} is not a whole name; start the rename in {owner.path.display}")
    lookups = [lookup for incoming in incoming_links(focus, owner) for lookup in incoming.link.to]
    fields = frozenset(lookup.field for lookup in lookups if spellings[0] in owner.texts(lookup.field))
    return Name(owner, spellings[0], fields)


def plan_rename(name: Name, new_text: str, focus: Focus, *, can_move: bool) -> Renaming:
    """Raises `RenameError` if the rename would break something, or could miss a reference."""
    if not new_text or not new_text.isprintable():
        raise RenameError("a name is one line of text")
    if new_text == name.text:
        return Renaming({}, [])
    _reject_conflicts(name, new_text, focus)
    document = focus.collection.context(name.owner).document
    edits = {name.owner.path: set(_definition_edits(name, new_text, document, focus))}
    if not edits[name.owner.path] and not can_move:
        raise RenameError(f"{format_value(name.text)} is a folder's name, and this editor cannot rename folders")
    for use in uses_of(name.owner, focus):
        if _would_break(use, name, new_text):
            edits.setdefault(use.reference.path, set()).update(_reference_edits(use, name, new_text, focus))
    for companion in _companions_of(name, focus):
        spans = _mentions(companion, name, None, _format_of(name.owner, focus))
        edits.setdefault(companion.source.path, set()).update(Edit(span, new_text) for span in spans)
    moves = list(_moves(name, new_text, focus)) if can_move else []
    return Renaming({path: sorted(edits[path]) for path in sorted(edits) if edits[path]}, moves)


def _reject_conflicts(name: Name, new_text: str, focus: Focus) -> None:
    for link, referrers, candidates in incoming_links(focus, name.owner):
        if link.is_external(new_text):
            raise RenameError(f"a name cannot start with {link.external}")
        for lookup in link.to:
            if taken_by := _others_with(new_text, name.owner, candidates.index(lookup), lookup):
                raise RenameError(f"{format_value(new_text)} is already a name of {list_paths(taken_by)}")
        sharing = [target for target in candidates.find(link, name.text).targets if target is not name.owner]
        if sharing:
            raise RenameError(f"{format_value(name.text)} is also a name of {list_paths(sharing)}")
        for referrer in referrers:
            if link.field and referrer.is_unreadable and referrer.may_mention(link, name.text):
                raise _unreadable(referrer.path)
            if link.file:
                _reject_unreadable(candidates.context(referrer).beside(link.file), name)


def _reject_unreadable(documents: Iterable[Document], name: Name) -> None:
    """Markdown that cannot be read cannot be edited. It is passed over only if the name is clearly not in it."""
    for document in documents:
        if document.failure is None:
            continue
        is_searchable = document.failure.kind == "encoding" and name.text.isascii()
        if not is_searchable or name.text.casefold() in document.rough_source.text.casefold():
            raise _unreadable(document.source.path)


def _unreadable(path: FilePath) -> RenameError:
    return RenameError(f"{path.display} has errors and may use this name; fix that file first")


def _others_with(
    text: str, owner: FileSummary, index: dict[str, list[FileSummary]], lookup: Lookup
) -> list[FileSummary]:
    return [summary for summary in index.get(lookup.key(text), ()) if summary is not owner]


def _definition_edits(name: Name, new_text: str, document: Document, focus: Focus) -> list[Edit]:
    if document.failure:
        raise RenameError(f"{name.owner.path.display} has errors; fix that file first")
    values = [value for field in name.fields for value in name.owner.values.get(field, ())]
    data_paths = {data_path for data_path, text in values if text == name.text}
    edits = [_value_edit(document, data_path, name.text, new_text) for data_path in data_paths]
    renamed = Document(Source(document.source.path, document.source.edited(edits)), document.notation)
    if renamed.failure:
        raise RenameError(f"{format_value(new_text)} cannot be written in {name.owner.path.display}")
    schema = _format_of(name.owner, focus).schema
    for base, _ in renamed.records():
        for diagnostic in schema_diagnostics(renamed, schema, base):
            if isinstance(diagnostic.location, DataLocation) and diagnostic.location.path in data_paths:
                raise RenameError(diagnostic.message)
    return edits


def _would_break(use: Use, name: Name, new_text: str) -> bool:
    """Return whether a reference finds the file by this name, and would not by the new one."""
    lookup = use.resolution.lookup
    if lookup.field not in name.fields or len(use.resolution.targets) > 1:
        return False
    written, old, new = (lookup.key(text) for text in (use.reference.text, name.text, new_text))
    return written == old or (lookup.match == "part" and written in old and written not in new)


def _reference_edits(use: Use, name: Name, new_text: str, focus: Focus) -> list[Edit]:
    location = use.reference.location
    if isinstance(location, DataLocation):
        return [_value_edit(use.document, location.path, use.reference.text, new_text)]
    mentions = _mentions(use.document, name, location, _format_of(use.referrer, focus))
    return [Edit(span, new_text) for span in (location, *mentions)]


def _mentions(document: Document, name: Name, reference: Span | None, format: Format) -> Iterator[Span]:
    """Yield the other places where a format's checks expect the name in a Markdown file."""
    for rule in format.clauses:
        if rule.check and rule.check.find_mentions:
            yield from rule.check.find_mentions(document, name.text, reference)


def _format_of(summary: FileSummary, focus: Focus) -> Format:
    return focus.settings.catalogue.formats[summary.format]


def _value_edit(document: Document, data_path: DataPath, old_text: str, new_text: str) -> Edit:
    entry = document.entry(data_path)
    written = document.source[entry.value] if entry else ""
    if entry and document.notation.syntax == "lines":
        return Edit(entry.value, new_text)
    if fix := replace_value(document, data_path, old_text, new_text):
        return fix.edits[0]
    if entry and written.startswith(('"', "'")):  # It has escapes, or triple quotes.
        return Edit(entry.value, json.dumps(new_text, ensure_ascii=False))
    line = document.source.position(document.span(DataLocation(data_path)).start).line
    raise RenameError(f"{document.source.path.display}:{line}: write this name in quotes, and rename it again")


def _companions_of(name: Name, focus: Focus) -> list[Document]:
    context = focus.collection.context(name.owner)
    links = _format_of(name.owner, focus).links.values()
    link_files = [document for link in links if link.file for document in context.beside(link.file)]
    _reject_unreadable(context.companions, name)
    return [document for document in (*context.companions, *link_files) if not document.failure]


def _moves(name: Name, new_text: str, focus: Focus) -> Iterator[Move]:
    """Rename the file and its folder, where a link or a rule takes their names from this one."""
    path = name.owner.path
    format = _format_of(name.owner, focus)
    for template in format.option_values(FileNameTemplate):
        for slot in (f"{{{field}}}" for field in name.fields):
            if slot in template and template.replace(slot, name.text) == path.name:
                yield _move(path, template.replace(slot, new_text), focus)
    names_folder = not name.fields.isdisjoint({FOLDER, *format.option_values(FolderField)})
    if names_folder and path.parent.name == name.text and path.parent != focus.collection.root:
        yield _move(path.parent, new_text, focus)


def _move(path: FilePath, new_name: str, focus: Focus) -> Move:
    if _NOT_A_FILE_NAME.search(new_name):
        raise RenameError(f"{format_value(new_name)} cannot be the name of a file or a folder")
    new_path = path.parent.child(new_name)
    if new_name in focus.collection.files.listing(path.parent):
        raise RenameError(f"{new_path.display} is already there")
    return Move(path, new_path)


def name_span(focus: Focus) -> Span:
    """Return the word at the cursor without its quotes."""
    span = focus.word.span
    start = span.start + max(0, focus.document.source[span].find(focus.word.text))
    return Span(start, min(span.end, start + len(focus.word.text)))
