"""Running a rename, and reporting on it."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count, format_value
from advisorlint.cli import console
from advisorlint.cli.flags import nearest_settings, note_unused_configurations
from advisorlint.cli.rename.applying import apply_all, changes_for, reject_unwritable
from advisorlint.cli.rename.names import find_name
from advisorlint.config.settings import NO_RULES
from advisorlint.disk.files import Files
from advisorlint.engine.fixing import Change
from advisorlint.engine.leftovers import IN_FILE_NAME, find_leftovers
from advisorlint.engine.renaming import Move, Name, RenameError, plan_rename
from advisorlint.engine.run import Run, run
from advisorlint.output.diff import format_diff


@console.output_deferred()
def main(arguments: Namespace) -> int:
    files = Files(tracking=True)  # Each file is then read once, so an edit meets the text that it was made for.
    path = FilePath.from_argument(arguments.path)
    settings = nearest_settings(arguments.config, files, NO_RULES).replace(baseline=None)
    note_unused_configurations(arguments, [path], settings, files)
    result = run([path], settings, files)
    new_text = arguments.new.strip()
    try:
        name, around = find_name(arguments.old.strip(), path, result)
        renaming = plan_rename(name, new_text, around, can_move=True)
        changes = changes_for(renaming, files)
        reject_unwritable(changes, renaming.moves, path, result)
    except RenameError as error:
        raise CheckError(f"nothing was renamed: {error}") from None
    is_private = settings.catalogue.formats[name.owners[0].format].private
    root = around.collection.root
    folder = root if path.is_within(root) else path
    texts_after = {files.real_path(change.path): change.after for change in changes}
    leftovers = find_leftovers(name, new_text, folder, texts_after, around)
    moved_paths = {move.old for move in renaming.moves}
    leftovers = [left for left in leftovers if left.text != IN_FILE_NAME or left.path not in moved_paths]
    private_roots = _private_roots(result)
    # The lines are made first, as the working folder may be about to move.
    lines = list(_summary(name, new_text, changes, renaming.moves, is_preview=arguments.diff))
    if leftovers:
        lines.append(f"The old name is left in {format_count(len(leftovers), 'place')} under {folder.display}/:")
    for leftover in leftovers:
        shown_path = leftover.path if arguments.diff else _after_moves(leftover.path, renaming.moves)
        hides_text = is_private or any(map(files.real_path(leftover.path).is_within, private_roots))
        place = f"{shown_path.display}:{leftover.position.line}:{leftover.position.column}"
        lines.append(place if hides_text else f"{place}: {leftover.text}")
    if arguments.diff:
        _print_diff(changes, result, is_private=is_private)
    else:
        apply_all(changes, renaming.moves)
    for line in lines:
        console.print_line(line, sys.stderr if arguments.diff else sys.stdout)
    return console.PASS


def _private_roots(result: Run) -> set[FilePath]:
    """The notes and charts around private files are as personal as those."""
    formats = result.settings.catalogue.formats
    roots = (formats[file.format].scope.root(file.path) for file in result.checked if file.is_private)
    return {*map(result.files.real_path, roots), *result.private_paths()}


def _print_diff(changes: list[Change], result: Run, *, is_private: bool) -> None:
    private_paths = result.private_paths()
    for change in changes:
        if is_private or result.files.real_path(change.path) in private_paths:
            console.note(f"The changes to {change.path.display} are not shown, as it holds personal data.")
        else:
            console.write(format_diff(change.path.display, change.before, change.after))


def _summary(name: Name, new_text: str, changes: list[Change], moves: list[Move], *, is_preview: bool) -> Iterator[str]:
    places = format_count(sum(change.fix_count for change in changes), "place")
    names = f"{format_value(name.text)} to {format_value(new_text)}"
    yield f"{'Would rename' if is_preview else 'Renamed'} {names}: {places} in {format_count(len(changes), 'file')}."
    for old, new in moves:
        yield f"{'Would move' if is_preview else 'Moved'} {old.display} to {new.display}."


def _after_moves(path: FilePath, moves: list[Move]) -> FilePath:
    for old, new in moves:
        if path.is_within(old):
            path = FilePath(new + path.removeprefix(old))
    return path
