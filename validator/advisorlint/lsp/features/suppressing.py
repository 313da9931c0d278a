"""Writing the comment that suppresses a finding."""

import re
from collections import Counter
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic, Fix
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Edit, Source, Span
from advisorlint.engine.checking.suppression_comments import MARKER, UNUSED_SUPPRESSION
from advisorlint.engine.run import Run
from advisorlint.lsp.session import Session
from advisorlint.readers.document import Document, Notation, read_document

_INDENT = re.compile(r"[ \t]*")
_LEADING_COMMENTS = re.compile(r"(?:#.*\n)*")  # Some, such as `#:schema`, work only at the very top.


def suppression_fix(session: Session, path: FilePath, diagnostic: Diagnostic) -> Fix | None:
    """Return the first comment that suppresses the finding, causes no other, and leaves the file's data as it is.

    Each is tried, because a line may lie in a multi-line string or in code, where a comment is only text.
    """
    if diagnostic.locked or diagnostic.rule == UNUSED_SUPPRESSION:
        return None
    before = session.check(path)
    owner = next((file for file in before.checked if file.path == diagnostic.owner), None) if before else None
    format = session.settings_for(path).catalogue.formats.get(owner.format) if owner else None
    if before is None or format is None:
        return None
    notation = format.notation(path) if path == diagnostic.owner else Notation("markdown")
    document = read_document(session.files, path, notation)
    if document.failure or notation.syntax == "json":
        return None
    for fix in _candidates(document, diagnostic):
        text = document.source.edited(fix.edits)
        edited = Document(Source(path, text), notation)
        if edited.failure or repr(edited.written) != repr(document.written):  # A NaN is not equal to itself.
            continue
        with session.trying(path, text):
            after = session.check(path)
        if after and _is_suppressed(diagnostic, before, after) and not _adds_a_finding(before, after):
            return fix
    return None


def _is_suppressed(diagnostic: Diagnostic, before: Run, after: Run) -> bool:
    def finding_count(result: Run) -> int:
        same_rule = [other for other in result.all_diagnostics if other.rule == diagnostic.rule]
        return sum(other.region.path == diagnostic.region.path for other in same_rule)

    def suppression_count(result: Run) -> int:
        return sum(len(file.suppressions) for file in result.checked)

    return finding_count(after) < finding_count(before) and suppression_count(after) > suppression_count(before)


def _adds_a_finding(before: Run, after: Run) -> bool:
    """A host may misread a comment that is valid where it stands."""
    counts_before, counts_after = (Counter(found.rule for found in run.all_diagnostics) for run in (before, after))
    return bool(counts_after - counts_before)


def _candidates(document: Document, diagnostic: Diagnostic) -> Iterator[Fix]:
    rule = diagnostic.rule
    for edit in _line_comments(document, diagnostic.region.start.line, f"{MARKER} ignore[{rule}]"):
        yield Fix(f"Ignore {rule} on this line", (edit,), safe=False)
    yield Fix(f"Ignore {rule} in this file", (_file_comment(document, f"{MARKER} ignore-file[{rule}]"),), safe=False)


def _line_comments(document: Document, line_number: int, directive: str) -> list[Edit]:
    source = document.source
    line = source.line(line_number)
    is_in_body = document.is_markdown and line.start >= document.body.start
    comment = f"<!-- {directive} -->" if is_in_body else f"# {directive}"
    indent = _INDENT.findall(source[line])[0]
    above = _insertion(line.start, f"{indent}{comment}\n")
    at_end = _insertion(line.start + len(source[line].rstrip()), f" {comment}")
    # In Markdown, a comment on a line of its own would split a paragraph, a list or a table.
    return [at_end] if is_in_body and not source[line].startswith("#") else [above, at_end]


def _file_comment(document: Document, directive: str) -> Edit:
    source = document.source
    if document.notation.syntax == "markdown":
        return _insertion(0, f"<!-- {directive} -->\n")
    if document.notation.syntax == "frontmatter":
        return _insertion(source.line(2).start, f"# {directive}\n")
    return _insertion(len(_LEADING_COMMENTS.findall(source.text)[0]), f"# {directive}\n")


def _insertion(offset: int, text: str) -> Edit:
    return Edit(Span(offset, offset), text)
