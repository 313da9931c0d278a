"""Who names whom in a collection, as nodes and edges."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from advisorlint.base.paths import FilePath
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.engine.run import Run, run

EdgeKind = Literal["mutual", "one-way", "unresolved", "external"]


class Node(NamedTuple):
    name: str
    detail: str = ""


class Graph(NamedTuple):
    """The first `file_count` nodes are files. The rest are names that lead to none. An edge joins two indices."""

    title: str
    nodes: list[Node]
    file_count: int
    edges: dict[tuple[int, int], EdgeKind]


def build_graphs(paths: Sequence[FilePath], settings: Settings, files: Files) -> list[Graph]:
    """One graph for each link within each collection that the paths touch."""
    touched = _linked_collections(run(paths, settings, files), settings)
    all_paths = [summary.path for _, collection in touched.values() for summary in collection.summaries]
    if not all_paths:
        return []
    # Only a checked file's references are known, so the whole of each collection is checked.
    collections = _linked_collections(run(all_paths, settings, files), settings)
    return [_build_graph(title, link, collection) for title, (link, collection) in collections.items()]


def _linked_collections(result: Run, settings: Settings) -> dict[str, tuple[Link, Collection]]:
    """Sorted by title."""
    by_title = {}
    for summary in (file.summary for file in result.checked if file.summary):
        for link in settings.catalogue.formats[summary.format].links.values():
            if link.format is None:
                collection = result.collections.around(summary).targets_of(link)
                by_title[f"{link.name}s in {collection.root.display}"] = link, collection
    return {title: by_title[title] for title in sorted(by_title)}


def _build_graph(title: str, link: Link, collection: Collection) -> Graph:
    drawn = _files_to_draw(link, collection)
    indices: dict[FileSummary | str, int] = {summary: index for index, summary in enumerate(drawn)}
    edges: dict[tuple[int, int], EdgeKind] = {}
    for summary in drawn:
        for target, kind in _edges_from(summary, link, collection):
            if isinstance(target, str) or target in indices:
                target_index = indices.setdefault(target, len(indices))
                edges.setdefault((indices[summary], target_index), kind)
    nodes = [Node(target) if isinstance(target, str) else _file_node(target, link) for target in indices]
    return Graph(title, nodes, len(drawn), edges)


def _files_to_draw(link: Link, collection: Collection) -> list[FileSummary]:
    """An excluded file is drawn only if a reference can mean no other."""
    included = without_excluded(collection.summaries)
    wanted = set(included or collection.summaries)
    for summary in included:
        for reference in summary.references.get(link.name, ()):
            if not collection.resolve(link, reference.text).targets:
                wanted.update(collection.find(link, reference.text).targets)
    return [summary for summary in collection.summaries if summary in wanted]


def _edges_from(
    summary: FileSummary, link: Link, collection: Collection
) -> Iterator[tuple[FileSummary | str, EdgeKind]]:
    """A name that several files have leads to those that refer back, or to all of them if none does."""
    for reference in summary.references.get(link.name, ()):
        if link.is_external(reference.text):
            yield reference.text, "external"
        elif not collection.resolve(link, reference.text).is_found:
            yield reference.text, "unresolved"
        elif mutual := list(collection.referring_back(link, summary, reference.text)):
            yield from ((target, "mutual") for target in mutual)
        else:
            targets = collection.find(link, reference.text).targets
            yield from ((target, "one-way") for target in targets if target is not summary)


def _file_node(summary: FileSummary, link: Link) -> Node:
    names = list(dict.fromkeys(summary.names(link)))
    return Node(names[0], ", ".join(names[1:])) if names else Node(summary.path.name, "not readable")
