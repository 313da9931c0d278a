"""The conditions in a manifest's `[[detect]]` and `[[misplaced]]` tables. All the keys of one table must be true."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.base.pointers import select
from advisorlint.base.similarity import Names
from advisorlint.base.source import as_ascii, has_words
from advisorlint.disk.files import Files
from advisorlint.disk.globs import cached_glob
from advisorlint.readers.document import Document, Notation, read_document

Condition = Mapping[str, Any]

_KEY_LINE = lazy_regex(r"""^[ \t\[]*+["']?([\w-]{1,80})["']?[ \t]*+[:=\]]""", re.MULTILINE)
_ENTRY = lazy_regex(r"""(?:^|[{,])[ \t]*+["']?([\w-]{1,80})["']?[ \t]*+[:=][ \t]*+["']?([^\n"'#,{}]*)""", re.MULTILINE)
_OPENING_FENCE = lazy_regex(r"---[ \t]*\n")
# Frontmatter that is in the wrong place, inside a code fence, or has lost its opening line.
_DAMAGED_OPENING = lazy_regex(r"\s*+(?:```\w*\n)?(?:[-–—+]{2,}[ \t]*\n\s*+)?[a-z][\w-]*:\s")
# From the first key, which may follow the few lines that are left of a fence, to the first heading or code block.
_TOP_OF_FILE = lazy_regex(r"[\W_]*+(?:(?!```)[^\n]++\n){0,3}?([\w-]++(?::| ?=).*?)(?:\n\n#|\n```|\Z)", re.DOTALL)
_LATE_FRONTMATTER = lazy_regex(r"^(?:(?P<code_fence>```|~~~)|---[ \t]*\n[a-z][\w-]*:\s)", re.MULTILINE)


def is_true_of_path(condition: Condition, path: FilePath, files: Files) -> bool:
    """The part of a condition that needs no reading of the file."""
    if "path" in condition and not _matches_path(condition, path, files):
        return False
    if "beside" in condition and not _has_any(path.parent, condition["beside"], files):
        return False
    if "not-beside" in condition and _has_any(path.parent, condition["not-beside"], files):
        return False
    if "not-within" in condition and any(_has_any(folder, condition["not-within"], files) for folder in path.parents):
        return False
    if "not-named-in" in condition and _is_folder_named_above(path, condition["not-named-in"], files):
        return False
    return "suffix-like" not in condition or without_suffix_like(path.name, condition["suffix-like"]) is not None


def is_true_of_document(condition: Condition, document: Document) -> bool:
    if "frontmatter" in condition and not _has_frontmatter(document, anywhere=condition["frontmatter"] == "anywhere"):
        return False
    if "top-keys" in condition and not _has_keys_at_top(document, condition["top-keys"]):
        return False
    if "key" in condition and not _has_key(document, condition["key"]):
        return False
    if "field" in condition and not _has_field(document, condition):
        return False
    if "entries" in condition and not _has_entries(document, condition["entries"]):
        return False
    if document.failure and (document.failure.kind != "syntax" or not has_words(document.source.text)):
        # With no text to go by, the files beside it decide.
        return "sections" not in condition or "beside" in condition
    return all(_has_section(document, name) for name in condition.get("sections", ()))


def without_suffix_like(name: str, suffix: str) -> str | None:
    """A file's name without an ending such as `.crew.yaml`, give or take a typo. None if it has no such ending."""
    if name.endswith(suffix) and suffix.startswith(".") and name != suffix:  # Or "-2.crew.yaml" would pass for a typo.
        return name.removesuffix(suffix)
    for separator in re.finditer(r"[._ -]", name):
        if separator.start() > 0 and is_like(name[separator.end() :].replace(".", ""), suffix.replace(".", "")):
            return name[: separator.start()]
    return None


def _matches_path(condition: Condition, path: FilePath, files: Files) -> bool:
    glob = cached_glob(condition["path"])
    if "root-has" not in condition:
        return glob.matches(path)
    return any(_has_any(root, condition["root-has"], files) for root in glob.roots(path))


def _has_any(folder: FilePath, relative_paths: list[str], files: Files) -> bool:
    return any(
        files.find(folder, relative_path) if "*" in relative_path else files.exists(folder.resolve(relative_path))
        for relative_path in relative_paths
    )


def _is_folder_named_above(path: FilePath, file_name: str, files: Files) -> bool:
    """Whether a file of this name, in a folder above, has the name of the path's folder as more than a word."""
    name = re.escape(path.parent.name)
    as_identifier = rf"(?<![\w-]){name}(?![\w-])"
    as_path_or_quoted = rf"/{name}(?![\w-])|(?<![\w-]){name}/|[`*\"']{name}[`*\"']"
    mention = re.compile(as_identifier if "-" in path.parent.name else as_path_or_quoted)
    for folder in path.parent.parents:
        document = read_document(files, folder.child(file_name), Notation("markdown"))
        if mention.search(document.rough_source.text):
            return True
    return False


def _has_keys_at_top(document: Document, keys: list[str]) -> bool:
    top = _TOP_OF_FILE.match(document.source.text)
    return top is not None and set(keys) <= set(_KEY_LINE.findall(top[1]))


def _has_frontmatter(document: Document, *, anywhere: bool) -> bool:
    text = document.rough_source.text
    if _OPENING_FENCE.match(text):
        return True
    if not anywhere:
        return False
    is_unreadable = document.failure is not None and document.failure.kind != "syntax"
    if is_unreadable or (_DAMAGED_OPENING.match(text) and "\n---" in text):
        return True
    in_code = False
    for match in _LATE_FRONTMATTER.finditer(text):
        if match["code_fence"]:
            in_code = not in_code
        elif not in_code:
            return True
    return False


def _has_field(document: Document, condition: Condition) -> bool:
    values = [value for _, value in select(document.data, condition["field"])]
    if "like" in condition:
        return any(isinstance(value, str) and is_like(value, condition["like"]) for value in values)
    if "equals" in condition:
        return condition["equals"] in values
    return bool(values)


def _has_key(document: Document, key: str) -> bool:
    """A typo in the key, or in the syntax around it, must not let a file pass as something with fewer rules."""
    written = _KEY_LINE.findall(document.rough_source.text) if document.failure else document.written
    if not isinstance(written, dict | list):
        return False
    return key in written or any(is_like(str(written_key), key) for written_key in written)


def _has_entries(document: Document, wanted_entries: list[Condition]) -> bool:
    """Goes by the text, so it finds entries at any depth, also where wrong indentation has made text of them."""
    entries = _entries_in(document.data_text)
    return all(any(_is_entry_like(key, value, wanted) for key, value in entries) for wanted in wanted_entries)


@lru_cache(maxsize=1)  # Several formats ask this of one file.
def _entries_in(text: str) -> list[tuple[str, str]]:
    return _ENTRY.findall(text)


def _is_entry_like(key: str, value: str, wanted: Condition) -> bool:
    if not any(is_like(key, wanted_key) for wanted_key in wanted["keys"]):
        return False
    return "values" not in wanted or any(is_like(value, wanted_value) for wanted_value in wanted["values"])


def _has_section(document: Document, name: str) -> bool:
    text = document.source.lower_ascii
    if not all(word in text for word in as_ascii(name).lower().split()):  # Far quicker than parsing the Markdown.
        return False
    try:
        return bool(document.outline.named(name))
    except ReadError:
        return False


def is_like(text: str, name: str) -> bool:
    """Whether a text is the name, or a typo of it."""
    return len(text.strip()) < 2 * len(name) and _is_typo_of(text, name)


@lru_cache(maxsize=4096)
def _is_typo_of(text: str, name: str) -> bool:
    return Names([name]).correct_typo(text) is not None
