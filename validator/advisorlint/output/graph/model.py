"""A graph's nodes and edges."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from advisorlint.checks.cross_file.link import Mark

# A role is a name that several files share, such as a title. The last three kinds are names that lead to no file.
# An unchecked one may be that of a file with errors.
NodeKind = Literal["file", "role", "external", "unchecked", "unresolved"]

_DARK_BELOW = 128


class Node(NamedTuple):
    kind: NodeKind
    key: str  # Tells apart the nodes of one kind, as two files may have the same name.
    name: str
    detail: str = ""  # A file's other names.
    holders: tuple["Node", ...] = ()  # The files that have a role.


class Edge(NamedTuple):
    """One reference."""

    start: Node
    end: Node
    label: str
    is_one_way: bool  # Whether a rule reports that it is not returned.


class Graph(NamedTuple):
    title: str
    nodes: list[Node]  # The holders of a role follow it. Names that lead to no file come last.
    edges: list[Edge]
    marks: Mapping[str, Mark]  # By label.
    centres: tuple[Node, ...] = ()  # For a part of a graph: the files that it is drawn around.


def text_colour_on(colour: str) -> str:
    """Black or white, whichever is easier to read on a `#rrggbb` background."""
    red, green, blue = bytes.fromhex(colour[1:])
    brightness = 0.299 * red + 0.587 * green + 0.114 * blue
    return "#fff" if brightness < _DARK_BELOW else "#000"
