"""Gathering the collections around the checked files. A file that was not asked for is read, and never reported on."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.checks.context import FileContext
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.disk.gitignore import GitIgnore, IgnoredPaths, ignore_top
from advisorlint.disk.globs import Glob, spanned_folders
from advisorlint.disk.walk import Walk
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.checking.reuse import ResultCache
from advisorlint.engine.discovery.chosen_formats import configured_format
from advisorlint.engine.discovery.detection import detect_format
from advisorlint.formats.format import Scope
from advisorlint.readers.document import Document, read_document

OPEN_FILES = 64  # How many parsed files stay in memory for the cross-file checks.


class _Location(NamedTuple):
    """Where one collection is."""

    scope: Scope
    root: FilePath


def _roots_beside(root: FilePath, folders: Sequence[str]) -> list[FilePath]:
    """If a root is one of a project's folders, all of them. The longest that fits tells where the project is."""
    names_by_folder = [folder.strip("/").split("/") for folder in folders]
    fitting = [names for names in names_by_folder if root.last_names(len(names)) == names]
    if not fitting:
        return []
    project = root.resolve("../" * max(map(len, fitting)))
    return [project.resolve(folder) for folder in folders]


class Collections:
    """Each collection is gathered when it is first asked for."""

    def __init__(
        self,
        checked: Iterable[CheckedFile],
        asked_for: Sequence[FilePath],
        settings: Settings,
        files: Files,
        cache: ResultCache,
    ) -> None:
        self._asked_for = asked_for
        self._settings = settings
        self._formats = settings.catalogue.formats
        self._files = files
        self._cache = cache
        self._collections: dict[tuple[_Location, ...], Collection] = {}
        self._context = lru_cache(maxsize=OPEN_FILES)(self._open)
        self._checked: dict[FilePath, FileSummary] = {}
        self._checked_at: dict[_Location, list[FilePath]] = {}
        self._locations: dict[FilePath, _Location] = {}
        self._kept_documents: dict[FilePath, Document] = {}
        self._members: dict[_Location, dict[FilePath, FileSummary]] = {}
        for file in sorted(checked, key=lambda file: files.real_path(file.path) != file.path):  # Links come last.
            if file.document:
                self._kept_documents[file.path] = file.document
            if file.summary:
                scope = self._formats[file.format].scope
                location = _Location(scope, scope.root(file.path))
                self._checked[file.path] = file.summary
                self._locations[file.path] = location
                self._checked_at.setdefault(location, []).append(file.path)

    def around(self, summary: FileSummary) -> Collection:
        """The collection that a checked file belongs to."""
        return self._collection(self._locations[summary.path])

    @property
    def summaries(self) -> list[FileSummary]:
        """Those of every collection that has been gathered so far."""
        return [summary for members in self._members.values() for summary in members.values()]

    def stands_for_its_file(self, summary: FileSummary) -> bool:
        """Of several paths to one file, a collection has only one."""
        members = self._members_at(self._locations[summary.path])
        return members[self._files.real_path(summary.path)] is summary

    def _targets_of(self, own: _Location, link: Link) -> Collection:
        """What a link may name: the files of its format at the same root or nearby, and in the `peers` folders."""
        scope = self._formats[link.format].scope if link.format else own.scope
        location = _Location(scope, own.root)
        further = self._peers(scope) + [_Location(scope, root) for root in _roots_beside(own.root, link.roots)]
        if link.lender:
            lender_scope = self._formats[link.lender].scope
            further += self._nearest(lender_scope, own.root) + self._peers(lender_scope)
        elif link.search_project and scope != own.scope and not self._collection(location).summaries:
            further += self._nearest(scope, own.root)
        spanned = self._spanned(location)
        collection = self._collection(*spanned, location, *further)
        collection.spans_folders = bool(spanned or link.roots)
        return collection

    def _spanned(self, own: _Location) -> list[_Location]:
        """Without a `collection`, links reach all the folders that the format's globs span. The first is above all."""
        format = self._formats[own.scope.family]
        config_file = self._settings.config_file
        if format.collection or own not in self._checked_at or config_file is None:
            return []
        top, folders = spanned_folders(format.files, self._checked_at[own][0], config_file.parent)
        roots = [root for folder in folders for root in self._roots_below(own.scope, folder)]
        return [_Location(own.scope, root) for root in (top, *roots)]

    def _peers(self, scope: Scope) -> list[_Location]:
        peers = self._settings.peers
        format_ids = [format_id for format_id in peers if self._formats[format_id].scope == scope]
        return [_Location(scope, folder) for format_id in format_ids for folder in peers[format_id]]

    def _nearest(self, scope: Scope, start: FilePath) -> list[_Location]:
        """The collections of a scope below the nearest folder that has any, going up to the top of the project."""
        config_file = self._settings.config_file
        tops = [config_file.parent] if config_file else []
        tops += [FilePath.working_folder(), start.parent]
        top = next(filter(start.is_within, tops))
        for folder in (start, *start.parents):
            if not folder.is_within(top):
                break
            locations = [_Location(scope, root) for root in self._roots_below(scope, folder)]
            if any(self._collection(location).summaries for location in locations):
                return locations
        return []

    def _roots_below(self, scope: Scope, folder: FilePath) -> list[FilePath]:
        return self._cache.get(("roots", scope, folder), partial(self._find_roots, scope, folder))

    def _find_roots(self, scope: Scope, folder: FilePath) -> list[FilePath]:
        formats = self._settings.catalogue.formats_in(scope)
        walk = Walk(self._files, lambda path, _: any(format.matches_path(path) for format in formats))
        paths = walk.paths_under(folder, GitIgnore.above(folder, self._files))
        return sorted({scope.root(path) for path in paths})

    def _collection(self, *locations: _Location) -> Collection:
        """The files at some locations, of which the first gives the root."""
        locations = tuple(dict.fromkeys(locations))
        if locations not in self._collections:
            by_real_path: dict[FilePath, FileSummary] = {}
            for location in reversed(locations):
                by_real_path |= self._members_at(location)
            self._collections[locations] = Collection(
                locations[0].root,
                sorted(by_real_path.values(), key=lambda summary: summary.path),
                self._files,
                targets_of=lru_cache(partial(self._targets_of, locations[0])),
                context=self._context,
            )
        return self._collections[locations]

    def _members_at(self, location: _Location) -> dict[FilePath, FileSummary]:
        """By real path."""
        if location not in self._members:
            self._members[location] = self._gather(location)
            self._mark_ignored(list(self._members[location].values()), location.root)
        return self._members[location]

    def _gather(self, location: _Location) -> dict[FilePath, FileSummary]:
        by_real_path: dict[FilePath, FileSummary] = {}
        members = self._cache.get(("members", location), partial(self._list_members, *location))
        for path in (*self._checked_at.get(location, ()), *members):
            real_path = self._files.real_path(path)
            if real_path in by_real_path:
                continue
            summary = self._checked.get(path) or self._cache.get(("summary", path), partial(self._summarise, path))
            if summary and self._formats[summary.format].scope == location.scope:
                by_real_path[real_path] = summary
        return by_real_path

    def _mark_ignored(self, summaries: list[FileSummary], root: FilePath) -> None:
        """A collection that git ignores as a whole is a private one, and all of its files count."""
        if not self._settings.use_gitignore:
            return
        top = ignore_top(root, self._asked_for, self._files)
        paths = frozenset(summary.path for summary in summaries)
        ignored = self._cache.get(("ignored", top, paths), lambda: self._ignored_among(paths, top))
        for summary in summaries:
            summary.is_ignored = summary.path in ignored and len(ignored) < len(paths)

    def _ignored_among(self, paths: Iterable[FilePath], top: FilePath) -> set[FilePath]:
        ignored_paths = IgnoredPaths(top, self._files)
        return {path for path in paths if path in ignored_paths}

    def _list_members(self, scope: Scope, root: FilePath) -> list[FilePath]:
        any_case = self._formats[scope.family].any_case
        if root.name != scope.under:
            return self._files.find(root, scope.members, any_case=any_case)
        glob = Glob(scope.members, any_case=any_case)
        walk = Walk(self._files, lambda path, _: glob.matches(path))
        return [path for path in walk.paths_under(root, None) if scope.root(path) == root]

    def _summarise(self, path: FilePath) -> FileSummary | None:
        catalogue = self._settings.catalogue
        detection = detect_format(path, catalogue, self._files, configured_format(path, self._settings, self._files))
        if detection is None or (not detection.format.takes_folder_for_file(path) and self._files.is_folder(path)):
            return None
        summary = catalogue.summarise(detection.document, detection.format)
        summary.matches_exclude = self._settings.excludes(path)
        return summary

    def _open(self, summary: FileSummary) -> FileContext:
        format = self._formats[summary.format]
        document = self._kept_documents.get(summary.path)
        if document is None:
            document = read_document(self._files, summary.path, format.notation(summary.path))
        return format.context(document, self._files, self._settings.options_for(summary.path).level or "standard")
