"""From the checked files to one graph for each link."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.checks.cross_file.back_references import ONE_WAY_KIND
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link, Reference
from advisorlint.checks.cross_file.references import broken_files_named
from advisorlint.checks.cross_file.resolving import files_named
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded
from advisorlint.config.settings import NO_RULES, Options, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.run import Run, run
from advisorlint.output.graph.model import Edge, Graph, Node

_RULES_ACROSS_FILES = Options(skipped_stages=frozenset({"path", "document", "folder"}))


class LinkedCollection(NamedTuple):
    """The files that one link connects."""

    link: Link
    collection: Collection


class DrawnCollection(NamedTuple):
    graph: Graph
    linked: LinkedCollection
    unreadable: list[FilePath]  # The files whose references are missing from it.


def build_graphs(paths: Sequence[FilePath], settings: Settings, files: Files) -> list[DrawnCollection]:
    """One graph for each link within each collection that the paths touch. The baseline hides nothing."""
    settings = settings.replace(baseline=None)
    touched = _linked_collections(run(paths, settings.replace(flags=NO_RULES), files), settings)
    all_paths = [summary.path for _, collection in touched.values() for summary in collection.summaries]
    if not all_paths:
        return []
    # Only a checked file's references are known, so the whole of each collection is checked.
    result = run(all_paths, settings.replace(flags=_RULES_ACROSS_FILES, keeps_contents=True), files)
    reader = _EdgeReader(result)
    return [
        DrawnCollection(_build_graph(title, linked, reader), linked, _unreadable(linked))
        for title, linked in _linked_collections(result, settings).items()
    ]


def _linked_collections(result: Run, settings: Settings) -> dict[str, LinkedCollection]:
    """Sorted by title."""
    by_title = {}
    for summary in (file.summary for file in result.checked if file.summary):
        for link in settings.catalogue.formats[summary.format].links.values():
            if link.format is None:
                collection = result.collections.around(summary).targets_of(link)
                by_title[f"{link.name}s in {collection.root.display}"] = LinkedCollection(link, collection)
    return {title: by_title[title] for title in sorted(by_title)}


def _unreadable(linked: LinkedCollection) -> list[FilePath]:
    link, collection = linked
    paths = []
    for summary in without_excluded(collection.summaries):
        if summary.is_unreadable:
            paths.append(summary.path)
        elif link.file:
            paths += [file.source.path for file in collection.context(summary).beside(link.file) if file.failure]
    return paths


class _EdgeReader:
    """Turns the references of a run into edges."""

    def __init__(self, result: Run) -> None:
        self._collections = result.collections
        self._checked = {file.path: file for file in result.linked.under_every_path}
        self._one_way = {
            (diagnostic.owner, diagnostic.location)
            for diagnostic in result.all_diagnostics
            if diagnostic.kind == ONE_WAY_KIND and not diagnostic.held_back_by
        }

    def edges_from(self, summary: FileSummary, link: Link) -> Iterator[Edge]:
        start = file_node(summary, link)
        for reference in summary.references.get(link.name, ()):
            end = _end(reference, summary, self._collections.around(summary), link)
            is_one_way = (summary.path, reference.location) in self._one_way
            yield Edge(start, end, self._label(summary, link, reference), is_one_way)

    def _label(self, summary: FileSummary, link: Link, reference: Reference) -> str:
        file = self._checked[summary.path]
        return file.contents.labels.get((link.name, reference), "") if file.contents and not file.is_private else ""


def _end(reference: Reference, summary: FileSummary, collection: Collection, link: Link) -> Node:
    if link.is_external(reference.text):
        return Node("external", reference.text, reference.text)
    targets = files_named(reference, collection, link)
    if not targets:
        may_be_broken = any(broken_files_named(reference.text, summary, collection.targets_of(link), link))
        return Node("unchecked" if may_be_broken else "unresolved", reference.text, reference.text)
    holders = tuple(file_node(target, link) for target in targets)
    if len(holders) == 1:
        return holders[0]
    # A link that ignores letter case has several spellings of one role.
    keys = {lookup.key(reference.text) for lookup in link.to}
    spellings = (name for lookup in link.to for name in targets[0].texts(lookup.field) if lookup.key(name) in keys)
    name = next(spellings, reference.text)
    return Node("role", name, name, holders=holders)


def file_node(summary: FileSummary, link: Link) -> Node:
    name, *other_names = dict.fromkeys(summary.names(link)) or [summary.path.name, "not readable"]
    return Node("file", summary.path, name, ", ".join(other_names))


def _build_graph(title: str, linked: LinkedCollection, reader: _EdgeReader) -> Graph:
    """An excluded file is drawn only if a reference can mean no other."""
    link, collection = linked
    file_nodes = {summary: file_node(summary, link) for summary in collection.summaries}
    edges_by_file = {summary: list(reader.edges_from(summary, link)) for summary in collection.summaries}
    drawn = set()
    for summary in without_excluded(collection.summaries) or collection.summaries:
        drawn.add(file_nodes[summary])
        for edge in edges_by_file[summary]:
            drawn.update(_files_of(edge.end))
    all_edges = dict.fromkeys(chain.from_iterable(edges_by_file.values()))
    edges = [edge for edge in all_edges if edge.start in drawn and drawn.issuperset(_files_of(edge.end))]
    nodes = _in_order([node for node in file_nodes.values() if node in drawn], [edge.end for edge in edges])
    return Graph(title, nodes, edges, {mark.label: mark for mark in link.marks})


def _files_of(node: Node) -> tuple[Node, ...]:
    return (node,) if node.kind == "file" else node.holders


def _in_order(file_nodes: list[Node], ends: list[Node]) -> list[Node]:
    """The holders of a role stand together, so that a matrix has a diagonal."""
    roles: dict[Node, list[Node]] = {}
    for role in dict.fromkeys(ends):
        for holder in role.holders:
            roles.setdefault(holder, []).append(role)
    nodes = []
    for node in file_nodes:
        for role in roles.get(node, ()):
            nodes += [role, *role.holders]
        nodes.append(node)
    for kind in ("external", "unchecked", "unresolved"):
        nodes += [end for end in ends if end.kind == kind]
    return list(dict.fromkeys(nodes))
