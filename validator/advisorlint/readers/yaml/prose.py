"""Explains a syntax error in a frontmatter value that is running text, with a fix that keeps all of that text."""

import json
import re

from advisorlint.base.diagnostics import Diagnostic, replacement
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import Source, Span
from advisorlint.readers.common_errors import merge_conflict
from advisorlint.readers.parsed import KnowsKey
from advisorlint.readers.yaml.statements import WORD_BEFORE_COLON

_LINE = lazy_regex(r"(?<![^\n])(?:[^\S\n]*+\S++)++")  # Without the white space at its end.
_KEY_LINE = lazy_regex(r"""(?m)^["']?(?P<key>[\w-]++|<<)["']?:(?!\S)[ \t]*+""")
_DAMAGED_KEY_LINE = lazy_regex(r"""\s*+["']?([\w-]++)["']?(?:\s*+[:=：]|\s++\S++\s*+$)""")
_EXPLICIT_KEY = lazy_regex(r"""\n\? ++["']?([\w-]++)""")
_MISTYPED_KEY = lazy_regex(r"""["']?[\w-]++["']?\s*+[:=：]""")
_BLOCK_HEADER = lazy_regex(r"[|>][-+]?[ \t]*+$", re.MULTILINE)
_TAG = lazy_regex(r"<(/?)[\w-]++>")
_COMMENT = lazy_regex(r"\s#")
# Only these get the fixes. In a list of tools, text that was a comment could grant one.
_PROSE_KEYS = {"description", "when_to_use"}
_SPEAKERS = {"user", "assistant", "human"}  # They start the lines of an example conversation.
_NOT_PLAIN_TEXT = "\n\"'|>[{&*!#“‘"


def explain_prose(source: Source, region: Span, error: Diagnostic, knows_key: KnowsKey) -> Diagnostic | None:
    """A better diagnostic than `error`, if that lies in the unquoted value of a top-level key that holds prose."""
    if not isinstance(error.location, Span):
        return None
    key_lines = list(_KEY_LINE.finditer(source.text, *region))
    present = {line["key"] for line in key_lines}
    for line in key_lines:
        is_text = source.text[line.end()] not in _NOT_PLAIN_TEXT or _BLOCK_HEADER.match(source.text, line.end())
        if line["key"] not in _PROSE_KEYS or not is_text:
            continue
        value = Span(line.end(), _end_of_text(source, Span(line.start(), region.end), knows_key))
        hides_a_key = any(knows_key((), word) for word in _possible_keys(source[value]) - present)
        if value.start <= error.location.start < value.end and not hides_a_key:
            return _run_on(source, line["key"], value, error) or _with_quoting_fix(source, value, error)
    return None


def _end_of_text(source: Source, region: Span, knows_key: KnowsKey) -> int:
    """Where the last line ends that is meant as text. `region` starts at its key, and the next known one ends it."""
    first, *others = _LINE.finditer(source.text, *region)
    last_closing_tag = source.text.rfind("</", *region)
    open_tags = _change_in_open_tags(first[0])
    end = first.end()
    is_in_other_key = False
    for line in others:
        if key_line := _KEY_LINE.match(line[0]):
            if knows_key((), key_line["key"]):
                break
            is_in_example = open_tags > 0 and line.start() < last_closing_tag
            is_in_other_key = not (is_in_example or _is_text(key_line))
        elif not line[0].startswith((" ", "\t", "-", "#")):
            is_in_other_key = False
        if not is_in_other_key and not line[0].startswith("#"):
            end = line.end()
        open_tags += _change_in_open_tags(line[0])
    return end


def _is_text(line: re.Match[str]) -> bool:
    """`Model: opus` is a key, and so is `Author: Ivy Marsh`. `Context: a pear has grown too tall` is text."""
    word_count = len(line.string[line.end() :].split())
    return line["key"] in _SPEAKERS or (line["key"][0].isupper() and word_count not in (1, 2))


def _change_in_open_tags(line: str) -> int:
    return sum(-1 if slash else 1 for slash in _TAG.findall(line))


def _possible_keys(text: str) -> set[str]:
    """The words in a text that might be keys which are mistyped, or have lost their line break."""
    damaged_lines = filter(None, map(_DAMAGED_KEY_LINE.match, text.split("\n")[1:]))
    return {*(line[1] for line in damaged_lines), *WORD_BEFORE_COLON.findall(text), *_EXPLICIT_KEY.findall(text)}


def _run_on(source: Source, key: str, value: Span, error: Diagnostic) -> Diagnostic | None:
    first, *others = source[value].split("\n")
    if all(line.startswith((" ", "\t")) for line in others if line) or merge_conflict(source, value):
        return None
    fix = replacement("Make the text an indented block", value, _as_block(first, others), safe=False)
    if len(others) == 1 and isinstance(error.location, Span) and error.location.start > value.start + len(first):
        # The reader has pointed at the one stray line. If that looks like a key, the block would hide the mistake.
        return None if _MISTYPED_KEY.match(others[0]) else error._replace(fix=fix)
    return Diagnostic(
        f"{key} runs on to line {source.position(value.end).line} without indentation",
        source.trimmed(Span(value.start, value.start + len(first))),
        f"write {key}: |- and indent every line of its text below that",
        fix,
    )


def _as_block(first: str, others: list[str]) -> str:
    """A block that the author began keeps its header, and the lines that are in it already."""
    if not _BLOCK_HEADER.match(first):
        return "\n".join(["|-", *(f"  {line}" if line.strip() else "" for line in (first, *others))])
    first_text = next(filter(str.strip, others))
    indent = first_text.removesuffix(first_text.lstrip(" "))
    lines = [line if indent and line.startswith(indent) else (indent or "  ") + line for line in others]
    return "\n".join([first, *(line if line.strip() else "" for line in lines)])


def _with_quoting_fix(source: Source, value: Span, error: Diagnostic) -> Diagnostic | None:
    """Only the author knows whether a `#` starts a comment, so the fix is unsafe."""
    text = source[value]
    if error.fix or _BLOCK_HEADER.match(text) or not _COMMENT.search(text):
        return None
    escaped_lines = [json.dumps(line, ensure_ascii=False)[1:-1] for line in text.split("\n")]
    fix = replacement("Put the whole value in quotes", value, '"' + "\n".join(escaped_lines) + '"', safe=False)
    help_text = "put the whole value in double quotes, with the # and what follows it"
    if '"' in text:
        help_text += ', and write each " inside it as \\"'
    return error._replace(help=help_text, fix=fix)
