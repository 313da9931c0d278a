"""Which name a cursor is on, for a rename."""

from advisorlint.base.source import Span
from advisorlint.base.wording import format_value
from advisorlint.checks.cross_file.link import Lookup
from advisorlint.engine.renaming import Name, RenameError, name_of
from advisorlint.lsp.cursor.focus import Focus
from advisorlint.lsp.features.navigation import named_files


def name_at(focus: Focus) -> Name | None:
    """Return None if the word is no name of a file. Raises `RenameError` for a name that cannot be changed."""
    targets, field = named_files(focus)
    if not targets:
        return None
    comparable = Lookup(field, "any-case").key
    spellings = [text for text in targets[0].texts(field) if comparable(text) == comparable(focus.word.text)]
    if not spellings and len(targets) == 1:
        word = format_value(focus.word.text)
        raise RenameError(f"{word} is not a whole name; start the rename in {targets[0].path.display}")
    return name_of(targets, spellings[0] if spellings else focus.word.text, focus.surroundings)


def name_span(focus: Focus) -> Span:
    """Return the word at the cursor without its quotes."""
    span = focus.word.span
    start = span.start + max(0, focus.document.source[span].find(focus.word.text))
    return Span(start, min(span.end, start + len(focus.word.text)))
