"""Projects of awkward shapes, at any size. Each function writes one, and returns the command to time in it."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from corpora import Writer
from processes import PROGRAM, Contender


class Shape(NamedTuple):
    write: Callable[[Path, int], Contender]
    count: int  # It is timed with this many parts, and with ten times as many.


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def _finding(*, errors: int = 0, warnings: int = 0, arguments: tuple[str, ...] = ()) -> Contender:
    def is_right(output: str) -> bool:
        return f'"errors": {errors},\n    "warnings": {warnings},' in output

    return Contender([PROGRAM, "check", "--format", "json", *arguments], is_right)


def unquoted_colons(root: Path, count: int) -> Contender:
    """The text is piped in, so that each run has it unfixed."""
    notes = "".join(f"  note{number}: Use when: it rains\n" for number in range(count))
    text = f"---\nname: beds\ndescription: Plans beds.\nmetadata:\n{notes}---\n"
    command = [PROGRAM, "check", "--fix", "--stdin-filename", "beds/SKILL.md"]
    return Contender(command, lambda output: output.count('"Use when: it rains"') == count, text)


def marketplace_on_one_line(root: Path, count: int) -> Contender:
    entries = [{"name": f"bed-{number}", "source": f"./bed-{number}", "descripton": "é"} for number in range(count)]
    marketplace = {"name": "garden", "owner": {"name": "Zoë"}, "plugins": entries}
    _write(root / ".claude-plugin/marketplace.json", json.dumps(marketplace, ensure_ascii=False))
    return _finding(errors=count, warnings=count)


def unique_maps(root: Path, count: int) -> Contender:
    _write(root / "schema.json", json.dumps({"properties": {"beds": {"uniqueItems": True}}}))
    numbers = [*range(count), count - 1]
    _write(root / "beds.yaml", "beds:\n" + "".join(f"- number: {number}\n" for number in numbers))
    return _finding(errors=1, arguments=("--schema", "schema.json", "beds.yaml"))


def linked_folders(root: Path, link_count: int) -> Contender:
    names = [f"bed-{number}" for number in range(math.ceil(math.sqrt(link_count)))]
    for name in names:
        _write(root / name / "SKILL.md", f"---\nname: {name}\ndescription: Plans beds.\n---\n")
        for other in set(names) - {name}:
            (root / name / other).symlink_to(f"../{other}")
    return _finding()


def unknown_names(root: Path, count: int) -> Contender:
    """Each identity has one relationship with a typo in its name, which also leaves another one-way."""
    writer = Writer()
    writer.identities(root, count)
    for path in root.glob("executives/*"):
        before, header, after = path.read_text(encoding="utf-8").partition("[[relationships]]")
        _write(path, before + header + after.replace('"Executive ', '"Exekutiv ', 1))
    return _finding(
        errors=writer.expected.total(), warnings=count, arguments=("--ignore", "nexus/one-way-relationship")
    )


GROWING = {
    "`--fix` on unquoted colons in one frontmatter": Shape(unquoted_colons, 100),
    "Entries of a `marketplace.json` on one line, with two findings each": Shape(marketplace_on_one_line, 500),
    "Maps under `uniqueItems`": Shape(unique_maps, 1000),
    "Links among folders that all link to each other": Shape(linked_folders, 250),
    "Identities that each have an unknown name": Shape(unknown_names, 500),
}
