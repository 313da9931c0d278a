"""The part of a graph that lies around one advisor."""

from advisorlint.base.errors import CheckError
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value
from advisorlint.output.graph.build import DrawnCollection, file_node
from advisorlint.output.graph.model import Graph, Node


def graphs_around(name: str, collections: list[DrawnCollection]) -> list[Graph]:
    """`name` is anything that a reference could say. Raises `CheckError` if no file has it."""
    graphs = []
    for graph, (link, collection), _ in collections:
        named = {file_node(summary, link) for summary in collection.find(link, name).targets}
        if centres := tuple(node for node in graph.nodes if node in named):
            graphs.append(_around(centres, graph)._replace(title=f"{graph.title}, around {name}"))
    if not graphs:
        names = {known for _, (link, collection), _ in collections for known in collection.names(link)}
        help_text = did_you_mean(Names(names).nearest(name), "without --around, the graph shows every name")
        raise CheckError(f"no advisor here is called {format_value(name)}; {help_text}")
    return graphs


def _around(centres: tuple[Node, ...], graph: Graph) -> Graph:
    """The references from these files, and those to them or to a role of theirs."""
    own_roles = [node for node in graph.nodes if not set(centres).isdisjoint(node.holders)]
    own_nodes = {*centres, *own_roles}
    edges = [edge for edge in graph.edges if edge.start in centres or edge.end in own_nodes]
    kept = {*centres, *(edge.start for edge in edges), *(edge.end for edge in edges)}
    return graph._replace(nodes=[node for node in graph.nodes if node in kept], edges=edges, centres=centres)
