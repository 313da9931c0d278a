"""`advisorlint rename`."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_count, format_value, join_words
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded
from advisorlint.cli import console, writing
from advisorlint.cli.flags import nearest_settings, note_unused_configurations
from advisorlint.config.settings import NO_RULES
from advisorlint.disk.files import Files
from advisorlint.disk.permissions import write_problem
from advisorlint.disk.projects import leaves_the_project, project_tops
from advisorlint.engine.fixing import Change
from advisorlint.engine.leftovers import find_leftovers
from advisorlint.engine.renaming import Move, Name, RenameError, Renaming, name_of, plan_rename
from advisorlint.engine.run import Run, run
from advisorlint.engine.uses import Surroundings, incoming_links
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
        name, around = _find_name(arguments.old.strip(), path, result)
        renaming = plan_rename(name, new_text, around, can_move=True)
        changes = _changes(renaming, files)
        _reject_unwritable(changes, renaming.moves, path, result)
    except RenameError as error:
        raise CheckError(f"nothing was renamed: {error}") from None
    is_private = settings.catalogue.formats[name.owners[0].format].private
    folder = path if files.is_folder(path) else around.collection.root
    texts_after = {files.real_path(change.path): change.after for change in changes}
    leftovers = find_leftovers(name, new_text, folder, texts_after, settings, files)
    if arguments.diff:
        _print_diff(changes, result, is_private=is_private)
    else:
        _apply(changes, renaming.moves)
    report = console.note if arguments.diff else console.print_line
    for sentence in _summary(name, new_text, changes, renaming.moves, is_preview=arguments.diff):
        report(sentence)
    if leftovers:
        report(f"The old name is left in {format_count(len(leftovers), 'place')}:")
    private_paths = result.private_paths()
    for leftover in leftovers:
        shown_path = leftover.path if arguments.diff else _after_moves(leftover.path, renaming.moves)
        hides_text = is_private or files.real_path(leftover.path) in private_paths
        line, column = leftover.position
        report(f"{shown_path.display}:{line}:{column}" + ("" if hides_text else f": {leftover.text}"))
    return console.PASS


def _find_name(text: str, path: FilePath, result: Run) -> tuple[Name, Surroundings]:
    """A name as its file spells it, in the one collection that has it."""
    known: dict[str, dict[FilePath, tuple[list[FileSummary], Surroundings]]] = {}
    for around in _surroundings(result):
        for summary, known_text in _names_in(around):
            by_root = known.setdefault(known_text, {})
            owners, _ = by_root.setdefault(around.collection.root, ([], around))
            owners.append(summary)
    word = format_value(text)
    if text not in known:
        suggestion = did_you_mean(Names(known).nearest(text)) or "give the name that references use"
        broken = [file.path.display for file in result.checked if not file.was_parsed]
        if broken:
            suggestion = f"if it is in {join_words(broken, 'or', most=3)}, fix that file first"
        raise RenameError(f"no advisor at {path.display} that others can refer to is called {word}; {suggestion}")
    if len(known[text]) > 1:
        roots = join_words(sorted(root.display for root in known[text]))
        raise RenameError(f"{word} is a name in {roots}; give one of those folders after the new name")
    [(owners, around)] = known[text].values()
    return name_of(owners, text, around), around


def _surroundings(result: Run) -> list[Surroundings]:
    """One for each collection that has a checked file."""
    collections = (result.collections.around(file.summary) for file in result.checked if file.summary)
    return [Surroundings(result.settings, collection) for collection in dict.fromkeys(collections)]


def _names_in(around: Surroundings) -> Iterator[tuple[FileSummary, str]]:
    summaries = without_excluded(around.collection.summaries) or around.collection.summaries
    links = [incoming.link for incoming in incoming_links(summaries[0], around)]
    for summary in summaries:
        for text in dict.fromkeys(text for link in links for text in summary.names(link)):
            yield summary, text


def _changes(renaming: Renaming, files: Files) -> list[Change]:
    """One for each real file."""
    changes: dict[FilePath, Change] = {}
    for path, edits in renaming.edits.items():
        source = files.read(path)
        change = Change(path, source.content, source.edited(edits).encode(), len(edits))
        if changes.setdefault(files.real_path(path), change).after != change.after:
            raise RenameError(f"{path.display} is shared through a symbolic link by advisors that need different edits")
    return list(changes.values())


def _reject_unwritable(changes: list[Change], moves: list[Move], asked_for: FilePath, result: Run) -> None:
    tops = project_tops([asked_for], result.settings.config_file, result.files)
    for path in (*(change.path for change in changes), *(move.old.parent for move in moves)):
        if leaves_the_project(path, tops, result.files):
            raise RenameError(f"a symbolic link leads to {path.display}, out of the project")
    for change in changes:
        if problem := write_problem(change.path):
            raise RenameError(f"{change.path.display} cannot be changed: {problem}")


def _print_diff(changes: list[Change], result: Run, *, is_private: bool) -> None:
    private_paths = result.private_paths()
    for change in changes:
        if is_private or result.files.real_path(change.path) in private_paths:
            console.note(f"The changes to {change.path.display} are not shown, as it holds personal data.")
        else:
            console.write(format_diff(change.path.display, change.before, change.after))


def _apply(changes: list[Change], moves: list[Move]) -> None:
    """If a step fails or is interrupted, those before it are undone."""
    undo_steps: list[tuple[FilePath, Callable[[], None]]] = []
    path = FilePath("")
    try:
        for path, before, after, _ in changes:
            writing.overwrite(path, after, expected=before)
            undo_steps.append((path, partial(writing.overwrite, path, before or b"", expected=after)))
        for path, new_path in moves:
            os.rename(path, new_path)
            undo_steps.append((new_path, partial(os.rename, new_path, path)))
    except BaseException as error:
        not_undone = _undo(undo_steps)
        if not isinstance(error, OSError):
            raise
        reason = f"{path.display} cannot be changed: {writing.describe(error)}"
        if not_undone:
            raise CheckError(f"{reason}. The rename could not be undone in {join_words(not_undone)}") from None
        raise CheckError(f"nothing was renamed: {reason}") from None


def _undo(steps: list[tuple[FilePath, Callable[[], None]]]) -> list[str]:
    """Returns the paths for which that failed too."""
    failed = []
    for path, undo in reversed(steps):
        try:
            undo()
        except OSError:
            failed.append(path.display)
    return failed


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
