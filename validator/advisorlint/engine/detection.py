"""Which format a file is in."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from advisorlint.base import paths as globs
from advisorlint.base.diagnostics import ReadError
from advisorlint.base.files import Folder, Workspace
from advisorlint.base.pointers import select
from advisorlint.base.similarity import Names
from advisorlint.readers.document import Document, Notation
from advisorlint.setup.formats import Format

_KEY_LINE = re.compile(r"""^[ \t\[]*+["']?([\w-]{1,80})["']?[ \t]*+[:=\]]""", re.MULTILINE)


def detect(path: str, formats: Iterable[Format], workspace: Workspace) -> tuple[Format, Document] | None:
    """The first format that takes this path and has a clue that holds, or needs none."""
    opened: dict[Notation, Document] = {}
    for format in formats:
        if not format.takes(path):
            continue
        notation = format.notation(path)
        for clue in format.detect or ({},):
            if "beside" in clue and not _is_beside(path, clue["beside"], workspace):
                continue
            if notation not in opened:
                opened[notation] = workspace.open(path, notation)
            if _holds(clue, opened[notation]):
                return format, opened[notation]
    return None


def owner_of(path: str, formats: list[Format], workspace: Workspace) -> str | None:
    """The file that this one is a companion of."""
    folders = {
        globs.above(path, glob) for format in formats for glob in format.companions if globs.ends_with(path, glob)
    }
    for folder in sorted(folders):
        for other in Folder(workspace, folder).matching("*"):
            found = detect(other, formats, workspace)
            if found and any(
                globs.ends_with(path, glob) and globs.above(path, glob) == folder for glob in found[0].companions
            ):
                return other
    return None


def _is_beside(path: str, others: list[str], workspace: Workspace) -> bool:
    return any(workspace.exists(os.path.normpath(os.path.join(path, "..", other))) for other in others)


def _holds(clue: Mapping[str, Any], document: Document) -> bool:
    if "key" in clue and not _has_key(document, clue["key"]):
        return False
    if "field" in clue and not any(_fits(clue, value) for _, value in select(document.data, clue["field"])):
        return False
    if document.failure and document.failure.kind != "syntax":  # With no text to go by, its neighbours decide.
        return "sections" not in clue or "beside" in clue
    return all(_has_section(document, name) for name in clue.get("sections", ()))


def _fits(clue: Mapping[str, Any], value: Any) -> bool:
    if "like" in clue:
        return isinstance(value, str) and _names(clue["like"]).correct_typo(value) is not None
    return bool(value == clue.get("equals", value))


@cache
def _names(name: str) -> Names:
    return Names([name])


def _has_key(document: Document, key: str) -> bool:
    """A slip in the key, or in the syntax around it, must not let a file pass as something with fewer rules."""
    written = _KEY_LINE.findall(document.source.text) if document.failure else document.written
    return isinstance(written, dict | list) and (
        key in written or any(_names(key).correct_typo(str(one)) for one in written)
    )


def _has_section(document: Document, name: str) -> bool:
    text = document.source.text.lower()
    try:
        return all(word in text for word in name.lower().split()) and bool(document.outline.named(name))
    except ReadError:
        return False
