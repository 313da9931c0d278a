"""Running a format's rules on a file that has been read, and what is kept of the result."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.checks.context import FileContext
from advisorlint.checks.cross_file.link import read_references
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.registry import Deferred
from advisorlint.config.settings import Options, active_rules
from advisorlint.disk.files import Files
from advisorlint.engine.checking.applicability import Applicability, applicability
from advisorlint.engine.checking.explained import without_explained
from advisorlint.engine.checking.run_rule import run_rule
from advisorlint.engine.checking.suppression_comments import Suppression, read_suppressions
from advisorlint.engine.discovery.detection import Detection
from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format
from advisorlint.formats.rule import Rule
from advisorlint.readers.document import Document
from advisorlint.schema.schema import Schema

if TYPE_CHECKING:
    from advisorlint.engine.checking.contents import Contents

_STAGES_WITHOUT_DATA = ("reading", "path")


class PendingStep(NamedTuple):
    """A step of a rule that needs the other files of the collection."""

    clause_index: int
    extent: Applicability
    deferred: Deferred | None = None  # None stands for the clause's own check.


class CheckedFile(NamedTuple):
    """All that is kept of a checked file. It is small, as it may come from a worker process."""

    path: FilePath
    format: str
    diagnostics: list[Diagnostic]
    summary: FileSummary | None = None
    cross_file_rules: Mapping[str, list[PendingStep]] = {}  # What is still to run on it, by rule id.
    suppressions: tuple[Suppression, ...] = ()
    other_files_read: tuple[FilePath, ...] = ()
    is_private: bool = False
    document: Document | None = None  # Only a small run keeps it, to save the cross-file checks a second parse.
    contents: "Contents | None" = None

    @property
    def was_parsed(self) -> bool:
        return self.summary is not None and not self.summary.is_unreadable


def check_document(
    detection: Detection, options: Options, catalogue: Catalogue, files: Files, *, keep_contents: bool = False
) -> CheckedFile:
    """Run a format's rules on a file that has been read."""
    format, document = detection
    context = format.context(document, files, options.level or "standard")
    severities = active_rules(format, options, unreadable=document.failure is not None)
    diagnostics: list[Diagnostic] = []
    cross_file_rules: dict[str, list[PendingStep]] = {}

    def postpone(clause: Rule, extent: Applicability, deferred: Deferred | None = None) -> None:
        step = PendingStep(format.rules[clause.id].clauses.index(clause), extent, deferred)
        cross_file_rules.setdefault(clause.id, []).append(step)

    extents: dict[Schema | None, Applicability | None] = {}  # Many rules share a condition.
    for rule, severity in severities.items():
        check = rule.check
        if check is None or (document.failure and check.stage not in _STAGES_WITHOUT_DATA):
            continue  # Without a check, the engine reports the rule itself.
        if rule.when not in extents:
            extents[rule.when] = applicability(rule.when, document)
        extent = extents[rule.when]
        if extent is None:  # The rule's `when` is false for the whole file.
            continue
        if check.stage == "collection":
            postpone(rule, extent)
            continue
        for result in run_rule(rule, severity, format, check.run, (context,), context.path, lambda: document):
            if isinstance(result, Diagnostic) and extent.keeps(result):
                diagnostics.append(result)
            elif isinstance(result, Deferred) and "collection" not in options.skipped_stages:
                postpone(rule, extent, result)
    return CheckedFile(
        context.path,
        format.id,
        without_explained(diagnostics, diagnostics, format),
        summary=_summarise(context, format, catalogue),
        cross_file_rules=cross_file_rules,
        suppressions=read_suppressions(context, format, severities, catalogue),
        other_files_read=tuple(context.documents_read),
        contents=_read_contents(context, format) if keep_contents else None,
    )


def _read_contents(context: FileContext, format: Format) -> "Contents":
    from advisorlint.engine.checking.contents import read_contents

    return read_contents(context, format)


def _summarise(context: FileContext, format: Format, catalogue: Catalogue) -> FileSummary:
    summary = catalogue.summarise(context.document, format)
    if not context.document.failure:
        summary.invalid_paths = frozenset(context.validation.invalid_paths)
        summary.references = {name: list(read_references(context, link)) for name, link in format.links.items()}
    return summary
