"""Running the rules that compare a file with the others in its collection."""

from collections.abc import Iterable

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.config.settings import Settings, active_rules
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.checking.explained import without_explained
from advisorlint.engine.checking.gather import Collections
from advisorlint.engine.checking.run_rule import run_rule
from advisorlint.readers.document import Document


def check_collections(checked: Iterable[CheckedFile], collections: Collections, settings: Settings) -> list[Diagnostic]:
    """Some of the diagnostics may be held back."""
    diagnostics: list[Diagnostic] = []
    for file in checked:
        if file.summary and file.cross_file_rules and collections.stands_for_its_file(file.summary):
            diagnostics += _check_against_collection(file, file.summary, collections, settings)
    return diagnostics


def _check_against_collection(
    file: CheckedFile, summary: FileSummary, collections: Collections, settings: Settings
) -> list[Diagnostic]:
    format = settings.catalogue.formats[file.format]
    severities = active_rules(format, settings.options_for(file.path), unreadable=False)
    collection = collections.around(summary)

    def get_document() -> Document:
        return collection.context(summary).document

    diagnostics: list[Diagnostic] = []
    for rule_id, steps in file.cross_file_rules.items():
        for clause_index, extent, deferred in steps:
            rule = format.rules[rule_id].clauses[clause_index]
            step = deferred or rule.check
            assert step is not None
            results = run_rule(rule, severities[rule], format, step.run, (summary, collection), file.path, get_document)
            diagnostics += (result for result in results if isinstance(result, Diagnostic) and extent.keeps(result))
    return without_explained(diagnostics, file.diagnostics, format)
