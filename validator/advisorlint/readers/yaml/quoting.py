"""Reviews the fix that puts a YAML value in quotes: it must hide no other mistake, and may cover later values."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from advisorlint.base.diagnostics import Diagnostic, Fix, ReadError
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.base.wording import format_count
from advisorlint.readers.parsed import KnowsKey
from advisorlint.readers.yaml.statements import WORD_BEFORE_COLON, Statement, split_statements, statement_paths

_PLACEHOLDER = lazy_regex(r"\[ *TODO|\bTODO(?:\([^()]*\))?:", re.IGNORECASE)
_EMPTY_BRACKETS = lazy_regex(r"\[ *\]|\{ *\}")
_INDENTED_WORD_BEFORE_COLON = lazy_regex(r"\S {2,}+[\w-]++:(?!\S)")
_LONGEST_KEY = 64


class _Keys(NamedTuple):
    present: set[DataPath]
    knows: KnowsKey


def review_quoting(
    source: Source, region: Span, error: Diagnostic, knows_key: KnowsKey, parse: Callable[[Span], object]
) -> Diagnostic:
    """`parse` reads a part of the source, and raises `ReadError`."""
    if error.fix is None:
        return error
    start = error.fix.edits[0].span.start
    paths = dict(statement_paths(split_statements(source, region, start)))
    keys = _Keys(set(paths.values()), knows_key)
    from_here = [(statement, path) for statement, path in paths.items() if start < statement.value.end]
    error = _without_hiding(source, error, from_here[0][1] if from_here else (), keys)
    if error.fix is None:
        return error
    # An error hides the next, and a pass for each would read the whole text again.
    later_fixes = _later_fixes(source, from_here, keys, parse)
    is_safe = error.fix.safe
    edits = [edit for fix in takewhile(lambda fix: fix.safe or not is_safe, later_fixes) for edit in fix.edits]
    if not edits:
        return error
    title = f"{error.fix.title}, and quote {format_count(len(edits), 'later value')} too"
    return error._replace(fix=error.fix._replace(title=title, edits=(*error.fix.edits, *edits)))


def _later_fixes(
    source: Source, statements: list[tuple[Statement, DataPath]], keys: _Keys, parse: Callable[[Span], object]
) -> Iterator[Fix]:
    """Each statement is parsed alone, for as long as it is certain that none is part of the value before it."""
    for (above, _), (statement, path) in pairwise(statements):
        if above.has_value and len(statement.indent) > above.first_line.column:
            return
        try:
            parse(Span(statement.first_line.span.start, statement.value.end))
        except ReadError as error:
            fix = _without_hiding(source, error.diagnostic, path, keys).fix
            if fix is None:
                return
            yield fix


def _without_hiding(source: Source, error: Diagnostic, own_path: DataPath, keys: _Keys) -> Diagnostic:
    """Drop a syntax error's fix if quotes would only hide the mistake, and make it unsafe if they might."""
    if error.fix is None:
        return error
    text = source[error.fix.edits[0].span]
    if _PLACEHOLDER.match(text):
        return error._replace(help="replace the TODO with the real value", fix=None)
    known = list(_known_keys_in(text, own_path, keys.knows))
    if missing := [path[-1] for path in known if path not in keys.present]:
        help_text = f"if {missing[0]} is meant as a key, start a new line before it; otherwise {error.help}"
        return error._replace(help=help_text, fix=None)
    # Two joined lines keep the second one's indentation, which gives away a key that the format does not list.
    if known or _INDENTED_WORD_BEFORE_COLON.search(text) or _PLACEHOLDER.search(text) or _EMPTY_BRACKETS.match(text):
        return error._replace(fix=error.fix._replace(safe=False))
    return error


def _known_keys_in(text: str, path: DataPath, knows_key: KnowsKey) -> Iterator[DataPath]:
    """The paths of the keys in `text` that the next line could have had: inside the value at `path`, or after it."""
    parents = [path[:length] for length in range(len(path), -1, -1)]
    for word in dict.fromkeys(WORD_BEFORE_COLON.findall(text)):
        # With no space left between the two lines, the key is the end of a longer word.
        for start in range(max(len(word) - _LONGEST_KEY, 0), len(word)):
            key = word[start:]
            yield from ((*parent, key) for parent in parents if knows_key(parent, key))
