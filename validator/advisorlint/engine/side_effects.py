"""The findings in other files that an edit may have caused."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.checking.check_file import check_file
from advisorlint.engine.run import Run, run
from advisorlint.engine.uses import Surroundings, incoming_links


def possible_side_effects(edited: Sequence[FilePath], own_result: Run, nearby: Iterable[FilePath]) -> list[Diagnostic]:
    """`own_result` has checked the edited files. The findings are those that depend on one, and they may be old."""
    settings, files = own_result.settings, own_result.files
    deleted = [path for path in edited if not files.is_taken(path)]
    changed_paths = {*map(files.real_path, edited), *(files.real_path(path.parent) for path in deleted)}
    own_paths = {files.real_path(file.path) for file in own_result.checked}
    referrers = set(_possible_referrers(own_result))
    others = sorted(path for path in {*nearby, *referrers} if files.real_path(path) not in own_paths)
    result = run(others, settings, files)
    owners = {file.path: file for file in result.checked}
    has_errors = {diagnostic.owner for diagnostic in own_result.diagnostics if diagnostic.severity == "error"}
    has_deleted_advisor = any(
        format.matches_path(path) for path in deleted for format in settings.catalogue.by_precedence
    )

    @cache
    def reads_a_changed_path(path: FilePath) -> bool:
        tracked = Files(tracking=True)
        check_file(path, settings, tracked, is_left_out=False)
        return not changed_paths.isdisjoint(map(files.real_path, tracked.tracked_paths))

    def may_be_caused(diagnostic: Diagnostic, owner: CheckedFile) -> bool:
        if diagnostic.held_back_by in has_errors or files.real_path(diagnostic.region.path) in changed_paths:
            return False  # The edited file's own findings say it.
        if diagnostic.held_back_by or diagnostic.rule in owner.cross_file_rules:
            return has_deleted_advisor or owner.path in referrers
        return _looks_at_other_files(diagnostic.rule, owner, result) and reads_a_changed_path(owner.path)

    return [
        diagnostic
        for diagnostic in result.diagnostics
        if diagnostic.owner in owners and may_be_caused(diagnostic, owners[diagnostic.owner])
    ]


def _possible_referrers(result: Run) -> Iterator[FilePath]:
    """The other files in the collections of the checked ones, and those that may name them."""
    for file in result.checked:
        if file.summary:
            collection = result.collections.around(file.summary)
            incoming = incoming_links(file.summary, Surroundings(result.settings, collection))
            summaries = [*collection.summaries, *(referrer for link in incoming for referrer in link.referrers)]
            yield from (summary.path for summary in summaries if not summary.is_ignored)


def _looks_at_other_files(rule_id: str, owner: CheckedFile, result: Run) -> bool:
    format = result.settings.catalogue.formats.get(owner.format)
    rule = format.rules.get(rule_id) if format else None
    checks = [clause.check for clause in rule.clauses] if rule else []
    return any(check is None or check.stage == "folder" for check in checks)
