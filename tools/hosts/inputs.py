"""The files that the hosts are asked about: conformance cases, templates, fixtures and the probes in probes.toml."""

import hashlib
import json
import posixpath
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import tomli_w

from advisorlint.base.pointers import children, select
from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import bundled
from advisorlint.formats.templates import MARKER, find_template, render_template

ROOT = Path(__file__).resolve().parent.parent.parent
SKILLS = ".claude/skills"
PLUGIN = ".claude-plugin/plugin.json"

# Where the data of a conformance case is saved. No command of Copilot lists its agents, so they are not here.
_PATHS = {
    "agent-skill": SKILLS + "/{name}/SKILL.md",
    "claude-agent": ".claude/agents/probe.md",
    "claude-hooks": "hooks/hooks.json",
    "claude-marketplace": ".claude-plugin/marketplace.json",
    "claude-plugin": PLUGIN,
    "codex-agent": ".codex/agents/probe.toml",
    "gemini-agent": ".gemini/agents/probe.md",
    "opencode-agent": ".opencode/agents/probe.md",
}
_SKILL = "---\nname: {name}\ndescription: Plans beds.\n---\nAsk first.\n"
_FILE_BY_EXTENSION = {".md": _SKILL.format(name="listed"), ".json": "{}", ".ts": "", ".js": "", ".mcpb": "", ".dxt": ""}
_FILE_BY_KEY = {"hooks": '{"hooks": {}}', "monitors": "[]"}


@dataclass(frozen=True)
class Input:
    """A small project. `format` decides which hosts are asked."""

    name: str
    format: str
    files: Mapping[str, str]

    @cached_property
    def digest(self) -> str:
        """Ties a recorded verdict to the very files that got it."""
        return hashlib.sha256(json.dumps(self.files, sort_keys=True).encode()).hexdigest()[:12]


@cache
def all_inputs() -> list[Input]:
    """Of several with the same files, the first is kept."""
    by_files: dict[str, Input] = {}
    for each in (*_probes(), *_templates(), *_fixtures(), *_conformance_cases()):
        by_files.setdefault(each.digest, each)
    return list(by_files.values())


def _probes() -> Iterator[Input]:
    tables = tomllib.loads(Path(__file__).with_name("probes.toml").read_text(encoding="utf-8"))
    for format, probes in tables.items():
        for name, files in probes.items():
            if isinstance(files, str):
                files = _with_surroundings(format, {_PATHS[format].format(name="beds"): files})
            yield Input(f"{format}: {name}", format, files)


def _templates() -> Iterator[Input]:
    """As a user leaves one after filling it in."""
    for format in map(bundled().format, bundled().names):
        host_format = _host_format(format.id)
        template = find_template(format, Files())
        if host_format and template:
            files = render_template(template.path, "Ivy Marsh", Files())
            filled = {path: text.replace(f"{MARKER} ", "") for path, text in files.items()}
            yield Input(f"{format.id}: the template", host_format, _installed(filled))


def _host_format(format_id: str) -> str | None:
    return next((format.id for format in bundled().format(format_id).lineage if format.id in _PATHS), None)


def _installed(files: Mapping[str, str]) -> dict[str, str]:
    return {f".claude/{path}" if path.startswith("skills/") else path: text for path, text in files.items()}


def _fixtures() -> Iterator[Input]:
    """Each valid fixture that is one agent, and the plugin with its marketplace."""
    top = ROOT / "fixtures/valid"
    for format, template in _PATHS.items():
        folder = posixpath.dirname(template)
        for path in sorted(top.glob(f"*/{folder}/*")) if folder.endswith("agents") else ():
            text = path.read_text(encoding="utf-8")
            yield Input(f"{format}: the fixture {path.name}", format, {f"{folder}/{path.name}": text})
    plugin = top / "apiary"
    paths = sorted(path for path in plugin.rglob("*") if path.is_file())
    files = {path.relative_to(plugin).as_posix(): path.read_text(encoding="utf-8") for path in paths}
    yield Input("claude-plugin: the fixture apiary", "claude-plugin", files)


def _conformance_cases() -> Iterator[Input]:
    for format, path_template in _PATHS.items():
        for group in json.loads((ROOT / f"conformance/{format}.json").read_text(encoding="utf-8")):
            for test in group["tests"]:
                path = path_template.format(name=_folder_name(test["data"]))
                text = _as_text(test["data"], path, is_skill=format == "agent-skill")
                if text is not None:
                    files = _with_surroundings(format, {path: text} | _named_files(format, test["data"]))
                    yield Input(f"{format}: {test['description']}", format, files)


def _folder_name(data: Any) -> str:
    name = data.get("name") if isinstance(data, dict) else None
    return name if isinstance(name, str) and name.replace("-", "a").isalnum() and name.isascii() else "probe"


def _as_text(data: Any, path: str, *, is_skill: bool) -> str | None:
    """None for data that the syntax cannot hold. JSON is YAML too, so it gives the values of frontmatter."""
    if path.endswith(".json"):
        return json.dumps(data)
    if not isinstance(data, dict):
        return None
    if path.endswith(".toml"):
        return None if _has_null(data) else tomli_w.dumps(data)
    spelling = {"whenToUse": "when_to_use"} if is_skill else {}
    lines = [f"{spelling.get(key, key)}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in data.items()]
    return f"---\n{''.join(lines)}---\nAsk first.\n"


def _has_null(data: Any) -> bool:
    return data is None or any(_has_null(child) for _, child in children(data))


def _with_surroundings(format: str, files: dict[str, str]) -> dict[str, str]:
    return {PLUGIN: '{"name": "garden"}', **files} if format == "claude-hooks" else files


def _named_files(format: str, data: Any) -> dict[str, str]:
    """A file or a folder for each path in a case, so that only its form is judged."""
    if format == "claude-marketplace":
        entries = data.get("plugins") if isinstance(data, dict) else None
        files: dict[str, str] = {}
        for entry in entries if isinstance(entries, list) else ():
            source = entry.get("source") if isinstance(entry, dict) else None
            if isinstance(source, str) and source.isprintable() and ".." not in source and source[:1] != "/":
                prefix = "" if source.startswith(".") else _plugin_root(data)
                files |= _files_for_paths(entry, posixpath.join(prefix, source))
                files[posixpath.normpath(posixpath.join(prefix, source, "README.md"))] = ""
        return files
    return _files_for_paths(data, "") if format == "claude-plugin" else {}


def _plugin_root(marketplace: Any) -> str:
    roots = (root for _, root in select(marketplace, "/metadata/pluginRoot"))
    return next((root for root in roots if isinstance(root, str)), "")


def _files_for_paths(value: Any, folder: str, key: str = "") -> dict[str, str]:
    files = {}
    if isinstance(value, str) and value.startswith("./") and value.isprintable():
        path = posixpath.normpath(posixpath.join(folder, value))
        extension = posixpath.splitext(path)[1]
        if extension in _FILE_BY_EXTENSION:
            files[path] = _FILE_BY_KEY.get(key, _FILE_BY_EXTENSION[extension])
        else:
            files[f"{path}/README.md"] = ""
    for name, child in children(value):
        files |= _files_for_paths(child, folder, name if isinstance(name, str) else key)
    return files
