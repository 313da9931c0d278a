"""The collections around the checked files. A peer that was not asked for is read, and never reported on."""

import os
from collections.abc import Iterable

from advisorlint.base import paths as globs
from advisorlint.base.files import Folder
from advisorlint.base.source import Source
from advisorlint.checks.summary import Collection, FileSummary, Link
from advisorlint.engine.check_file import Inspector
from advisorlint.engine.discovery import Walk
from advisorlint.readers.document import Document
from advisorlint.setup.formats import Scope


class Neighbours:
    """It remembers what it has read, so an editor keeps one and says what has changed."""

    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self._workspace = inspector.workspace
        self._settings = inspector.settings
        self._formats = inspector.settings.catalogue.formats
        self._members: dict[str, FileSummary | None] = {}
        self._real: dict[str, str] = {}
        self._listings: dict[tuple[Scope, str], list[str]] = {}
        self._checked: dict[tuple[Scope, str], list[str]] = {}
        self._collections: dict[tuple[Scope, str, tuple[str, ...]], Collection] = {}
        self._targets: dict[tuple[FileSummary, str], Collection] = {}

    def admit(self, members: Iterable[tuple[FileSummary, str]]) -> None:
        """Take in the files of one run, each with its real path."""
        self._checked, self._collections, self._targets = {}, {}, {}
        for member, real in members:
            scope = self._formats[member.format].scope
            self._members[member.path], self._real[member.path] = member, real
            self._checked.setdefault((scope, scope.root(member.path)), []).append(member.path)

    def forget(self, path: str, listings: bool) -> None:
        """Read this file anew, and list folders anew if files may have come or gone."""
        self._members.pop(path, None)
        if listings:
            self._listings, self._real = {}, {}
            # What lies beside a file may have put it into a format.
            self._members = {other: member for other, member in self._members.items() if member}

    def open(self, member: FileSummary) -> Document:
        return self._workspace.open(member.path, self._formats[member.format].notation(member.path))

    def read(self, path: str) -> Source:
        return self._workspace.read(path)

    def collection(self, member: FileSummary) -> Collection:
        scope = self._formats[member.format].scope
        return self._gather(scope, scope.root(member.path), ())

    def targets(self, member: FileSummary, link: Link) -> Collection:
        """What a link may name: the collection of its format at this member's root, and configured ones."""
        if (member, link.name) not in self._targets:
            self._targets[member, link.name] = self._find_targets(member, link)
        return self._targets[member, link.name]

    def _find_targets(self, member: FileSummary, link: Link) -> Collection:
        scope, peers = self._formats[link.format or member.format].scope, self._settings.peers
        extra = tuple(one for name in peers if self._formats[name].scope == scope for one in peers[name])
        return self._gather(scope, self._formats[member.format].scope.root(member.path), extra)

    def _gather(self, scope: Scope, root: str, extra: tuple[str, ...]) -> Collection:
        if (scope, root, extra) not in self._collections:
            by_file: dict[str, FileSummary] = {}
            listed = (path for folder in (root, *extra) for path in self._listing(scope, folder))
            for path in (*self._checked.get((scope, root), ()), *listed):
                real = self._real.get(path) or self._real.setdefault(path, os.path.realpath(path))
                if (
                    real not in by_file
                    and (member := self._member(path))
                    and self._formats[member.format].scope == scope
                ):
                    by_file[real] = member
            members = sorted(by_file.values(), key=lambda member: member.path)
            self._collections[scope, root, extra] = Collection(Folder(self._workspace, root), members)
        return self._collections[scope, root, extra]

    def _listing(self, scope: Scope, root: str) -> list[str]:
        if (scope, root) not in self._listings:
            any_case = self._formats[scope.family].any_case
            if os.path.basename(root) == scope.under:
                walk = Walk(self._workspace, lambda path, _: globs.ends_with(path, scope.members, any_case), False)
                paths = [found.path for found in walk.files(root) if scope.root(found.path) == root]
            else:
                paths = Folder(self._workspace, root).matching(scope.members, any_case)
            self._listings[scope, root] = paths
        return self._listings[scope, root]

    def _member(self, path: str) -> FileSummary | None:
        if path not in self._members:
            identified = self._inspector.identify(path, self._settings.choices(path, flags=False).format)
            fields = identified and self._settings.catalogue.kept_fields(identified[0])
            self._members[path] = identified and FileSummary(identified[1], identified[0].id, fields or ())
        return self._members[path]
