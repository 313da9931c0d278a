"""Finding the name that the user means."""

from collections.abc import Iterator

from advisorlint.base.paths import FilePath
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded
from advisorlint.engine.renaming import Name, RenameError, name_of
from advisorlint.engine.run import Run
from advisorlint.engine.uses import Surroundings, incoming_links


def find_name(text: str, path: FilePath, result: Run) -> tuple[Name, Surroundings]:
    """A name as its file spells it, in the one collection that has it."""
    known: dict[str, dict[FilePath, tuple[list[FileSummary], Surroundings]]] = {}
    for around in _surroundings(result):
        for summary, known_text in _names_in(around):
            by_root = known.setdefault(known_text, {})
            owners, _ = by_root.setdefault(around.collection.root, ([], around))
            owners.append(summary)
    word = format_value(text)
    if text not in known:
        nearest = None if result.private_paths() else Names(known).nearest(text)
        suggestion = did_you_mean(nearest) or "give the name that references use, of a file that is not excluded"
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
