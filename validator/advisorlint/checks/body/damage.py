"""Checks for damage to a text: conflict markers, a code fence left open, and characters that cannot be seen."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic, replacement
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Span
from advisorlint.base.wording import format_count, format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.registry import check
from advisorlint.readers.document import Document

_CONFLICT_MARKER = lazy_regex(r"^(?:<{7}|>{7})(?: .*)?$", re.MULTILINE)
_MARKER_LENGTH = 7

_FIRST_TAG = 0xE0000  # A tag character is an ASCII character moved up by this much.
_OVERRIDES = "\u202d\u202e"
_TELLTALE_BYTES = b"\xf3\xad\xae"  # In UTF-8: the first byte of every tag character, and the last of each override.
# A region's flag is a black flag, a short code such as gbsct in tag characters, and a closing tag.
_FLAG = "\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
_FLAG_OR_HIDDEN_RUN = lazy_regex(f"{_FLAG}|(?P<hidden>[\U000e0000-\U000e007f{_OVERRIDES}]+)")


@check(public=True)
def merge_conflicts(context: FileContext) -> Iterator[Diagnostic]:
    """A Markdown body and its companions must have no conflict markers outside code blocks."""
    for document in context.readable_files:
        text = document.source.text
        # A search for one character is many times quicker than one for seven.
        if not ("<" in text and "<<<<<<<" in text) and not (">" in text and ">>>>>>>" in text):
            continue
        for markers in _conflicts(document):
            in_prose = [marker for marker in markers if not document.outline.in_code(marker.start)]
            if in_prose:
                help_text = "keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines"
                yield Diagnostic("a merge conflict is not resolved", in_prose[0], help_text, source=document.source)


def _conflicts(document: Document) -> Iterator[list[Span]]:
    """Yield the opening and closing marker of each conflict, or the one that is left of a half-resolved conflict."""
    groups: list[list[Span]] = []
    is_open = False
    for match in _CONFLICT_MARKER.finditer(document.source.text, *document.body):
        opens = match[0].startswith("<")
        if is_open and not opens:
            groups[-1].append(Span(*match.span()))
        else:
            groups.append([Span(*match.span())])
        is_open = opens
    for markers in groups:
        # Git names a branch after each marker. A bare one on its own is a decoration.
        if len(markers) > 1 or len(document.source[markers[0]].rstrip()) > _MARKER_LENGTH:
            yield markers


@check(public=True)
def unclosed_fences(context: FileContext) -> Iterator[Diagnostic]:
    """A Markdown body and its companions must close each fenced code block."""
    for document in context.readable_files:
        if opening := document.unclosed_fence:
            line = document.source[opening]
            fence = line[: len(line) - len(line.lstrip(line[0]))]
            message = "this code block is never closed, so the rest of the file is read as code"
            help_text = f"add a line with only {fence} where the code ends"
            if line == fence:
                help_text += "; if this line was meant to close a block, look for a missing or nested fence above it"
            yield Diagnostic(message, opening, help_text, source=document.source)


@check(public=True)
def hidden_characters(context: FileContext) -> Iterator[Diagnostic]:
    """A file and its companions must have no tag characters outside a flag emoji, and no direction overrides."""
    for document in context.readable_files:
        # Most files are ruled out by their bytes, far more quickly than by the pattern.
        if not any(byte in document.source.content for byte in _TELLTALE_BYTES):
            continue
        for match in _FLAG_OR_HIDDEN_RUN.finditer(document.source.text):
            if match["hidden"]:
                span = Span(*match.span())
                fix = replacement("Remove the invisible characters", span, "", safe=False)
                help_text = "delete what is hidden here, as a model reads it and a reviewer cannot see it"
                yield Diagnostic(_describe_hidden(match[0]), span, help_text, fix, source=document.source)


def _describe_hidden(run: str) -> str:
    tags = [chr(ord(character) - _FIRST_TAG) for character in run if character not in _OVERRIDES]
    if not tags:
        return f"the invisible character U+{ord(run[0]):04X} changes the order in which the text after it is shown"
    message = f"the text has {format_count(len(tags), 'invisible tag character')}"
    spelt = "".join(filter(str.isprintable, tags))
    return f"{message}, which a model reads as {format_value(spelt)}" if spelt else message
