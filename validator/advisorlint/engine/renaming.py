"""Planning the change of a name, and of every reference that uses it. Nothing is written here."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from advisorlint.base.diagnostics import DataLocation
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import format_count, format_value
from advisorlint.checks.cross_file.collection import Collection, list_paths
from advisorlint.checks.cross_file.link import FOLDER, Lookup
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded
from advisorlint.checks.options import AnyLink, FileNameTemplate, FolderField
from advisorlint.engine.uses import Surroundings, Use, incoming_links, uses_of
from advisorlint.formats.format import Format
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
    """One name of one file, or of all the files that share it."""

    owners: list[FileSummary]
    text: str  # As those files spell it.
    fields: frozenset[str]  # Every field by which links know them, and which holds this text.


class Renaming(NamedTuple):
    edits: dict[FilePath, list[Edit]]
    moves: list[Move]  # To be made after the edits.


def name_of(files: list[FileSummary], text: str, around: Surroundings) -> Name:
    """The name that some files have, with the others that share it. Raises `RenameError` if it cannot be changed."""
    word = format_value(text)
    files = without_excluded(files) or files
    owners = dict.fromkeys(files)
    lookups = set()
    for link, _, candidates in incoming_links(files[0], around):
        for lookup in link.to:
            if text in files[0].texts(lookup.field):
                lookups.add(lookup)
                owners |= dict.fromkeys(_holders(text, lookup, candidates) if lookup.shared else ())
    if len(owners) > 1 and not (lookups and all(lookup.shared for lookup in lookups)):
        raise RenameError(f"{word} means {format_count(len(owners), 'file')}: {list_paths(list(owners))}")
    for owner in owners:
        if not owner.path.is_within(around.collection.root):
            if len(owners) > 1:
                raise RenameError(f"{word} is also a name of {owner.path.display}, which is outside this collection")
            raise RenameError(f"{word} is outside this collection; start the rename in {owner.path.display}")
    return Name(list(owners), text, frozenset(lookup.field for lookup in lookups))


def plan_rename(name: Name, new_text: str, around: Surroundings, *, can_move: bool) -> Renaming:
    """Raises `RenameError` if the rename would break something, or could miss a reference."""
    if not new_text or not new_text.isprintable():
        raise RenameError("a name is one line of text")
    if new_text == name.text:
        return Renaming({}, [])
    _reject_conflicts(name, new_text, around)
    edits: dict[FilePath, set[Edit]] = {}
    for owner in name.owners:
        edits[owner.path] = set(_definition_edits(owner, name, new_text, around))
        if not edits[owner.path] and not can_move:
            raise RenameError(f"{format_value(name.text)} is a folder's name, and this editor cannot rename folders")
        for companion in _companions_of(owner, name, around):
            spans = _mentions(companion, name, None, _format_of(owner, around))
            edits.setdefault(companion.source.path, set()).update(Edit(span, new_text) for span in spans)
    for use in uses_of(name.owners[0], around):  # A reference to a shared name means each of its owners.
        if _would_break(use, name, new_text):
            edits.setdefault(use.reference.path, set()).update(_reference_edits(use, name, new_text, around))
    moves = [move for owner in name.owners for move in _moves(owner, name, new_text, around)] if can_move else []
    return Renaming({path: sorted(edits[path]) for path in sorted(edits) if edits[path]}, moves)


def _reject_conflicts(name: Name, new_text: str, around: Surroundings) -> None:
    for link, referrers, candidates in incoming_links(name.owners[0], around):
        if link.is_external(new_text):
            raise RenameError(f"a name cannot start with {link.external}")
        for lookup in link.to:
            if taken_by := _others(_holders(new_text, lookup, candidates), name, lookup):
                raise RenameError(f"{format_value(new_text)} is already a name of {list_paths(taken_by)}")
        resolution = candidates.resolve(link, name.text)
        if sharing := _others(resolution.targets, name, resolution.lookup):
            raise RenameError(f"{format_value(name.text)} is also a name of {list_paths(sharing)}")
        for referrer in without_excluded(referrers):
            if link.field and referrer.is_unreadable and referrer.may_mention(link, name.text):
                raise _unreadable(referrer.path)
            if link.file:
                _reject_unreadable(candidates.context(referrer).beside(link.file), name)


def _holders(text: str, lookup: Lookup, candidates: Collection) -> list[FileSummary]:
    return without_excluded(candidates.index(lookup).get(lookup.key(text), []))


def _others(holders: list[FileSummary], name: Name, lookup: Lookup) -> list[FileSummary]:
    """A file may have one name twice. But a shared name must not be one by which a reference finds only one owner."""
    if len(name.owners) > 1 and lookup.field not in name.fields:
        return holders
    return [holder for holder in holders if holder not in name.owners]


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


def _definition_edits(owner: FileSummary, name: Name, new_text: str, around: Surroundings) -> list[Edit]:
    document = around.collection.context(owner).document
    if document.failure:
        raise RenameError(f"{owner.path.display} has errors; fix that file first")
    values = [value for field in name.fields for value in owner.values.get(field, ())]
    data_paths = {data_path: text for data_path, text in values if _is_spelling_of(text, name)}
    edits = [_value_edit(document, data_path, text, new_text) for data_path, text in data_paths.items()]
    renamed = Document(Source(document.source.path, document.source.edited(edits)), document.notation)
    if renamed.failure:
        raise RenameError(f"{format_value(new_text)} cannot be written in {owner.path.display}")
    schema = _format_of(owner, around).schema
    for base, _ in renamed.records():
        for diagnostic in schema_diagnostics(renamed, schema, base):
            if isinstance(diagnostic.location, DataLocation) and diagnostic.location.path in data_paths:
                raise RenameError("; ".join(filter(None, [diagnostic.message, diagnostic.help])))
    return edits


def _is_spelling_of(text: str, name: Name) -> bool:
    """The owners of a shared name may differ in letter case, if the link allows that."""
    comparable = Lookup("", "any-case").key
    return text == name.text or (len(name.owners) > 1 and comparable(text) == comparable(name.text))


def _would_break(use: Use, name: Name, new_text: str) -> bool:
    """Return whether a reference finds the file by this name, and would not by the new one."""
    lookup = use.resolution.lookup
    if lookup.field not in name.fields or len(without_excluded(use.resolution.targets)) > len(name.owners):
        return False
    if use.referrer.is_excluded and use.referrer not in name.owners:  # As in fixes, a backup is left as it is.
        return False
    written, old, new = (lookup.key(text) for text in (use.reference.text, name.text, new_text))
    return written == old or (lookup.match == "part" and written in old and written not in new)


def _reference_edits(use: Use, name: Name, new_text: str, around: Surroundings) -> list[Edit]:
    location = use.reference.location
    if isinstance(location, DataLocation):
        return [_value_edit(use.document, location.path, use.reference.text, new_text)]
    mentions = _mentions(use.document, name, location, _format_of(use.referrer, around))
    return [Edit(span, new_text) for span in (location, *mentions)]


def _mentions(document: Document, name: Name, reference: Span | None, format: Format) -> Iterator[Span]:
    """Yield the other places where a format's checks expect the name in a Markdown file."""
    for rule in format.clauses:
        if rule.check and rule.check.find_mentions:
            yield from rule.check.find_mentions(document, name.text, reference)


