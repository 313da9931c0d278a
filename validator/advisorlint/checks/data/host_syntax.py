"""Checks for ordinary text that a host reads as its own syntax."""

from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.pointers import select
from advisorlint.base.source import Span
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Field, NonEmpty, TextField
from advisorlint.checks.prose.passages import passages
from advisorlint.checks.registry import check
from advisorlint.readers.frontmatter import find_fences
from advisorlint.readers.markdown.outline import covers

_TAG = lazy_regex(r"</?[A-Za-z][\w.-]*+(?::[\w.-]++)?(?:\s[^<>]*+)?/?>")
# One backslash escapes the dollar sign, and two do not. A number that runs into a word, as in $5M, is no argument.
# A number stays as it is when there is no such argument, so one of three digits is safe.
_DOLLAR_AND_NUMBER = lazy_regex(r"\$(?<!(?<!\\)\\\$)[0-9]{1,2}+(?!\w)(?:,[0-9]{3}(?![0-9]))*+(?:\.[0-9]++)?")
_COMMAND = lazy_regex(r"(?<!\S)!`[^`\n]++`")
_PRICE = lazy_regex(r"\$[0-9](?:[0-9]|,[0-9]{3}|\.[0-9]{2}|\.[0-9][kKMB]\b|(?:\.[0-9])? [mb]illion\b)")


@check(public=True)
def no_tags(context: FileContext, *, field: TextField) -> Iterator[Diagnostic]:
    """A field must have no XML or HTML tag. Only the first is reported.

    Options:
        field: The field.
    """
    for passage in passages(context, field):
        if tag := _TAG.search(passage.text):
            diagnostic = passage.diagnostic(f"{passage.name} has the tag {format_value(tag[0])}", Span(*tag.span()))
            yield diagnostic._replace(help="write it without the angle brackets")


@check()
def accidental_arguments(context: FileContext, *, declared_by: NonEmpty[Field]) -> Iterator[Diagnostic]:
    """The body must have no unescaped `$` before a digit.

    Options:
        declared_by: Fields that declare arguments. If the file has one, only prices are reported.
    """
    document = context.document
    takes_arguments = any(select(document.data, field) for field in declared_by)
    reported_line = 0
    for match in _DOLLAR_AND_NUMBER.finditer(document.source.text, *document.body):
        line = document.source.position(match.start()).line
        if line == reported_line or (takes_arguments and not _PRICE.match(document.source.text, match.start())):
            continue
        reported_line = line
        message = f"{format_value(match[0])} is read as an argument placeholder"
        yield Diagnostic(message, Span(*match.span()), f"write \\{match[0][:20]} to keep it as text")


@check()
def accidental_commands(context: FileContext) -> Iterator[Diagnostic]:
    """A fenced code block must have no code span with `!` before it."""
    document = context.document
    if document.source.text.find("!`", *document.body) < 0:
        return
    for match in _COMMAND.finditer(document.source.text, *document.body):
        if covers(document.outline.fenced_blocks, match.start()):
            yield Diagnostic(f"{format_value(match[0])} is run, although it is in a code block", Span(*match.span()))


@check()
def no_inner_fence(context: FileContext) -> Iterator[Diagnostic]:
    """Frontmatter must not have three hyphens in a row, even in quotes or a comment. Only the first is reported."""
    source = context.document.source
    fences = find_fences(source) if context.document.notation.syntax == "frontmatter" else None
    start = source.text.find("---", *fences.inside) if fences else -1
    if start >= 0:
        help_text = "write two hyphens or a dash (—) in text, and another character in a comment"
        yield Diagnostic("there is a --- inside the frontmatter", Span(start, start + len("---")), help_text)
