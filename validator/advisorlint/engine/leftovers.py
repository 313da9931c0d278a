"""Finding where a name is still written after a rename, which changes only the name itself and the references."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from advisorlint.base.diagnostics import Excerpt, ReadError
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Position, Source, Span
from advisorlint.checks.cross_file.link import FOLDER
from advisorlint.checks.options import PersonField
from advisorlint.checks.prose.attribution import name_parts
from advisorlint.disk.files import FileType
from advisorlint.disk.gitignore import GitIgnore
from advisorlint.disk.walk import Walk
from advisorlint.engine.renaming import Name
from advisorlint.engine.uses import Surroundings

IN_FILE_NAME = "the file's name"


class Leftover(NamedTuple):
    path: FilePath
    position: Position
    text: str


def find_leftovers(
    name: Name, new_name: str, folder: FilePath, new_texts: Mapping[FilePath, bytes], around: Surroundings
) -> list[Leftover]:
    """Look in the texts, names and link targets of a folder's files. `new_texts` has the changed files by real path."""
    settings, files = around.settings, around.collection.files
    pattern = _any_spelling(name, _surnames(name, around), unless_in=new_name)
    leftovers = []
    seen = set()

    def is_wanted(path: FilePath, file_type: FileType) -> bool:
        return (file_type.is_link or not file_type.is_folder) and not settings.excludes(path)

    for path in Walk(files, is_wanted).paths_under(folder, GitIgnore.above(folder, files)):
        if files.is_link(path) and _matches(pattern, target := os.readlink(path)):
            leftovers.append(Leftover(path, Position(1, 1), f"a symbolic link to {target}"))
        if _matches(pattern, path.name):
            leftovers.append(Leftover(path, Position(1, 1), IN_FILE_NAME))
        real_path = files.real_path(path)
        if real_path not in seen and real_path.is_within(files.real_path(folder)):
            seen.add(real_path)
            with suppress(ReadError):
                source = Source.decoded(path, new_texts[real_path]) if real_path in new_texts else files.read(path)
                leftovers += _in_text(pattern, source)
    return sorted(leftovers)


def _surnames(name: Name, around: Surroundings) -> set[str]:
    """For an advisor that is known by its folder: the last word of that name, and that of the person behind it."""
    if FOLDER not in name.fields:
        return set()
    [owner] = name.owners
    context = around.collection.context(owner)
    fields = around.settings.catalogue.formats[owner.format].option_values(PersonField)
    surnames = {surname for field in fields for surname in name_parts(context.text(field))[-1:]}
    return surnames | {name.text.rpartition("-")[2].capitalize()}


def _any_spelling(name: Name, surnames: set[str], unless_in: str) -> re.Pattern[str]:
    """For `ada-king`, it also matches `Ada King`. The group is empty where it matches the new name."""
    separator = r"[\s_.*-]{1,20}"
    words = re.findall(r"[^\s_.*-]+", name.text) or [name.text]
    spellings = [f"(?i:{separator.join(map(re.escape, words))})"]
    spellings += map(re.escape, sorted(filter(None, surnames)))
    old, new = f"({'|'.join(spellings)})", re.escape(unless_in)
    longer_first = f"{new}|{old}" if len(unless_in) >= len(name.text) else f"{old}|{new}"
    return re.compile(rf"(?<![^\W_])(?:{longer_first})(?![^\W_])")


def _matches(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    return [match for match in pattern.finditer(text) if match[1]]


def _in_text(pattern: re.Pattern[str], source: Source) -> Iterator[Leftover]:
    """One for each line."""
    last_line = 0
    for match in _matches(pattern, source.text):
        position = source.position(match.start())
        if position.line != last_line:
            last_line = position.line
            yield Leftover(source.path, position, "".join(Excerpt.of(source, Span(*match.span()))).strip())
