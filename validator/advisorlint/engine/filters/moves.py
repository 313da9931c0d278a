"""Telling which file a new one was moved from. git knows that only once the move is staged."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping

from advisorlint.base.paths import FilePath

_LEAST_SIMILARITY = 0.5  # As in git.

Contents = Mapping[FilePath, bytes]


class _File:
    def __init__(self, path: FilePath, content: bytes) -> None:
        self.path = path
        self.lines = tuple(content.splitlines())
        self.bytes_by_line: Counter[bytes] = Counter()
        for line in self.lines:
            self.bytes_by_line[line] += len(line) + 1


# Comparing every pair would be slow when a large folder moves, so the likeliest pairs are settled first.
_GROUPINGS: tuple[Callable[[_File], Hashable], ...] = (
    lambda file: file.lines,
    lambda file: tuple(file.path.last_names(2)),
    lambda file: None,
)


def find_moves(added: Contents, removed: Contents) -> dict[FilePath, FilePath]:
    """For each added file that was moved, the removed one that it was."""
    targets = [_File(path, content) for path, content in added.items()]
    sources = [_File(path, content) for path, content in removed.items()]
    moves: dict[FilePath, FilePath] = {}
    used: set[FilePath] = set()
    for grouping in _GROUPINGS:
        targets = [file for file in targets if file.path not in moves]
        sources = [file for file in sources if file.path not in used]
        for *_, target, source in sorted(_likely_pairs(targets, sources, grouping), reverse=True):
            if target not in moves and source not in used:
                moves[target] = source
                used.add(source)
    return moves


def _likely_pairs(
    targets: list[_File], sources: list[_File], grouping: Callable[[_File], Hashable]
) -> Iterator[tuple[float, int, FilePath, FilePath]]:
    """Each comes with how alike the two texts are, and how many names the two paths share."""
    groups: dict[Hashable, list[_File]] = {}
    for source in sources:
        groups.setdefault(grouping(source), []).append(source)
    for target in targets:
        for source in groups.get(grouping(target), ()):
            similarity = _similarity(target, source)
            if similarity >= _LEAST_SIMILARITY:
                shared_names = set(target.path.last_names(-1)) & set(source.path.last_names(-1))
                yield similarity, len(shared_names), target.path, source.path


def _similarity(first: _File, second: _File) -> float:
    """The share of the larger file that is in lines which both have."""
    size = max(first.bytes_by_line.total(), second.bytes_by_line.total())
    return (first.bytes_by_line & second.bytes_by_line).total() / size if size else 1.0
