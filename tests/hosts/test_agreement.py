"""Our verdicts agree with what the real hosts did. `make hosts` has recorded that, so no host is needed here."""

import json
import re

import pytest
from hosts.asking import HOSTS
from hosts.inputs import all_inputs
from workbench import ROOT

from advisorlint import check_paths

RECORD = json.loads((ROOT / "tools/hosts/record.json").read_text(encoding="utf-8"))
FORMATS = sorted({given.format for given in all_inputs()})

# Errors for what every host loads: a pattern for the input's name and our message, and the reason.
STRICTER = {
    r"agent-skill: (name|compatibility|license):": "The Agent Skills specification, which skills-ref enforces.",
    r"agent-skill: (whenToUse|model|agent|arguments|disallowed-tools|paths|background|effort|context|hooks):": (
        "Claude Code documents these keys' types and values. Other hosts do not read them."
    ),
    r"claude-agent: .* => schema:": "Claude Code documents these types and values. Its validator checks few.",
    r"claude-agent: an unquoted colon": "Claude Code repairs this YAML, but other readers of the file do not.",
    r"opencode-agent: an (unquoted colon|unclosed quote)": "OpenCode repairs this YAML or drops all of its keys.",
    r"claude-plugin: name:": "The reference asks for kebab-case, and claude.ai takes nothing else.",
    r"claude-plugin: (metadata|experimental):": "The reference asks for an object. Anything else is dropped.",
    r"claude-marketplace: plugins.0.(metadata|experimental):": "The same.",
    r"claude-marketplace: plugins.0.mcpServers.a.url:": "The validator looks at a server's URL only in plugin.json.",
}
# Passes for what a host refuses, in the same form with the host's words.
LAXER = {
    r"agent-skill: description: 1024 code points": "The specification counts characters, and Copilot UTF-16 units.",
    r"gemini-agent: a date as the description": "We read YAML 1.2, which has no dates, and Gemini CLI reads 1.1's.",
}


def disagreements(format, folder):
    """For each input on which we differ from the hosts: whether we are stricter, and its name with what was said."""
    inputs = [given for given in all_inputs() if given.format == format]
    for given in inputs:
        for path, text in given.files.items():
            (folder / given.digest / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / given.digest / path).write_bytes(text.encode())
    findings = {given.digest: [] for given in inputs}
    for finding in check_paths(".").findings:
        findings[finding.path.partition("/")[0]].append(finding)
    for given in inputs:
        refusals = RECORD["inputs"][given.digest]["refused"]
        errors = [finding for finding in findings[given.digest] if finding.severity == "error"]
        if refusals and all(finding.severity == "info" for finding in findings[given.digest]):
            yield False, f"{given.name} => {refusals}"
        elif errors and not refusals:
            yield True, f"{given.name} => {errors[0].rule}: {errors[0].message}"


def test_the_record_is_of_these_inputs():
    assert [given.name for given in all_inputs() if given.digest not in RECORD["inputs"]] == [], "run `make hosts`"
    assert len(RECORD["inputs"]) == len(all_inputs()), "run `make hosts`"


def test_the_record_is_of_the_pinned_hosts_and_the_manual_names_them():
    pinned = json.loads((ROOT / "tools/hosts/package.json").read_text(encoding="utf-8"))["dependencies"]
    manual = (ROOT / "docs/supported-tools.md").read_text(encoding="utf-8")
    assert RECORD["versions"] == pinned
    assert [version for version in pinned.values() if f"| {version} |" not in manual] == []


@pytest.mark.parametrize("host", HOSTS)
def test_each_host_refused_something(host):
    """A command that has stopped showing refusals would otherwise agree with every pass."""
    assert any(host in entry["refused"] for entry in RECORD["inputs"].values())


def test_every_host_loads_every_template():
    templates = [entry for entry in RECORD["inputs"].values() if entry["name"].endswith(": the template")]
    assert len(templates) >= 8
    assert [entry for entry in templates if entry["refused"]] == []


@pytest.mark.parametrize("format", FORMATS)
def test_we_differ_from_the_hosts_only_by_a_ruling(project, format):
    unexplained = []
    used = set()
    for is_stricter, description in disagreements(format, project.root):
        rulings = {pattern for pattern in (STRICTER if is_stricter else LAXER) if re.match(pattern, description)}
        used |= rulings
        if not rulings:
            unexplained.append(description)
    assert unexplained == []
    assert {pattern for pattern in (*STRICTER, *LAXER) if pattern.startswith(f"{format}:")} == used
