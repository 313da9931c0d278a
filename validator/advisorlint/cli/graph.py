"""`advisorlint graph`."""

from argparse import Namespace

from advisorlint.base.errors import CheckError
from advisorlint.cli import console
from advisorlint.cli.flags import nearest_settings, note_unused_configurations, paths_from
from advisorlint.disk.files import Files
from advisorlint.output.graph.around import graphs_around
from advisorlint.output.graph.build import build_graphs
from advisorlint.output.graph.mermaid import flowchart
from advisorlint.output.graph.svg import svg


def main(arguments: Namespace) -> int:
    files = Files()
    settings = nearest_settings(arguments.config, files)
    paths = paths_from(arguments)
    note_unused_configurations(arguments, paths, settings, files)
    collections = build_graphs(paths, settings, files)
    if not collections:
        raise CheckError("there is nothing to draw: none of these files can name another of its own format")
    for path in dict.fromkeys(path for collection in collections for path in collection.unreadable):
        console.note(f"{path.display} cannot be read, so the graph is incomplete; `advisorlint check` says why")
    if arguments.around is None:
        graphs = [collection.graph for collection in collections]
    else:
        graphs = graphs_around(arguments.around, collections)
    console.write(svg(graphs) if arguments.format == "svg" else flowchart(graphs))
    return console.PASS
