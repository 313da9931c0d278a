"""`advisorlint graph`."""

from argparse import Namespace

from advisorlint.base.errors import CheckError
from advisorlint.cli import console
from advisorlint.cli.flags import NO_RULES, nearest_settings, note_unused_configurations, paths_from
from advisorlint.disk.files import Files
from advisorlint.output.graph import build_graphs
from advisorlint.output.graph_mermaid import flowchart
from advisorlint.output.graph_svg import svg


def main(arguments: Namespace) -> int:
    files = Files()
    settings = nearest_settings(arguments.config, files, NO_RULES).replace(baseline=None)
    paths = paths_from(arguments)
    note_unused_configurations(arguments, paths, settings, files)
    graphs = build_graphs(paths, settings, files)
    if not graphs:
        raise CheckError("there is nothing to draw: these files are in formats that do not name each other")
    console.write(svg(graphs) if arguments.format == "svg" else flowchart(graphs))
    return console.PASS
