"""The files in which a change to an advisor may cause a finding, found without walking the whole project."""

from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.disk.gitignore import IgnoredPaths
from advisorlint.disk.projects import repository_top
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.engine.run import Run
from advisorlint.engine.uses import Surroundings, incoming_links
from advisorlint.formats.catalogue import Catalogue

_STAGES_ABOUT_OTHER_FILES = ("folder", "collection")
_LEVELS_OUTSIDE_A_REPOSITORY = 4  # From an advisor's own folder up to the one that holds its host's.


def find_neighbours(advisors: Sequence[FilePath], result: Run) -> list[FilePath]:
    """`result` has checked the advisors that still exist. Files that git ignores are left out."""
    neighbours: set[FilePath] = set()
    related = set(_referrers(result))
    for advisor in advisors:
        top = repository_top(advisor.parent, result.files)
        folders = list(advisor.parents)
        folders = folders[: folders.index(top) + 1 if top else _LEVELS_OUTSIDE_A_REPOSITORY]
        nearby = set(_at_usual_places(folders, result.settings.catalogue, result.files))
        ignored = IgnoredPaths(folders[-1], result.files)
        neighbours.update(path for path in nearby | related if path not in ignored)
    return sorted(neighbours)


def _referrers(result: Run) -> Iterator[FilePath]:
    """The other files of their collections, and those that may name them."""
    for file in result.checked:
        if file.summary:
            collection = result.collections.around(file.summary)
            yield from (summary.path for summary in collection.summaries)
            for incoming in incoming_links(file.summary, Surroundings(result.settings, collection)):
                yield from (referrer.path for referrer in incoming.referrers)


def _at_usual_places(folders: list[FilePath], catalogue: Catalogue, files: Files) -> Iterator[FilePath]:
    """The files that a format's globs lead to from these folders, or from a host's hidden folder in one."""
    globs = _usual_places(catalogue)
    for folder in folders:
        listing = files.listing(folder)
        hidden_names = [name for name in listing if name[0] == "." and name != ".git" and listing[name].is_folder]
        for start in (folder, *map(folder.child, hidden_names)):
            for glob in globs:
                yield from filter(files.is_file, files.find(start, glob))


def _usual_places(catalogue: Catalogue) -> set[str]:
    globs: set[str] = set()
    for format in catalogue.by_precedence:
        globs.update(glob for glob in format.files if not glob.startswith("**"))
        globs.update(f"{folder}/*/{glob}" for folder in format.installed_in for glob in format.files)
        if format.collection and format.collection.under:
            globs.add(f"{format.collection.under}/**/{format.collection.members}")
        elif format.collection:
            globs.add(format.collection.members)
    return globs


def depends_on_other_files(diagnostic: Diagnostic, owner: CheckedFile, settings: Settings) -> bool:
    if diagnostic.held_back_by or diagnostic.rule in owner.cross_file_rules:
        return True
    format = settings.catalogue.formats.get(owner.format)
    rule = format.rules.get(diagnostic.rule) if format else None
    checks = [clause.check for clause in rule.clauses] if rule else []
    return any(check is None or check.stage in _STAGES_ABOUT_OTHER_FILES for check in checks)
