"""Checks on a file's name, its location and the files around it."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from advisorlint.base.diagnostics import DataLocation, Diagnostic, Fix, ReadError
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import select
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import (
    Count,
    FileNameTemplate,
    FolderField,
    NonEmpty,
    Regex,
    Text,
)
from advisorlint.checks.registry import check
from advisorlint.disk.globs import cached_glob
from advisorlint.schema import fixes

_WORD = lazy_regex("[A-Za-z0-9]+")


@check("path", public=True)
def file_name(
    context: FileContext,
    *,
    like: FileNameTemplate | None = None,
    pattern: Regex | None = None,
    first: Count | None = None,
    only: Text = "*",
) -> Iterator[Diagnostic]:
    """The file's name must match a glob or a regular expression.

    Options:
        like: A glob, as a template.
        pattern: A regular expression for the whole name.
        first: Use only this many characters from the start of each field in `like`.
        only: Check only names that match this glob in any letter case.
    """
    name = context.path.name
    if not cached_glob(only, any_case=True).matches(name):
        return
    wanted = like and context.fill_template(like, first)
    if wanted and not cached_glob(wanted).matches(name):
        start = wanted.partition("*")[0]
        help_text = f"start its name with {start}" if "*" in wanted else f"rename it to {wanted}"
        yield Diagnostic(f"the file is named {format_value(name)}, not {format_value(wanted)}", help=help_text)
    elif pattern and not re.fullmatch(pattern, name):
        message = f"the file cannot be named {format_value(name)}"
        yield Diagnostic(message, help=f"give it a name that matches {pattern}")


@check("folder", public=True, needs_one_path=True)
def folder_name(
    context: FileContext, *, field: FolderField, unless_beside: Sequence[Text] = ()
) -> Iterator[Diagnostic]:
    """A field must equal the name of the file's folder.

    Options:
        field: The field.
        unless_beside: Skip the check if the folder contains a file or folder with one of these names.
    """
    if any(name in context.files.listing(context.folder) for name in unless_beside):
        return
    folder = context.folder.name
    for path, name in context.texts(field):
        if name != folder:
            key = context.document.name(path)
            message = f"{key} is {format_value(name)}, but the folder is {format_value(folder)}"
            yield Diagnostic(message, DataLocation(path), f"rename the folder, or change {key} to match it")


def with_folder_name_fix(context: FileContext, diagnostic: Diagnostic, field: str) -> Diagnostic:
    """Offer the folder's name for an invalid field that is that name in another spelling, such as a title."""
    document, location = context.document, diagnostic.location
    for path, value in select(document.data, field):
        if location == DataLocation(path) and isinstance(value, str) and value != context.folder.name:
            without_accents = normalize("NFKD", value).encode("ascii", "ignore").decode()
            letters = "".join(_WORD.findall(without_accents)).lower()
            if letters and letters == context.folder.name.replace("-", ""):
                fix = fixes.replace_value(document, path, value, context.folder.name)
                return diagnostic._replace(fix=fix and fix._replace(safe=False))
    return diagnostic


@check("folder", public=True)
def required_files(
    context: FileContext, *, files: NonEmpty[Text], once: bool = False, only: Text | None = None
) -> Iterator[Diagnostic]:
    """The given files must exist.

    Options:
        files: Globs relative to this file's folder. They cannot go above it.
        once: Report missing files only on the first checked file in each folder.
        only: Check only files whose path ends in this glob.
    """
    if only and not cached_glob(only).matches(context.path):
        return
    missing = [glob for glob in files if not context.files.find(context.folder, glob)]
    if missing:
        message = f"{join_words(missing)} {'is' if len(missing) == 1 else 'are'} missing"
        yield Diagnostic(
            message, help="add what is missing, beside this file", fingerprint_parts=missing, once_per_folder=once
        )


@check("folder", public=True)
def location(context: FileContext, *, within: NonEmpty[Text]) -> Iterator[Diagnostic]:
    """The file must be inside one of the given folders.

    Options:
        within: The folders, each given as the end of its path.
    """
    allowed = cached_glob(*(folder.rstrip("/") + "/**" for folder in within))
    if not allowed.matches(context.path) and not allowed.matches(context.files.real_path(context.path)):
        yield Diagnostic(f"the file is outside {join_words(within)}", help=f"move it into {join_words(within, 'or')}")


def _mirror_path(path: FilePath, original: str, copies: str) -> FilePath | None:
    """Where a file's copy belongs, or None if the file is no original."""
    root = next(cached_glob(original).roots(path), None)
    # Under a hidden folder, such as the copies' own, a file is installed and not authored.
    if root is None or root.name.startswith("."):
        return None
    return root.resolve(copies).resolve(path.relative_to(root).partition("/")[2])


@check("folder", copy_of=_mirror_path)
def mirror(context: FileContext, *, original: Text, copies: Text) -> Iterator[Diagnostic]:
    """The file must have an identical copy.

    Options:
        original: A glob that matches the end of an original's path.
        copies: The folder that replaces the glob's first segment in the copy's path.
    """
    copy_path = _mirror_path(context.path, original, copies)
    if copy_path is None:
        return
    source = context.document.source
    if not context.files.is_taken(copy_path):
        message = f"there is no copy at {copy_path.display}"
        yield Diagnostic(message, help="copy this file there", fix=_copying_fix(source, Source(copy_path, "")))
        return
    try:
        copy = context.files.read(copy_path)
    except ReadError:
        message = f"the copy at {copy_path.display} cannot be read"
        yield Diagnostic(message, help="replace it with this file", caused_by=copy_path)
        return
    original_text = source.text.removesuffix("\n") + "\n"
    copied_text = copy.text.removesuffix("\n") + "\n"
    if original_text != copied_text:
        line = source.line_at(_common_prefix_length(original_text, copied_text))
        message = f"the copy at {copy_path.display} differs from this line on"
        help_text = "move any edits that were made in the copy into this file, and then copy this file over it"
        fix = _copying_fix(source, copy) if _is_as_saved(copy, context) else None
        yield Diagnostic(message, line, help_text, fix, caused_by=copy_path)


def _is_as_saved(copy: Source, context: FileContext) -> bool:
    """Whether only unsaved edits or fixes set the original apart. Otherwise the copy may have edits of its own."""
    try:
        return context.files.read_saved(context.path) == copy.content
    except ReadError:
        return False


def _copying_fix(source: Source, copy: Source) -> Fix:
    return Fix("Write the copy", (Edit(Span(0, len(copy.text)), source.text),), safe=False, path=copy.path)


def _common_prefix_length(first: str, second: str) -> int:
    for index, (first_character, second_character) in enumerate(zip(first, second, strict=False)):
        if first_character != second_character:
            return index
    return min(len(first), len(second))
