"""What a code fence that is never closed hides from other checks. The fence explains their diagnostics."""

from copy import copy

from advisorlint.base.diagnostics import Cause
from advisorlint.base.source import Source, Span
from advisorlint.checks.context import FileContext
from advisorlint.readers.document import Document
from advisorlint.readers.markdown.outline import mask_fences


def open_fence(document: Document, within: Span | None = None) -> Cause | None:
    """Return the unclosed fence of a body, or of a part of it, as the cause of a diagnostic."""
    fence = document.unclosed_fence
    if fence is None or (within and not within.start <= fence.start < within.end):
        return None
    return Cause(check_name="unclosed-fences", span=fence)


def seen_past_open_fence(context: FileContext) -> FileContext | None:
    """If the body has an unclosed fence, return a view of the file in which fences hide nothing."""
    document = context.document
    if not document.unclosed_fence:
        return None
    text = document.source.text[: document.body.start] + mask_fences(document.source[document.body])
    view = copy(context)
    view.document = Document(Source(context.path, text), document.notation)
    return None if view.document.failure else view
