"""Keeps a fix that puts a YAML value in quotes from hiding what is really wrong with it."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import DataPath
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import KnowsKey
from advisorlint.readers.yaml.statements import split_statements, statement_paths

_PLACEHOLDER = lazy_regex(r"\[ *TODO|\bTODO(?:\([^()]*\))?:", re.IGNORECASE)
_EMPTY_BRACKETS = lazy_regex(r"\[ *\]|\{ *\}")
_WORD_BEFORE_COLON = lazy_regex(r"(?<![\w-])([\w-]++):(?!\S)")
_INDENTED_WORD_BEFORE_COLON = lazy_regex(r"\S {2,}+[\w-]++:(?!\S)")
_LONGEST_KEY = 64


def review_quoting(source: Source, region: Span, diagnostic: Diagnostic, knows_key: KnowsKey) -> Diagnostic:
    """Drop a syntax error's fix if quotes would only hide the mistake, and make it unsafe if they might."""
    if diagnostic.fix is None:
        return diagnostic
    value = diagnostic.fix.edits[0].span
    text = source[value]
    if _PLACEHOLDER.match(text):
        return diagnostic._replace(help="replace the TODO with the real value", fix=None)
    paths = dict(statement_paths(split_statements(source, region, value.start)))
    own_path = next((path for statement, path in paths.items() if value.start < statement.value.end), ())
    known = list(_known_keys_in(text, own_path, knows_key))
    present = set(paths.values())
    if missing := [path[-1] for path in known if path not in present]:
        help_text = f"if {missing[0]} is meant as a key, start a new line before it; otherwise {diagnostic.help}"
        return diagnostic._replace(help=help_text, fix=None)
    # Two joined lines keep the second one's indentation, which gives away a key that the format does not list.
    if known or _INDENTED_WORD_BEFORE_COLON.search(text) or _PLACEHOLDER.search(text) or _EMPTY_BRACKETS.match(text):
        return diagnostic._replace(fix=diagnostic.fix._replace(safe=False))
    return diagnostic


def _known_keys_in(text: str, path: DataPath, knows_key: KnowsKey) -> Iterator[DataPath]:
    """The paths of the keys in `text` that the next line could have had: inside the value at `path`, or after it."""
    parents = [path[:length] for length in range(len(path), -1, -1)]
    for word in dict.fromkeys(_WORD_BEFORE_COLON.findall(text)):
        # With no space left between the two lines, the key is the end of a longer word.
        for start in range(max(len(word) - _LONGEST_KEY, 0), len(word)):
            key = word[start:]
            yield from ((*parent, key) for parent in parents if knows_key(parent, key))
