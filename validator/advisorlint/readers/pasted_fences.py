"""Words the error for a file that was pasted with its Markdown code fence, which happens in every syntax."""

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.source import Span


def pasted_fence(fence: Span, syntax_name: str) -> Diagnostic:
    return Diagnostic(f"a Markdown fence is not part of {syntax_name}", fence, "delete both ``` lines")
