"""Graphs as a Mermaid flowchart."""

import re

from advisorlint.engine.graph import Graph
from advisorlint.output.escaping import one_line

_ARROWS = {"mutual": "<-->", "one-way": "==>|one-way|", "unresolved": "-.-x|unresolved|", "external": "-.->"}


def _label(text: str) -> str:
    """Mermaid takes markup, Markdown and its own syntax from a label, so all punctuation becomes entity codes."""
    return '"' + (re.sub(r"[^\w ,.-]|_", lambda mark: f"#{ord(mark[0])};", one_line(text)) or " ") + '"'


def flowchart(graphs: list[Graph]) -> str:
    rows = ["flowchart LR"]
    for number, graph in enumerate(graphs):
        rows.append(f"  subgraph g{number}[{_label(graph.title)}]")
        for index, node in enumerate(graph.nodes):
            label = _label(f"{node.name}, {node.detail}" if node.detail else node.name)
            rows.append(f"    g{number}n{index}" + (f"[{label}]" if index < graph.members else f"{{{{{label}}}}}"))
        for (start, end), kind in graph.edges.items():
            if not (start > end and kind == graph.edges.get((end, start)) == "mutual"):
                rows.append(f"    g{number}n{start} {_ARROWS[kind]} g{number}n{end}")
        rows.append("  end")
    return "\n".join(rows) + "\n"
