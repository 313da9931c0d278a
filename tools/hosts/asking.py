"""Asks each host whether it loads an input. These are the only commands that are run; none needs a login.

Each function returns what the host said if it refused, skipped or partly lost the input, and None if it loaded it.
"""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from hosts.inputs import PLUGIN, SKILLS, Input
from hosts.sandbox import Output, Sandbox, installed, node, sandbox, write_files

Ask = Callable[[Input], str | None]

_CLAUDE_OFFLINE = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "DISABLE_TELEMETRY": "1",
}
_CODEX_OFFLINE = "check_for_update_on_startup = false\n[analytics]\nenabled = false\n[feedback]\nenabled = false\n"
_GEMINI_OFFLINE = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
}
_OPENCODE_OFFLINE = {"OPENCODE_DISABLE_AUTOUPDATE": "1", "OPENCODE_DISABLE_MODELS_FETCH": "1"}
_COPILOT_OFFLINE = {"COPILOT_AUTO_UPDATE": "false", "COPILOT_OFFLINE": "true"}

# Claude Code's validator only warns of these, although something is lost.
_CLAUDE_LOSSES = re.compile("ignored at runtime|Entry is ignored|loads no hooks|No description in front|No frontmatter")
_NOT_THE_PLUGINS_FAULT = re.compile("Dependency .* is not installed")
_NOT_LISTED = "it is not listed"


def ask_claude(given: Input) -> str | None:
    with sandbox(given.files) as box:
        claude = installed("@anthropic-ai/claude-code-linux-*/claude")
        targets = {"claude-marketplace": ".claude-plugin/marketplace.json", "agent-skill": ".claude"}
        target = targets.get(given.format, PLUGIN if PLUGIN in given.files else ".claude")
        report = json.loads(box.run(claude, "plugin", "validate", target, "--json", environment=_CLAUDE_OFFLINE).out)
        complaints = []
        for part in filter(None, [report["manifest"], *report["contents"]]):
            losses = [warning for warning in part["warnings"] if _CLAUDE_LOSSES.search(warning["message"])]
            complaints += [f"{problem['path']}: {problem['message']}" for problem in (*part["errors"], *losses)]
        if target == PLUGIN:
            listing = box.run(claude, "--plugin-dir", ".", "plugin", "list", "--json", environment=_CLAUDE_OFFLINE)
            (plugin,) = (plugin for plugin in json.loads(listing.out) if plugin["scope"] == "session")
            complaints += [error for error in plugin.get("errors", ()) if not _NOT_THE_PLUGINS_FAULT.match(error)]
        return _said(complaints[0], box) if complaints else None


def ask_codex(given: Input) -> str | None:
    with sandbox(_with_skills_in(".agents/skills", given.files)) as box:
        trust = f'[projects."{box.project}"]\ntrust_level = "trusted"\n'
        write_files(box.home, {".codex/config.toml": _CODEX_OFFLINE + trust})
        codex = installed("@openai/codex-linux-*/vendor/*/bin/codex")
        prompt = _succeeded(box.run(codex, "debug", "prompt-input", environment={})).out
        if given.format == "agent-skill":
            is_loaded = all(f"{Path(path).parent.name}/SKILL.md" in prompt for path in _skills(given))
        else:
            roles = set(re.findall(r"(?<=\\n)((?:(?!\\n).)+): \{(?=\\n)", prompt.partition("Available roles:")[2]))
            agents = [path for path in given.files if path.startswith(".codex/agents/")]
            is_loaded = len(roles - {"default", "explorer", "worker"}) >= len(agents)
        return None if is_loaded else _NOT_LISTED


def ask_gemini(given: Input) -> str | None:
    with sandbox(_with_skills_in(".gemini/skills", given.files)) as box:
        output = run_gemini(box)
        if failure := re.search(r"Failed to load agent from \S+ (.*?)(?:\nRipgrep|\Z)", output.err, re.DOTALL):
            return _said(failure[1], box)
        return None if output.out.count(f"Location:    {box.project}") == len(_skills(given)) else _NOT_LISTED


def run_gemini(box: Sandbox) -> Output:
    settings = {"settings": _GEMINI_OFFLINE, "trustedFolders": {str(box.project): "TRUST_FOLDER"}}
    write_files(box.home, {f".gemini/{name}.json": json.dumps(data) for name, data in settings.items()})
    gemini = installed("@google/gemini-cli/bundle/gemini.js")
    return _succeeded(box.run(node(), gemini, "skills", "list", environment={}))


def ask_opencode(given: Input) -> str | None:
    with sandbox(_with_skills_in(".opencode/skills", given.files)) as box:
        opencode = installed("opencode-linux-*/bin/opencode")
        command = ("debug", "skill") if given.format == "agent-skill" else ("agent", "list")
        output = box.run(opencode, *command, "--pure", environment=_OPENCODE_OFFLINE)
        if output.status != 0:
            return _said(output.err.partition("↳")[2] or output.err, box)
        if given.format == "agent-skill":
            skills = [skill for skill in json.loads(output.out) if skill["location"].startswith(str(box.project))]
            return None if len(skills) == len(_skills(given)) else _NOT_LISTED
        agents = set(re.findall(r"(?m)^(.*) \((?:primary|subagent|all)\)$", output.out))
        built_in = {"build", "compaction", "explore", "general", "plan", "summary", "title"}
        is_turned_off = any("disable: true" in text for text in given.files.values())
        return None if agents - built_in or is_turned_off else _NOT_LISTED


def ask_copilot(given: Input) -> str | None:
    with sandbox(given.files) as box:
        copilot = installed("@github/copilot-linux-*/copilot")
        output = box.run(copilot, "skill", "list", "--json", environment=_COPILOT_OFFLINE)
        if failure := re.search(r"SKILL\.md: (.*)", output.err):
            return _said(failure[1], box)
        skills = [skill for skill in json.loads(output.out) if skill["source"] == "project"]
        return None if len(skills) == len(_skills(given)) else _NOT_LISTED


def _skills(given: Input) -> list[str]:
    return [path for path in given.files if path.startswith(SKILLS) and path.endswith("/SKILL.md")]


def _with_skills_in(folder: str, files: Mapping[str, str]) -> dict[str, str]:
    return {path.replace(SKILLS, folder, 1): text for path, text in files.items()}


def _succeeded(output: Output) -> Output:
    """A host that cannot run has given no verdict."""
    if output.status != 0:
        raise RuntimeError(f"the host ended with status {output.status}: {output.err}")
    return output


def _said(message: str, box: Sandbox) -> str:
    """On one short line, and the same in every run."""
    plain = re.sub(r"\x1b\[[0-9;]*m", "", message).replace(f"{box.project}/", "").replace(str(box.project), ".")
    return " ".join(plain.split())[:120]


# By the name of each host's npm package.
HOSTS: dict[str, Ask] = {
    "@anthropic-ai/claude-code": ask_claude,
    "@github/copilot": ask_copilot,
    "@google/gemini-cli": ask_gemini,
    "@openai/codex": ask_codex,
    "opencode-ai": ask_opencode,
}


def hosts_of(format: str) -> list[str]:
    """A skill is for every host, and any other file for the one that its format is named after."""
    return [host for host in HOSTS if format == "agent-skill" or format.partition("-")[0] in host]
