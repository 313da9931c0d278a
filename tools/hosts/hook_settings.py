"""Gives the manual's settings for `advisorlint hook` to the hosts that validate them. `make hosts` runs it."""

import re
import sys
from collections.abc import Callable
from pathlib import Path

from hosts.asking import ask_claude, run_gemini
from hosts.inputs import PLUGIN, Input
from hosts.sandbox import sandbox

MANUAL = Path(__file__).resolve().parents[2] / "docs/adopting.md"
_MISTAKES = ((r'"timeout": \d+', '"timeout": "long"'), ("PostToolUse|AfterTool", "Afterwards"))


def claude_complaint(settings: str) -> str | None:
    """Its validator reads no settings file, but a plugin's hooks have the same form."""
    files = {PLUGIN: '{"name": "lint"}', "hooks/hooks.json": settings}
    return ask_claude(Input(name="hook settings", format="claude-hooks", files=files))


def gemini_complaint(settings: str) -> str | None:
    with sandbox({".gemini/settings.json": settings}) as box:
        complaint = re.search("Invalid .*", run_gemini(box).err)
    return complaint[0] if complaint else None


def main() -> None:
    blocks = re.findall(r"(?ms)^```json\n(.*?)^```", MANUAL.read_text("utf-8"))
    hosts: dict[str, Callable[[str], str | None]] = {"PostToolUse": claude_complaint, "AfterTool": gemini_complaint}
    for event, ask in hosts.items():
        (settings,) = (block for block in blocks if f'"{event}"' in block)
        if complaint := ask(settings):
            sys.exit(f"The host refuses the manual's {event} hook: {complaint}")
        for pattern, mistake in _MISTAKES:
            if ask(re.sub(pattern, mistake, settings)) is None:
                sys.exit(f"The host accepts a {event} hook with {mistake}, so its silence shows nothing.")
    print("Claude Code and Gemini CLI accept the manual's hook settings.", file=sys.stderr)


if __name__ == "__main__":
    main()