def _format_of(summary: FileSummary, around: Surroundings) -> Format:
    return around.settings.catalogue.formats[summary.format]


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


def _companions_of(owner: FileSummary, name: Name, around: Surroundings) -> list[Document]:
    context = around.collection.context(owner)
    links = _format_of(owner, around).links.values()
    link_files = [document for link in links if link.file for document in context.beside(link.file)]
    _reject_unreadable(context.companions, name)
    return [document for document in (*context.companions, *link_files) if not document.failure]


def _moves(owner: FileSummary, name: Name, new_text: str, around: Surroundings) -> Iterator[Move]:
    """Rename the file and its folder, where a link or a rule takes their names from this one."""
    path = owner.path
    format = _format_of(owner, around)
    for template in format.option_values(FileNameTemplate):
        for slot in (f"{{{field}}}" for field in name.fields):
            if slot in template and template.replace(slot, name.text) == path.name:
                yield _move(path, template.replace(slot, new_text), around)
    yield from _moves_of_other_files(owner, name, new_text, around)
    names_folder = not name.fields.isdisjoint({FOLDER, *format.option_values(FolderField)})
    if names_folder and path.parent.name == name.text and path.parent != around.collection.root:
        yield _move(path.parent, new_text, around)


def _moves_of_other_files(owner: FileSummary, name: Name, new_text: str, around: Surroundings) -> Iterator[Move]:
    """Those that the rules of a referrer look for under this name."""
    paths: set[FilePath] = set()
    for link, referrers, candidates in incoming_links(owner, around):
        clauses = _format_of(referrers[0], around).clauses if referrers and owner.name(link) == name.text else []
        for rule in clauses:
            if rule.check and rule.check.files_named_after and link in rule.option_values(AnyLink):
                paths.update(rule.check.files_named_after(name.text, candidates, **rule.options))
    for path in sorted(paths):
        yield _move(path, path.name.replace(name.text, new_text, 1), around)


def _move(path: FilePath, new_name: str, around: Surroundings) -> Move:
    if _NOT_A_FILE_NAME.search(new_name):
        raise RenameError(f"{format_value(new_name)} cannot be the name of a file or a folder")
    new_path = path.parent.child(new_name)
    if new_name in around.collection.files.listing(path.parent):
        raise RenameError(f"{new_path.display} is already there")
    return Move(path, new_path)
