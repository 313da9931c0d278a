"""Graphs as a Mermaid flowchart."""

import textwrap
from collections.abc import Iterator

from advisorlint.base.escaping import one_line
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.wording import join_words
from advisorlint.checks.cross_file.link import Mark
from advisorlint.output.graph.model import Edge, Graph, Node, text_colour_on

_BRACKETS = {"file": ("[", "]"), "role": ("([", "])")}
_BRACKETS_OF_A_NAME = ("{{", "}}")
# Between two letters, a hyphen starts no list and an underscore no emphasis.
_PUNCTUATION = lazy_regex(r"[^\w ,-]|(?<![^\W_])[_-]|[_-](?![^\W_])")
_LONGEST_LABEL = 60
_HOLDERS_SHOWN = 3


def flowchart(graphs: list[Graph]) -> str:
    chart = _Flowchart()
    for number, graph in enumerate(graphs):
        chart.add_graph(graph, f"g{number}")
    chart.add_legend(list(dict.fromkeys(mark for graph in graphs for mark in graph.marks.values())))
    return chart.text()


class _Flowchart:
    def __init__(self) -> None:
        self._lines = ["flowchart LR"]
        self._arrow_count = 0
        self._arrows_by_colour: dict[str, list[int]] = {}  # Mermaid styles an arrow by its number in the whole chart.

    def add_graph(self, graph: Graph, graph_id: str) -> None:
        ids = {node: f"{graph_id}n{index}" for index, node in enumerate(graph.nodes)}
        self._lines += [f"  subgraph {graph_id}[{_label(graph.title)}]", "    direction LR"]
        for node, node_id in ids.items():
            opening, closing = _BRACKETS.get(node.kind, _BRACKETS_OF_A_NAME)
            self._lines.append(f"    {node_id}{opening}{_label(_node_text(node))}{closing}")
        for edge, is_mutual in _merged(graph.edges):
            mark = graph.marks.get(edge.label)
            self._add_arrow(f"{ids[edge.start]} {_arrow(edge, is_mutual=is_mutual)} {ids[edge.end]}", mark)
        for centre in graph.centres:
            self._lines.append(f"    style {ids[centre]} stroke-width:4px")
            for role in (node for node in graph.nodes if centre in node.holders):
                self._add_arrow(f"{ids[role]} -.-|held by| {ids[centre]}", None)
        self._lines.append("  end")

    def _add_arrow(self, line: str, mark: Mark | None) -> None:
        self._lines.append(f"    {line}")
        if mark:
            self._arrows_by_colour.setdefault(mark.colour, []).append(self._arrow_count)
        self._arrow_count += 1

    def add_legend(self, marks: list[Mark]) -> None:
        if not marks:
            return
        self._lines += ['  subgraph legend["Legend"]', "    direction TB"]
        for index, mark in enumerate(marks):
            self._lines.append(f"    mark{index}[{_label(mark.label)}]")
            self._lines.append(f"    style mark{index} fill:{mark.colour},color:{text_colour_on(mark.colour)}")
        self._lines.append("  end")

    def text(self) -> str:
        styles = [
            f"  linkStyle {','.join(map(str, numbers))} stroke:{colour}"
            for colour, numbers in self._arrows_by_colour.items()
        ]
        return "\n".join([*self._lines, *styles]) + "\n"


def _node_text(node: Node) -> str:
    if node.holders:
        return f"{node.name}, held by {join_words((holder.name for holder in node.holders), most=_HOLDERS_SHOWN)}"
    return f"{node.name}, {node.detail}" if node.detail else node.name


def _merged(edges: list[Edge]) -> Iterator[tuple[Edge, bool]]:
    """Each edge, and whether it stands for its reverse too. Two that differ in their labels stay apart."""
    pending = set(edges)
    for edge in edges:
        if edge in pending:
            pending.remove(edge)
            reverse = edge._replace(start=edge.end, end=edge.start)
            yield edge, reverse in pending
            pending.discard(reverse)


def _arrow(edge: Edge, *, is_mutual: bool) -> str:
    words = [_shortened(edge.label)] if edge.label else []
    if edge.end.kind == "unresolved":
        line = "-.-x"
        words.append("unresolved")
    elif edge.end.kind == "unchecked":
        line = "-.->"
        words.append("unchecked")
    elif edge.is_one_way:
        line = "==>"
        words.append("one-way")
    elif edge.end.kind == "external":
        line = "-.->"
    else:
        line = "<-->" if is_mutual else "-->"
    return f"{line}|{_label(', '.join(words))}|" if words else line


def _shortened(text: str) -> str:
    """It ends at a word, if it has one that is short enough."""
    lines = textwrap.wrap(text, _LONGEST_LABEL, break_on_hyphens=False)
    return f"{lines[0]}..." if len(lines) > 1 else "".join(lines)


def _label(text: str) -> str:
    """Mermaid takes markup, Markdown and its own syntax from a label, so all punctuation becomes entity codes."""
    escaped = _PUNCTUATION.sub(lambda mark: f"#{ord(mark[0])};", one_line(text))
    return f'"{escaped or " "}"'
