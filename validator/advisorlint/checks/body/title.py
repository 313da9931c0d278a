"""The check on a body's `#` title."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.wording import format_value
from advisorlint.checks.body.open_fences import open_fence, seen_past_open_fence
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Text, TextField
from advisorlint.checks.registry import check
from advisorlint.readers.markdown.outline import Section

_DOUBLED_FIRST_WORD = lazy_regex(r"^(\w+) (?=\1 )", re.IGNORECASE)
_WORD = lazy_regex("[a-z0-9]+")


@check()
def title(
    context: FileContext, *, name: TextField, epithet: Text, common_words: Sequence[Text] = ()
) -> Iterator[Diagnostic]:
    """The body must have a `# <name> - <epithet>` title.

    Options:
        name: The field with which the title's first part must share a word.
        epithet: What follows the dash, as a template.
        common_words: Words that do not count as shared, in lower case.
    """
    filled = context.fill_template(epithet)
    if filled is None:
        return
    ending = _DOUBLED_FIRST_WORD.sub("", " ".join(filled.split()))  # "The The Mentor"
    search = re.compile(rf"(?<=\S) ?[-–—]+ ?{re.escape(ending)}(?![^\W_])", re.IGNORECASE)
    help_text = f"write # <name> - {ending}"
    visible_titles = _titles(context)
    titles = visible_titles or _titles(seen_past_open_fence(context) or context)
    fitting = [section for section in titles if search.search(section.title)]
    if titles and not fitting:
        yield Diagnostic(f"the title does not end in {format_value('- ' + ending)}", titles[0].heading, help_text)
    elif not visible_titles:
        cause = open_fence(context.document) if titles else None
        yield Diagnostic("the body has no # title", help=help_text, explained_by=cause)
    for path, own_name in context.texts(name) if visible_titles and fitting else ():
        # Where the folder has another name, a rule of its own says so, and the title may go with either.
        names = [_words(text, common_words) for text in (own_name, context.folder.name)]
        first_parts = [search.split(section.title)[0] for section in fitting]
        if not any(_agree(part, common_words, words) for part in first_parts for words in names):
            key = context.document.name(path)
            message = f"the title names {format_value(first_parts[0])}, but {key} is {format_value(own_name)}"
            suggestion = f"write # {own_name.replace('-', ' ').title()} - {ending}"
            yield Diagnostic(message, fitting[0].heading, suggestion)


def _titles(context: FileContext) -> list[Section]:
    return [section for section in context.document.outline.sections if section.level == 1]


def _words(text: str, common_words: Sequence[str]) -> list[str]:
    without_accents = normalize("NFKD", text).encode("ascii", "ignore").decode()
    return [word for word in _WORD.findall(without_accents.lower()) if word not in common_words]


def _agree(first_part: str, common_words: Sequence[str], name_words: list[str]) -> bool:
    """Words may be run together in either, and a title in another script cannot be compared."""
    title_words = _words(first_part, common_words)
    if not title_words:
        return not name_words or any(letter.isalpha() and not letter.isascii() for letter in first_part)
    return not set(title_words).isdisjoint(name_words) or "".join(name_words) in ("".join(title_words), *title_words)
