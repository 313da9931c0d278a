"""The check that relative links and images lead to files."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from urllib.parse import unquote

from advisorlint.base.diagnostics import Diagnostic, replacement
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.base.source import Span
from advisorlint.base.wording import did_you_mean, format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.folder.path_lookup import RelativePaths
from advisorlint.checks.options import (
    NonEmpty,
    Table,
    Text,
)
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.links import MarkdownLink, possible_targets, read_links
from advisorlint.readers.markdown.outline import overlapping

_FRAGMENT_OR_QUERY = lazy_regex(r"[#?].*", re.DOTALL)
_URL_OR_ABSOLUTE_PATH = lazy_regex(r"[A-Za-z][A-Za-z0-9+.-]*+:|[/\\~]|www\.")
_PLACEHOLDER = lazy_regex(r"[{}<>\[\]$*|…]|\.\.\.|%\w++%|%s\b|(?:\A|/)(?:path/to/|:\w)")
_NEEDS_ESCAPE = lazy_regex(r"[\s%#?()<>\\&]")


class _Target(Record):
    """A link's target, split up for looking it up."""

    prefix: str  # A variable and its slash, or "./", or nothing.
    path: str  # With percent escapes decoded.
    bases: list[RelativePaths]  # The folders from which it may lead, the likeliest first.


class _Root(Table):
    """
    Options:
        variable: The variable, as written.
        marker: The root is the nearest folder that contains a file or folder of this name.
        parent_of: Between the file and the marker, the parent of a folder with this name also counts as a root.
    """

    variable: Text
    marker: Text
    parent_of: Text | None = None


class _Resolver:
    def __init__(
        self, context: FileContext, folder_variables: Sequence[str], root: _Root | None, excepted: Sequence[str]
    ) -> None:
        self._context = context
        self._folder_variables = folder_variables
        self._root = root
        self._excepted = {*excepted, *map(posixpath.dirname, excepted)}
        self._folder = RelativePaths(context.files, context.folder)

    def missing(self, written: str) -> _Target | None:
        """Return a link's target if it is a relative path that leads to no file."""
        if written in self._excepted:
            return None
        target = self._split(_FRAGMENT_OR_QUERY.sub("", written))
        if target is None or any(base.exists(target.path) for base in target.bases):
            return None
        if target.bases[0] is not self._folder:
            return target
        if posixpath.normpath(target.path) in self._excepted or self._real_folder.exists(target.path):
            return None
        return target

    def _split(self, written: str) -> _Target | None:
        if _URL_OR_ABSOLUTE_PATH.match(written) or ("." not in written and "/" not in written):
            return None
        first, _, rest = written.partition("/")
        bases = [self._folder]
        prefix = ""
        if self._root and first == self._root.variable:
            prefix, written, bases = first + "/", rest.lstrip("/"), self._roots
        elif first in self._folder_variables or first == ".":
            prefix, written = first + "/", rest.lstrip("/")
        path = unquote(written)
        if not bases or _PLACEHOLDER.search(path):
            return None
        return _Target(prefix=prefix, path=path, bases=bases)

    @cached_property
    def _real_folder(self) -> RelativePaths:
        """A file that is installed through a symbolic link has links that were written for where it really is."""
        files = self._context.files
        return RelativePaths(files, files.real_path(self._context.path).parent)

    @cached_property
    def _roots(self) -> list[RelativePaths]:
        """The folders that the root's variable may stand for. With no marker above the file, none is known."""
        roots = self._roots_above(self._context.folder) or self._roots_above(self._real_folder.folder)
        return [RelativePaths(self._context.files, root) for root in roots]

    def _roots_above(self, start: FilePath) -> list[FilePath]:
        if self._root is None:
            return []
        unmarked: list[FilePath] = []
        for folder in (start, *start.parents):
            if self._context.files.exists(folder.child(self._root.marker)):
                return [folder, *unmarked]
            if folder.name == self._root.parent_of:
                unmarked.append(folder.parent)
        return []


@check("folder", public=True)
def links_resolve(
    context: FileContext,
    *,
    folder_variables: NonEmpty[Text] = (),
    root: _Root | None = None,
    code_paths: NonEmpty[Text] = (),
    leave: NonEmpty[Text] = (),
) -> Iterator[Diagnostic]:
    """The targets of relative links and images in a Markdown body must exist, in exact letter case.

    Options:
        folder_variables: Variables that stand for the file's folder at the start of a target, as written, such as
            `${HERE}`.
        root: A variable that stands for a folder above the file. If that folder is not found, links that use the
            variable are skipped.
        code_paths: Folders, such as `notes/`. A code span that is only a path under one of them counts as a link.
        leave: Paths to skip because another rule reports them when they are missing, relative to the file's folder.
    """
    document = context.document
    resolver = _Resolver(context, folder_variables, root, leave)
    code_links = list(paths_in_code(document, code_paths))
    # Parse the links only if one of them may be broken.
    targets = possible_targets(document.source.text, document.body.start)
    if targets is not None and not any(map(resolver.missing, {*targets, *(link.target for link in code_links)})):
        return
    links = read_links(document.source, document.body.start, document.outline)
    reported: set[Span] = set()  # Several links by reference may share one definition.
    for link in links + outside_links(document, code_links, links):
        location = link.target_span or link.span
        if location not in reported and (target := resolver.missing(link.target)):
            reported.add(location)
            yield report_missing(document, link, target.path, target.bases, target.prefix)


def paths_in_code(document: Document, folders: Sequence[str]) -> Iterator[MarkdownLink]:
    """Yield what looks like a code span that is only a path under one of the folders."""
    for folder in folders:
        pattern = re.compile(rf"`((?:\./)?{re.escape(folder.rstrip('/'))}/[\w./-]*+(?:#[\w-]*+)?)`")
        for match in pattern.finditer(document.source.text, *document.body):
            yield MarkdownLink(match[1], Span(*match.span()), Span(*match.span(1)))


def outside_links(document: Document, code_links: list[MarkdownLink], links: list[MarkdownLink]) -> list[MarkdownLink]:
    """Return those that really are code spans, and lie in no link's text."""
    code_spans = set(document.outline.code)
    outermost: list[Span] = []  # An image may lie inside a link.
    for link in links:
        if not outermost or link.span.start >= outermost[-1].end:
            outermost.append(link.span)
    return [link for link in code_links if link.span in code_spans and not overlapping(outermost, link.span)]


def report_missing(
    document: Document, link: MarkdownLink, path: str, bases: Sequence[RelativePaths], prefix: str = ""
) -> Diagnostic:
    """The last three arguments are those of a `_Target`."""
    location = link.target_span or link.span
    message = f"{format_value(prefix + path)} does not exist"
    suggestions = (base.nearest(path, other_than=document.source.path) for base in bases)
    nearest = next(filter(None, suggestions), None)
    if nearest is None:
        return Diagnostic(message, location, "add the file, or correct or remove the link")
    if nearest.casefold() == posixpath.normpath(path).casefold():
        message += " in this letter case"
    if path.endswith("/"):
        nearest += "/"
    suggestion = prefix + nearest
    fix = None
    if link.target_span:
        fragment = _FRAGMENT_OR_QUERY.search(document.source[link.target_span])
        path_span = Span(location.start, location.start + fragment.start() if fragment else location.end)
        escaped = prefix + _NEEDS_ESCAPE.sub(_percent_escape, nearest)
        fix = replacement(f"Change to {format_value(suggestion)}", path_span, escaped, safe=False)
    return Diagnostic(message, location, did_you_mean(suggestion), fix)


def _percent_escape(character: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in character[0].encode())
