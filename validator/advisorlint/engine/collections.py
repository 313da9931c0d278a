"""Gathering the collections around the checked files. A file that was not asked for is read, and never reported on."""

from collections.abc import Iterable
from functools import lru_cache, partial

from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath, Glob
from advisorlint.checks.collection import Collection
from advisorlint.checks.context import FileContext
from advisorlint.checks.links import Link
from advisorlint.checks.summary import FileSummary
from advisorlint.engine.check_file import CheckedFile
from advisorlint.engine.detection import detect_format
from advisorlint.engine.reuse import ResultCache
from advisorlint.engine.walk import Walk
from advisorlint.readers.document import read_document
from advisorlint.setup.formats import Scope
from advisorlint.setup.settings import Settings

_OPEN_FILES = 64  # How many files that were read again stay in memory.


class Collections:
    """Each collection is gathered when it is first asked for."""

    def __init__(self, checked: Iterable[CheckedFile], settings: Settings, files: Files, cache: ResultCache) -> None:
        self._settings = settings
        self._formats = settings.catalogue.formats
        self._files = files
        self._cache = cache
        self._collections: dict[tuple[Scope, FilePath, tuple[FilePath, ...]], Collection] = {}
        self._context = lru_cache(maxsize=_OPEN_FILES)(self._read_again)
        self._checked: dict[FilePath, FileSummary] = {}
        self._checked_by_root: dict[tuple[Scope, FilePath], list[FilePath]] = {}
        self._roots: dict[FilePath, tuple[Scope, FilePath]] = {}
        for file in checked:
            if file.summary:
                scope = self._formats[file.format].scope
                self._checked[file.path] = file.summary
                self._roots[file.path] = scope, scope.root(file.path)
                self._checked_by_root.setdefault(self._roots[file.path], []).append(file.path)

    def around(self, summary: FileSummary) -> Collection:
        """The collection that a checked file belongs to."""
        return self._collection(*self._roots[summary.path], ())

    def _targets_of(self, own_scope: Scope, root: FilePath, link: Link) -> Collection:
        """What a link may name: the files of its format at the same root, and in the configured `peers` folders."""
        scope = self._formats[link.format].scope if link.format else own_scope
        peer_folders: tuple[FilePath, ...] = ()
        for format_id, folders in self._settings.peers.items():
            if self._formats[format_id].scope == scope:
                peer_folders += folders
        return self._collection(scope, root, peer_folders)

    def _collection(self, scope: Scope, root: FilePath, peer_folders: tuple[FilePath, ...]) -> Collection:
        key = (scope, root, peer_folders)
        if key not in self._collections:
            paths = list(self._checked_by_root.get((scope, root), ()))
            for folder in (root, *peer_folders):
                paths += self._cache.get(("members", scope, folder), partial(self._list_members, scope, folder))
            self._collections[key] = Collection(
                root,
                self._summaries(paths, scope),
                self._files,
                targets_of=lru_cache(partial(self._targets_of, scope, root)),
                context=self._context,
            )
        return self._collections[key]

    def _list_members(self, scope: Scope, root: FilePath) -> list[FilePath]:
        any_case = self._formats[scope.family].any_case
        if root.name != scope.under:
            return self._files.find(root, scope.members, any_case=any_case)
        glob = Glob(scope.members, any_case=any_case)
        walk = Walk(self._files, lambda path, _: glob.matches(path))
        return [path for path in walk.paths_under(root, None) if scope.root(path) == root]

    def _summaries(self, paths: list[FilePath], scope: Scope) -> list[FileSummary]:
        """One for each real file that is in the scope, sorted by path."""
        by_real_path: dict[FilePath, FileSummary] = {}
        for path in paths:
            real_path = self._files.real_path(path)
            if real_path in by_real_path:
                continue
            summary = self._checked.get(path) or self._cache.get(("summary", path), partial(self._summarise, path))
            if summary and self._formats[summary.format].scope == scope:
                by_real_path[real_path] = summary
        return sorted(by_real_path.values(), key=lambda summary: summary.path)

    def _summarise(self, path: FilePath) -> FileSummary | None:
        catalogue = self._settings.catalogue
        detection = detect_format(path, catalogue, self._files, self._settings.configured_options_for(path).format)
        if detection is None:
            return None
        summary = catalogue.summarise(detection.document, detection.format)
        summary.is_excluded = self._settings.excludes(path)
        return summary

    def _read_again(self, summary: FileSummary) -> FileContext:
        format = self._formats[summary.format]
        document = read_document(self._files, summary.path, format.notation(summary.path))
        return format.context(document, self._files, self._settings.options_for(summary.path).level or "standard")
