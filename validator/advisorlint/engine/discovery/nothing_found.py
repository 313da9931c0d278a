"""What to tell a user whose paths hold no file of any format."""

import shlex
from collections import Counter
from collections.abc import Sequence

from advisorlint.base.paths import FilePath
from advisorlint.base.wording import join_words
from advisorlint.config.settings import Settings
from advisorlint.disk.files import Files
from advisorlint.disk.gitignore import GitIgnore
from advisorlint.disk.walk import Walk
from advisorlint.engine.discovery.conditions import is_true_of_document
from advisorlint.formats.format import Format
from advisorlint.readers.document import read_document


def nothing_found_message(asked_for: Sequence[FilePath], settings: Settings, files: Files) -> str:
    where = join_words([path.display for path in asked_for], "or") or "an empty list of paths"
    counts = Counter[Format]() if settings.flags.format else _count_lookalikes(asked_for, settings, files)
    for format, count in counts.most_common(1):
        return f"no advisor file was found at {where}, but {_advice(format, count, asked_for)}"
    skipped = "that are excluded or in .gitignore" if settings.exclude else "that are in .gitignore"
    return (
        f"no advisor file was found at {where}. Files {skipped} are skipped. "
        "To check files that have other names than their format expects, add --as FORMAT"
    )


def _advice(format: Format, count: int, asked_for: Sequence[FilePath]) -> str:
    command = shlex.join(["advisorlint", "check", "--as", format.id, *(path.display for path in asked_for)])
    if count == 1:
        return f"1 file there looks like a {format.title}. To check it, run `{command}`"
    return f"{count:,} files there look like {format.title}s. To check them, run `{command}`"


def _count_lookalikes(asked_for: Sequence[FilePath], settings: Settings, files: Files) -> Counter[Format]:
    formats = [format for format in settings.catalogue.by_precedence if format.looks_like]
    walk = Walk(files, lambda path, file_type: not file_type.is_folder and not settings.excludes(path))
    counts = Counter[Format]()
    for top in asked_for:
        ignore_rules = GitIgnore.above(top, files) if settings.use_gitignore else None
        for path in walk.paths_under(top, ignore_rules) if files.is_folder(top) else [top]:
            counts.update(format for format in formats if _looks_like(path, format, files))
    return counts


def _looks_like(path: FilePath, format: Format, files: Files) -> bool:
    if not format.matches_extension(path):
        return False
    document = read_document(files, path, format.notation(path))
    return any(is_true_of_document(condition, document) for condition in format.looks_like)
