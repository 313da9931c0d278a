"""Who names whom in a collection."""

import os
from collections.abc import Iterator
from typing import Literal, NamedTuple

from advisorlint.base.files import display
from advisorlint.checks.summary import Collection, FileSummary, Link
from advisorlint.engine.run import Linter

Kind = Literal["mutual", "one-way", "unresolved", "external"]


class Node(NamedTuple):
    name: str
    detail: str = ""


class Graph(NamedTuple):
    """The first `members` nodes are files. The rest are names that lead to none."""

    title: str
    nodes: list[Node]
    members: int
    edges: dict[tuple[int, int], Kind]


def graphs(linter: Linter, paths: list[str]) -> list[Graph]:
    """One for each kind of link within each collection that the paths touch."""
    linter.lint(paths)
    everyone = [member.path for _, _, collection in _collections(linter) for member in collection.members]
    if not everyone:
        return []
    linter.lint(everyone)  # Only a checked file's references are known.
    return [_graph(*found) for found in _collections(linter)]


def _collections(linter: Linter) -> list[tuple[str, Link, Collection]]:
    found = {}
    for inspection in linter.inspections:
        if member := inspection.member:
            for link in linter.settings.catalogue.formats[member.format].links.values():
                if link.format is None:
                    collection = linter.neighbours.targets(member, link)
                    found[f"{link.name}s in {display(collection.folder.path)}"] = link, collection
    return [(title, *found[title]) for title in sorted(found)]


def _graph(title: str, link: Link, collection: Collection) -> Graph:
    members = collection.members
    places: dict[FileSummary | str, int] = {member: index for index, member in enumerate(members)}
    edges: dict[tuple[int, int], Kind] = {}
    for member in members:
        for target, kind in _targets(member, link, collection):
            edges.setdefault((places[member], places.setdefault(target, len(places))), kind)
    return Graph(
        title, [Node(one) if isinstance(one, str) else _node(one, link) for one in places], len(members), edges
    )


def _targets(member: FileSummary, link: Link, collection: Collection) -> Iterator[tuple[FileSummary | str, Kind]]:
    """A name that several hold leads to those who answer, or to all of them if none does."""
    for reference in member.references.get(link.name, ()):
        holders = [] if link.is_external(reference.text) else collection.resolve(link, reference.text)[1]
        if not holders:
            yield reference.text, "external" if link.is_external(reference.text) else "unresolved"
        elif mutual := list(collection.answering(link, member, reference.text)):
            yield from ((other, "mutual") for other in mutual)
        else:
            yield from ((other, "one-way") for other in holders if other is not member)


def _node(member: FileSummary, link: Link) -> Node:
    names = list(dict.fromkeys(text for step in link.to for text in member.texts(step.field)))
    return Node(names[0], ", ".join(names[1:])) if names else Node(os.path.basename(member.path), "not readable")
