"""Which one file a path means, when it is a folder."""

from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import join_words
from advisorlint.engine.checking.check_document import CheckedFile
from advisorlint.formats.catalogue import Catalogue

_FILES_SHOWN = 3


def choose_file(path: FilePath, checked: list[CheckedFile], catalogue: Catalogue) -> CheckedFile | None:
    """A Markdown file in the folder itself is its advisor, whatever lies beside or below it."""

    def has_body(file: CheckedFile) -> bool:
        format = catalogue.formats.get(file.format)
        return format is not None and format.notation(file.path).syntax == "frontmatter"

    checked = [file for file in checked if not _is_only_misplaced(file)] or checked
    in_folder = [file for file in checked if file.path.parent == path]
    candidates = list(filter(has_body, in_folder)) or checked
    if len(candidates) > 1:
        paths = join_words([file.path.display for file in candidates], most=_FILES_SHOWN)
        raise CheckError(f"{path.display} holds more than one advisor: {paths}; name one, or use load_all")
    return next(iter(candidates), None)


def _is_only_misplaced(file: CheckedFile) -> bool:
    """Such a file is no advisor, and is chosen only to say why nothing loads."""
    return file.contents is None and all(diagnostic.severity != "error" for diagnostic in file.diagnostics)
