"""Graphs as a Mermaid flowchart."""

from collections.abc import Iterator

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.output.escaping import one_line
from advisorlint.output.graph import Graph

_ARROWS = {"mutual": "<-->", "one-way": "==>|one-way|", "unresolved": "-.-x|unresolved|", "external": "-.->"}
_PUNCTUATION = lazy_regex(r"[^\w ,.-]|_")


def flowchart(graphs: list[Graph]) -> str:
    lines = ["flowchart LR"]
    for number, graph in enumerate(graphs):
        lines += _subgraph(graph, f"g{number}")
    return "\n".join(lines) + "\n"


def _subgraph(graph: Graph, graph_id: str) -> Iterator[str]:
    yield f"  subgraph {graph_id}[{_label(graph.title)}]"
    for index, node in enumerate(graph.nodes):
        label = _label(f"{node.name}, {node.detail}" if node.detail else node.name)
        shape = f"[{label}]" if index < graph.file_count else "{{" + label + "}}"
        yield f"    {graph_id}n{index}{shape}"
    for (start, end), kind in graph.edges.items():
        is_drawn_already = start > end and kind == graph.edges.get((end, start)) == "mutual"
        if not is_drawn_already:
            yield f"    {graph_id}n{start} {_ARROWS[kind]} {graph_id}n{end}"
    yield "  end"


def _label(text: str) -> str:
    """Mermaid takes markup, Markdown and its own syntax from a label, so all punctuation becomes entity codes."""
    escaped = _PUNCTUATION.sub(lambda mark: f"#{ord(mark[0])};", one_line(text))
    return f'"{escaped or " "}"'
