"""Checks on a file's name, its place and the files around it."""

import os
import re
from collections.abc import Iterator

from advisorlint.base import paths as globs
from advisorlint.base.diagnostics import Fault, Fix, Place, ReadError
from advisorlint.base.files import display
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import listed, shown
from advisorlint.checks.context import Subject
from advisorlint.checks.registry import check


@check("path")
def file_name(
    subject: Subject, like: str | None = None, pattern: str | None = None, first: int | None = None, only: str = "*"
) -> Iterator[Fault]:
    name = os.path.basename(subject.path)
    if not globs.ends_with(name, only, any_case=True):
        return
    wanted = like and subject.filled(like, first)
    if wanted and not globs.ends_with(name, wanted):
        start = wanted.partition("*")[0]
        remedy = f"start its name with {start}" if "*" in wanted else f"rename it to {wanted}"
        yield Fault(f"the file is named {shown(name)}, not {shown(wanted)}", help=remedy)
    elif pattern and not re.fullmatch(pattern, name):
        yield Fault(f"the file cannot be named {shown(name)}", help=f"give it a name that matches {pattern}")


@check("folder")
def folder_name(subject: Subject, field: str) -> Iterator[Fault]:
    folder = os.path.basename(subject.folder.path)
    for path, name in subject.texts(field):
        if name != folder:
            key = subject.document.name(path)
            message = f"{key} is {shown(name)}, but the folder is {shown(folder)}"
            yield Fault(message, Place(path), f"rename the folder, or change {key} to match it")


@check("folder")
def required_files(subject: Subject, files: list[str]) -> Iterator[Fault]:
    if absent := [glob for glob in files if not subject.folder.matching(glob)]:
        message = f"{listed(absent)} {'is' if len(absent) == 1 else 'are'} missing"
        yield Fault(message, help="add what is missing, beside this file", about=absent)


@check("folder")
def location(subject: Subject, within: list[str]) -> Iterator[Fault]:
    paths = (subject.path, os.path.realpath(subject.path))
    if not any(globs.ends_with(path, folder.rstrip("/") + "/**") for path in paths for folder in within):
        yield Fault(f"the file lies outside {listed(within)}", help=f"move it into {listed(within, 'or')}")


@check("folder", public=False)
def mirror(subject: Subject, original: str, copies: str) -> Iterator[Fault]:
    root, source = globs.above(subject.path, original), subject.document.source
    # Under a hidden folder, such as the copies' own, a file is installed and not authored.
    if not globs.ends_with(subject.path, original) or os.path.basename(root).startswith("."):
        return
    path = os.path.normpath(os.path.join(root, copies, os.path.relpath(subject.path, root).partition(os.sep)[2]))
    try:
        copy = subject.workspace.read(path)
    except ReadError:
        fix = None if os.path.lexists(path) else _refresh(source, Source(path, ""))
        yield Fault(f"there is no readable copy at {display(path)}", help="copy this file there", fix=fix)
        return
    ours, theirs = (one.text.removesuffix("\n") + "\n" for one in (source, copy))
    if ours != theirs:
        line = source.line_at(_shared_start(ours, theirs))
        message = f"the copy at {display(path)} differs from this line on"
        yield Fault(message, line, "copy this file over it", None if os.path.islink(path) else _refresh(source, copy))


def _shared_start(one: str, other: str) -> int:
    differences = (at for at, (mine, theirs) in enumerate(zip(one, other, strict=False)) if mine != theirs)
    return next(differences, min(len(one), len(other)))


def _refresh(source: Source, copy: Source) -> Fix:
    """Only what lies between the common start and the common end is written."""
    start = _shared_start(source.text, copy.text)
    end = _shared_start(source.text[start:][::-1], copy.text[start:][::-1])
    edit = Edit(Span(start, len(copy.text) - end), source.text[start : len(source.text) - end])
    return Fix("Refresh the copy", (edit,), safe=False, path=copy.path)
