"""The pipeline. The command line, the Python API, fixing, watch mode and the language server all call `run()`."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from advisorlint.base.diagnostics import Diagnostic, Status, in_report_order
from advisorlint.base.paths import FilePath
from advisorlint.base.records import Record
from advisorlint.config.settings import Settings, active_rules
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_collections import check_collections
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.checking.check_files import Progress, check_files
from advisorlint.engine.checking.gather import Collections
from advisorlint.engine.checking.reuse import ResultCache
from advisorlint.engine.discovery.targets import discover
from advisorlint.engine.filters.baseline import Baseline, read_baseline
from advisorlint.engine.filters.fix_review import review_fixes
from advisorlint.engine.filters.held_back import replace_held_back, split_off_needless
from advisorlint.engine.filters.linked_files import LinkedFiles
from advisorlint.engine.filters.overflow import Listing, split_off_overflow
from advisorlint.engine.filters.repeats import split_off_repeats
from advisorlint.engine.filters.skipped_files import split_off_skipped
from advisorlint.engine.filters.suppressions import apply_suppressions

if TYPE_CHECKING:
    from advisorlint.engine.filters.earlier import Comparison, EarlierFindings


def run(
    paths: Sequence[FilePath],
    settings: Settings,
    files: Files,
    *,
    jobs: int = 1,
    previous: "Run | None" = None,
    progress: Progress | None = None,
    earlier: "EarlierFindings | None" = None,
) -> "Run":
    """Check files and folders. Raises `CheckError` for a missing path, and when there is nothing to check.

    `previous` is an earlier run with the same settings and the same `Files(tracking=True)`, which records what each
    result has read. A result is reused if none of that has changed.

    With `earlier`, only the findings that it does not have are reported.
    """
    cache = ResultCache.continuing(previous.cache if previous else None, settings, files)
    baseline = cache.get("baseline", lambda: read_baseline(settings.baseline, files))
    targets = discover(paths, settings, files)
    checked, skipped = check_files(targets, settings, files, cache, jobs, progress)
    linked = LinkedFiles(checked, settings, files)
    collections = Collections(checked, paths, settings, files, cache)  # Also summarises files that were not asked for.
    across_files = check_collections(checked, collections, settings)
    diagnostics = [diagnostic for file in checked for diagnostic in file.diagnostics]
    diagnostics += replace_held_back(across_files, checked, settings)
    diagnostics = apply_suppressions(diagnostics, checked, files)
    diagnostics, in_skipped_files = split_off_skipped(diagnostics, paths, settings, files)
    diagnostics = linked.without_shared(diagnostics)
    checked = linked.to_list(diagnostics)
    diagnostics += targets.diagnostics  # About folders that cannot be listed.
    diagnostics = in_report_order(diagnostics)
    comparison = earlier.compare(diagnostics, files) if earlier else None
    if comparison:
        diagnostics, baselined = baseline.apply(comparison.new, files, after=comparison.old)
    else:
        diagnostics, baselined = baseline.apply(diagnostics, files)
    diagnostics, needless = split_off_needless(diagnostics, files)
    diagnostics = review_fixes(diagnostics, checked, paths, settings, files)
    diagnostics, repeated = split_off_repeats(diagnostics, checked, settings)
    return Run(
        checked=checked,
        skipped=skipped,
        linked=linked,
        collections=collections,
        diagnostics=diagnostics,
        repeated=repeated,
        needless=needless,
        in_skipped_files=in_skipped_files,
        held_back={diagnostic.owner for diagnostic in across_files if diagnostic.held_back_by},
        baseline=baseline,
        baselined=baselined,
        comparison=comparison,
        settings=settings,
        files=files,
        cache=cache,
    )


class FileStatus(NamedTuple):
    path: str  # As reports show it.
    format: str
    status: Status


class ChangeCounts(NamedTuple):
    """What has become of the findings of an earlier commit."""

    fixed: int
    old: int


class Run(Record):
    checked: list[CheckedFile]
    skipped: list[FilePath]  # Files that were asked for by name, and are in no format.
    linked: LinkedFiles
    collections: Collections
    diagnostics: list[Diagnostic]
    repeated: list[Diagnostic]  # Not reported, as `diagnostics` has the same for another file. See repeats.py.
    needless: list[Diagnostic]  # Not reported while the broken files that they name are. See held_back.py.
    in_skipped_files: list[Diagnostic]  # Not reported, as their cause is excluded or ignored. See skipped_files.py.
    held_back: set[FilePath]  # The files whose references could not all be checked, because another file is broken.
    baseline: Baseline
    baselined: list[Diagnostic]  # Those that the baseline accepts. They are not in `diagnostics`.
    comparison: "Comparison | None"  # With the findings of an earlier commit. The old ones are not in `diagnostics`.
    settings: Settings
    files: Files
    cache: ResultCache

    @cached_property
    def listing(self) -> Listing:
        """Those of `diagnostics` that a report shows one by one."""
        return split_off_overflow(self.diagnostics)

    @property
    def all_diagnostics(self) -> list[Diagnostic]:
        """All that count against their files. Those that the baseline accepts do not."""
        return self.diagnostics + self.repeated

    def count_as_reported(self, unreported: list[Diagnostic]) -> int:
        """How many findings a report would show for diagnostics that are old or in the baseline."""
        _, needless = split_off_needless([*unreported, *self.diagnostics], self.files)
        needless_ids = set(map(id, needless))
        needed = [diagnostic for diagnostic in unreported if id(diagnostic) not in needless_ids]
        diagnostics, _ = split_off_repeats(needed, self.checked, self.settings)
        return len(diagnostics)

    def change_counts(self) -> ChangeCounts | None:
        """None without a comparison. A finding that an error or a setting now hides is not known to be fixed."""
        if self.comparison is None:
            return None
        owners = {file.path: file for file in self.linked.under_every_path}
        fixed_count = 0
        for diagnostic in self.comparison.gone:
            owner = owners.get(diagnostic.owner)
            fixed_count += self.has_run(diagnostic.rule, owner) if owner else not self.files.is_taken(diagnostic.owner)
        return ChangeCounts(fixed=fixed_count, old=self.count_as_reported(self.comparison.old))

    def has_run(self, rule_id: str, file: CheckedFile) -> bool:
        """Whether it has run in full. Also true of a rule that the file's format lacks, which can find nothing."""
        format = self.settings.catalogue.formats.get(file.format)
        if format is None or not file.was_parsed:
            return False
        if file.path in self.held_back and rule_id in file.cross_file_rules:
            return False
        if rule_id not in format.rules:
            return self.settings.flags.format is None
        return format.rules[rule_id] in active_rules(format, self.settings.options_for(file.path))

    def private_paths(self) -> set[FilePath]:
        """The real paths of the files in a private format, and of the others that checking them has read."""
        formats = self.settings.catalogue.formats
        paths = [path for file in self.checked if file.is_private for path in (file.path, *file.other_files_read)]
        paths += [summary.path for summary in self.collections.summaries if formats[summary.format].private]
        return set(map(self.files.real_path, paths))

    def statuses(self) -> list[FileStatus]:
        """One for each checked file, sorted by path. The paths of one file have the same status."""
        main_path = self.linked.main_path
        statuses: dict[FilePath, Status] = {}
        for diagnostic in self.all_diagnostics:
            if diagnostic.severity == "error":
                statuses[main_path(diagnostic.owner)] = "fail"
            elif diagnostic.severity == "warning":
                statuses.setdefault(main_path(diagnostic.owner), "warn")
        return sorted(
            FileStatus(file.path.display, file.format, statuses.get(main_path(file.path), "pass"))
            for file in self.checked
        )
