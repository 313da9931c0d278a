"""Checks on a file's name, its place and the files around it."""

import os
import re
from collections.abc import Iterator

from advisorlint.base import paths as globs
from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix, ReadError
from advisorlint.base.files import display
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.registry import check


@check("path")
def file_name(
    context: FileContext, like: str | None = None, pattern: str | None = None, first: int | None = None, only: str = "*"
) -> Iterator[Diagnostic]:
    name = os.path.basename(context.path)
    if not globs.ends_with(name, only, any_case=True):
        return
    wanted = like and context.fill_template(like, first)
    if wanted and not globs.ends_with(name, wanted):
        start = wanted.partition("*")[0]
        help_text = f"start its name with {start}" if "*" in wanted else f"rename it to {wanted}"
        yield Diagnostic(f"the file is named {format_value(name)}, not {format_value(wanted)}", help=help_text)
    elif pattern and not re.fullmatch(pattern, name):
        yield Diagnostic(
            f"the file cannot be named {format_value(name)}", help=f"give it a name that matches {pattern}"
        )


@check("folder")
def folder_name(context: FileContext, field: str) -> Iterator[Diagnostic]:
    folder = os.path.basename(context.folder.path)
    for path, name in context.texts(field):
        if name != folder:
            key = context.document.name(path)
            message = f"{key} is {format_value(name)}, but the folder is {format_value(folder)}"
            yield Diagnostic(message, DataLocation(path), f"rename the folder, or change {key} to match it")


@check("folder")
def required_files(context: FileContext, files: list[str]) -> Iterator[Diagnostic]:
    if absent := [glob for glob in files if not context.folder.matching(glob)]:
        message = f"{join_words(absent)} {'is' if len(absent) == 1 else 'are'} missing"
        yield Diagnostic(message, help="add what is missing, beside this file", fingerprint_parts=absent)


@check("folder")
def location(context: FileContext, within: list[str]) -> Iterator[Diagnostic]:
    paths = (context.path, os.path.realpath(context.path))
    if not any(globs.ends_with(path, folder.rstrip("/") + "/**") for path in paths for folder in within):
        yield Diagnostic(f"the file lies outside {join_words(within)}", help=f"move it into {join_words(within, 'or')}")


@check("folder", public=False)
def mirror(context: FileContext, original: str, copies: str) -> Iterator[Diagnostic]:
    root, source = globs.above(context.path, original), context.document.source
    # Under a hidden folder, such as the copies' own, a file is installed and not authored.
    if not globs.ends_with(context.path, original) or os.path.basename(root).startswith("."):
        return
    path = os.path.normpath(os.path.join(root, copies, os.path.relpath(context.path, root).partition(os.sep)[2]))
    try:
        copy = context.workspace.read(path)
    except ReadError:
        fix = None if os.path.lexists(path) else _refresh(source, Source(path, ""))
        yield Diagnostic(f"there is no readable copy at {display(path)}", help="copy this file there", fix=fix)
        return
    ours, theirs = (one.text.removesuffix("\n") + "\n" for one in (source, copy))
    if ours != theirs:
        line = source.line_at(_shared_start(ours, theirs))
        message = f"the copy at {display(path)} differs from this line on"
        yield Diagnostic(
            message, line, "copy this file over it", None if os.path.islink(path) else _refresh(source, copy)
        )


def _shared_start(one: str, other: str) -> int:
    differences = (at for at, (mine, theirs) in enumerate(zip(one, other, strict=False)) if mine != theirs)
    return next(differences, min(len(one), len(other)))


def _refresh(source: Source, copy: Source) -> Fix:
    """Only what lies between the common start and the common end is written."""
    start = _shared_start(source.text, copy.text)
    end = _shared_start(source.text[start:][::-1], copy.text[start:][::-1])
    edit = Edit(Span(start, len(copy.text) - end), source.text[start : len(source.text) - end])
    return Fix("Refresh the copy", (edit,), safe=False, path=copy.path)
