"""Reading what a host sends to an after-edit hook."""

import json
import re
from collections.abc import Iterator
from typing import Any

from advisorlint.base.records import Record

# Some hosts ignore the matcher in the settings, and run a hook after every tool.
_EDITING_TOOL = re.compile(r"edit|write|create|replace|patch", re.IGNORECASE)
_TOOLS_WITH_A_PATH = r"(?i)edit|write|create|replace|write_file|apply_patch"  # Unlike `TodoWrite`, for example.
_PATH_KEYS = ("file_path", "filePath", "path")
_PATH_IN_PATCH = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.*\S)", re.MULTILINE)
_NOT_IN_A_PATH = re.compile(r"[\0\ud800-\udc7f\udd00-\udfff]")
_PATCH_KEYS = ("command", "input", "patch")


class PayloadError(Exception):
    """Its text says what is wrong with the input."""


class Payload(Record):
    folder: str | None  # The agent's working folder.
    edited_paths: list[str]  # Empty if no file was changed.
    wants_json: bool  # GitHub Copilot shows standard error only to the user, and gives the model a JSON reply.


def read_payload(content: bytes) -> Payload:
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise PayloadError("standard input is not JSON") from None
    if not isinstance(data, dict):
        raise PayloadError("standard input is not a JSON object")
    folder = data.get("cwd")
    return Payload(
        folder=folder if isinstance(folder, str) else None,
        edited_paths=_edited_paths(data),
        wants_json=not data.keys().isdisjoint({"toolName", "tool_result"}),
    )


def _edited_paths(data: dict[str, Any]) -> list[str]:
    tool = data.get("tool_name", data.get("toolName"))
    if (isinstance(tool, str) and not _EDITING_TOOL.search(tool)) or _has_failed(data):
        return []
    arguments = data.get("tool_input", data.get("toolArgs"))
    if isinstance(arguments, str):
        arguments = _from_text(arguments)
    if not isinstance(arguments, dict):
        raise PayloadError("the input has no tool_input or toolArgs object")
    if arguments.get("command") == "view":  # One of Copilot's editing tools also reads.
        return []
    paths = list(dict.fromkeys(_paths_in(arguments)))
    is_about_files = not isinstance(tool, str) or re.fullmatch(_TOOLS_WITH_A_PATH, tool)
    if not paths and is_about_files:
        raise PayloadError("the input names no edited file")
    if any(_NOT_IN_A_PATH.search(path) for path in paths):
        raise PayloadError("a path in the input has a character that no path can have")
    return paths


def _has_failed(data: dict[str, Any]) -> bool:
    """Gemini CLI, and older versions of Copilot, also report an edit that was not made."""
    result = data.get("tool_response", data.get("toolResult"))
    return isinstance(result, dict) and (bool(result.get("error")) or result.get("resultType") in ("failure", "denied"))


def _from_text(arguments: str) -> object:
    """Copilot sends JSON inside JSON, or a patch as it is."""
    try:
        return json.loads(arguments)
    except (ValueError, RecursionError):
        return {"patch": arguments}


def _paths_in(arguments: dict[str, Any]) -> Iterator[str]:
    replacements = arguments.get("replacements")
    for table in (arguments, *(replacements if isinstance(replacements, list) else ())):
        for key in _PATH_KEYS if isinstance(table, dict) else ():
            if isinstance(path := table.get(key), str) and path:
                yield path
    for key in _PATCH_KEYS:
        if isinstance(patch := arguments.get(key), str):
            yield from _PATH_IN_PATCH.findall(patch)
