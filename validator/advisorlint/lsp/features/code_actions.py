"""Quick fixes, suppression comments and "fix all"."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from lsprotocol import types as lsp

from advisorlint.base import escaping
from advisorlint.base.diagnostics import Diagnostic, Fix
from advisorlint.base.paths import FilePath
from advisorlint.base.source import BOM_SPAN, Edit, Source, Span
from advisorlint.lsp.features.suppressing import suppression_fix
from advisorlint.lsp.server import Server, to_lsp_diagnostic
from advisorlint.lsp.workspace_edits import workspace_edit

QUICK_FIX = lsp.CodeActionKind.QuickFix.value
FIX_ALL = f"{lsp.CodeActionKind.SourceFixAll.value}.advisorlint"
_MOST_SUPPRESSIONS = 8  # Each is tried before it is offered, and a selection may cover any number of findings.


def code_actions(server: Server, path: FilePath, params: lsp.CodeActionParams) -> Iterator[lsp.CodeAction]:
    diagnostics = server.diagnostics(path)
    only = params.context.only
    if _is_wanted(QUICK_FIX, only):
        selected = [diagnostic for diagnostic in diagnostics if _is_on_lines(diagnostic, params.range)]
        yield from _quick_fixes(server, path, selected)
    # An editor asks at every move of the cursor, only to decide whether to show a light bulb.
    is_for_light_bulb = not only and params.context.trigger_kind == lsp.CodeActionTriggerKind.Automatic
    has_safe_fix = any(diagnostic.fix and diagnostic.fix.safe for diagnostic in diagnostics)
    if _is_wanted(FIX_ALL, only) and has_safe_fix and not is_for_light_bulb:
        yield from _fix_all(server, path)


def _is_wanted(kind: str, only: Sequence[lsp.CodeActionKind | str] | None) -> bool:
    """A kind such as `source` also stands for those below it."""
    prefixes = [getattr(wanted, "value", wanted) for wanted in only or [""]]
    return any(not prefix or f"{kind}.".startswith(f"{prefix}.") for prefix in prefixes)


def _is_on_lines(diagnostic: Diagnostic, lines: lsp.Range) -> bool:
    return diagnostic.region.start.line <= lines.end.line + 1 and lines.start.line + 1 <= diagnostic.region.end.line


def _quick_fixes(server: Server, path: FilePath, diagnostics: list[Diagnostic]) -> Iterator[lsp.CodeAction]:
    for diagnostic in diagnostics:
        if diagnostic.fix:
            yield from _quick_fix(server, diagnostic, diagnostic.fix)
    one_per_comment = {(diagnostic.rule, diagnostic.region.start.line): diagnostic for diagnostic in diagnostics}
    for diagnostic in list(one_per_comment.values())[:_MOST_SUPPRESSIONS]:
        if fix := suppression_fix(server.session, path, diagnostic):
            yield from _quick_fix(server, diagnostic, fix)


def _quick_fix(server: Server, diagnostic: Diagnostic, fix: Fix) -> Iterator[lsp.CodeAction]:
    path = diagnostic.region.path
    if edit := workspace_edit(server, {part.path or path: part.edits for part in fix.parts}):
        yield lsp.CodeAction(
            title=escaping.one_line(fix.title),
            kind=QUICK_FIX,
            diagnostics=[to_lsp_diagnostic(diagnostic, server.positions(path))],
            is_preferred=fix.safe,
            edit=edit,
        )


def _fix_all(server: Server, path: FilePath) -> Iterator[lsp.CodeAction]:
    """Only this file is changed, because an editor may do it at every save."""
    if server.session.check(path) is None:  # Its findings are about the setup.
        return
    server.fixing_session.catch_up(server.session.state)
    for change in server.fixing_session.plan_safe_fixes(path):
        if change.path == path:
            edits = list(_differences(server.positions(path).source, Source(path, change.after.decode())))
            edit = workspace_edit(server, {path: edits})
            yield lsp.CodeAction(title="Apply all of advisorlint's safe fixes", kind=FIX_ALL, edit=edit)


def _differences(before: Source, after: Source) -> Iterator[Edit]:
    """Replace only the lines that differ, so that the editor keeps its cursor and its marks."""
    if before.has_bom and not after.has_bom:
        yield Edit(BOM_SPAN, "")
    old_lines = before.text.splitlines(keepends=True)
    new_lines = after.text.splitlines(keepends=True)
    offsets = [0, *accumulate(map(len, old_lines))]
    for operation, old_start, old_end, new_start, new_end in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        if operation != "equal":
            yield Edit(Span(offsets[old_start], offsets[old_end]), "".join(new_lines[new_start:new_end]))
