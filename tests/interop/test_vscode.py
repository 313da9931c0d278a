"""The extension in a real VS Code: code-server on localhost, driven through Chromium."""

import json
import os
import re
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager

import pytest
from toolbox import FIXTURES, PYTHON_TOOLS, ROOT, code_block, edited, output, read_json

EXTENSION = ROOT / "integrations/vscode"
CONDA_TOOLS = EXTENSION / ".conda/bin"
SCREENSHOTS = ROOT / "build/vscode-screenshots"
SEAT = "skills/tobias-okonkwo/SKILL.md"
DEBATES = "skills/ingrid-solvang/disagreements.md"
FINANCE = "executives/finance-executive.identity.toml"
CAMPAIGN_SKILL = "skills/wyvern-agent/SKILL.md"
SAFETY = "executives/safety-executive.identity.toml"
# The client library logs even a clean exit, as at a restart, as an error.
EXPECTED_LOG_LINE = r"Starting \S+|The advisorlint program was not found, .*|.* Server process exited with code 0\."
USER_SETTINGS = {
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "editor.minimap.enabled": False,
}


@pytest.fixture(scope="module")
def vsix(tmp_path_factory):
    """Built with nothing but Node.js, make and the usual shell tools on the path."""
    tools = tmp_path_factory.mktemp("tools")
    for name in ("node", "npm", "make", "sh", "cmp", "cp", "dirname", "touch"):
        (tools / name).symlink_to(shutil.which(name))
    output("env", f"PATH={tools}", "make", "vscode")
    return ROOT / f"build/advisorlint-{output('advisorlint', '--version').split()[1]}.vsix"


@pytest.fixture
def workspace(project):
    (project / ".advisorlint").unlink()
    for fixture in ("council", "boardroom"):
        shutil.copytree(FIXTURES / fixture, project, dirs_exist_ok=True)
    change(project / SEAT, "mode: corpus", "mode: corpos")
    return project


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def change(path, old, new):
    path.write_text(edited(path.read_text(encoding="utf-8"), old, new), encoding="utf-8")


def place_after(path, part):
    text = path.read_text(encoding="utf-8")
    before = text[: text.index(part) + len(part)]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1


@contextmanager
def vs_code(workspace, vsix, *flags, search_path, may_log_errors=False):
    """Yields a function that runs a scenario in it. Fails if the extension or its server has logged a problem."""
    home = workspace.parent
    (home / "data/User").mkdir(parents=True)
    (home / "data/User/settings.json").write_text(json.dumps(USER_SETTINGS), encoding="utf-8")
    password = secrets.token_hex()
    variables = os.environ | {
        "PATH": f"{CONDA_TOOLS}{os.pathsep}{search_path}",
        "VSCODE_CLI": "1",  # Or else PATH is taken from a login shell.
        "PASSWORD": password,
        "EXTENSIONS_GALLERY": "{}",
    }
    command = [CONDA_TOOLS / "code-server", "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
    subprocess.run([*command, "--install-extension", vsix], env=variables, check=True, timeout=120)
    command += ["--bind-addr", "127.0.0.1:0", *flags]
    variables["TMPDIR"] = sockets = tempfile.mkdtemp()  # The test's own folder has too long a path for a socket.
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True, start_new_session=True) as server:
        try:
            url = next(match[1] for line in server.stdout if (match := re.search(r"listening on (http://\S+)/", line)))
            yield lambda name, **settings: run_scenario(
                name=name, url=url, password=password, folder=str(workspace), **settings
            )
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            shutil.rmtree(sockets, ignore_errors=True)
    if not may_log_errors:
        assert logged_errors(home) == []


def logged_errors(home):
    """The unexpected lines of the extension's own log, and those of VS Code's log that point into its code."""
    own_lines = [line for log in home.glob("data/logs/**/*-advisorlint.log") for line in log.read_text().splitlines()]
    host_lines = [line for log in home.glob("data/logs/**/remoteexthost.log") for line in log.read_text().splitlines()]
    assert own_lines
    assert host_lines
    unexpected = [line for line in own_lines if not re.fullmatch(EXPECTED_LOG_LINE, line)]
    return unexpected + [line for line in host_lines if re.search(r"advisorlint.*extension\.js", line)]


def run_scenario(**settings):
    """Fails if VS Code shows an error or a warning other than the one that the scenario returns as its notice."""
    settings |= {"chromiumPath": shutil.which("chromium"), "screenshots": str(SCREENSHOTS)}
    variables = os.environ | {"SCENARIO": json.dumps(settings)}
    command = ["node", EXTENSION / "test/scenarios.mjs"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=600, check=False)
    assert result.returncode == 0, f"{result.stderr}\nSee {SCREENSHOTS}/failure.png"
    seen = json.loads(result.stdout)
    assert [text for text in seen["notifications"] if text != seen.get("notice")] == []
    return seen


def recording_program(folder, workspace):
    """Write an advisorlint that leaves its path in the file `has-run`."""
    program = folder / "advisorlint"
    folder.mkdir(parents=True)
    script = f'#!/bin/sh\necho "$0" > "{workspace}/has-run"\nexec "{shutil.which("advisorlint")}" "$@"\n'
    program.write_text(script, encoding="utf-8")
    program.chmod(0o755)
    return program


def count(findings, text):
    return sum(text in finding for finding in findings)


def test_findings_completion_fixes_rename_and_commands(workspace, vsix):
    finance = (workspace / FINANCE).read_text(encoding="utf-8")
    safety = (workspace / SAFETY).read_text(encoding="utf-8")
    lower_case = re.sub(r'style = "\w+"', 'style = "analytical"', safety)
    (workspace / SAFETY).write_text(lower_case, encoding="utf-8")
    (workspace / "harbour.dispatch").write_text(
        "DISPATCH [gossip]: The ferry to the outer islands is late again, and nobody on the quay knows why.\n",
        encoding="utf-8",
    )
    on_save = {"editor.codeActionsOnSave": {"source.fixAll.advisorlint": "explicit"}}
    (workspace / ".vscode").mkdir()
    settings = workspace / ".vscode/settings.json"
    settings.write_text(json.dumps(on_save | {"files.associations": {"*.note": "markdown"}}), encoding="utf-8")
    places = {
        "block": place_after(workspace / SEAT, "x-chi"),
        "license": place_after(workspace / SEAT, "license: "),
        "mode": place_after(workspace / SEAT, "mode: cor"),
        "counterpart": place_after(workspace / DEBATES, "counterpart: "),
        "endOfFinance": (finance.count("\n") + 1, 1),
    }
    with vs_code(workspace, vsix, "--disable-workspace-trust", search_path=os.environ["PATH"]) as run:
        seen = run("editing", places=places)

    assert seen["seatFinding"].split("\n")[1:4] == ["advisorlint", "schema", "[Ln 6, Col 9]"]
    assert "voice.style" in seen["identityFinding"]
    assert "tag" in seen["lineFinding"]
    assert {"none", "n/a"} <= set(seen["seatSuggestions"])
    assert seen["quickFixes"] == ['Change to "corpus"', "Ignore schema on this line"]
    assert seen["suggestsAfterFix"] == 0
    assert read_json(settings) == on_save | {"files.associations": {"*.note": "markdown", "SKILL.md": "markdown"}}
    assert "Benedikta Oyelaran" in seen["crossFileFinding"]
    assert (workspace / SAFETY).read_text(encoding="utf-8") == lower_case.replace('"analytical"', '"ANALYTICAL"')
    block = '[[relationships]]\nexecutive_name = "Benedikta Oyelaran"\naffinity = "STRONG_ALLY"'
    assert (workspace / FINANCE).read_text(encoding="utf-8") == finance + block
    assert not (workspace / SEAT).parent.exists()
    original_seat = (FIXTURES / "council" / SEAT).read_text(encoding="utf-8")
    renamed_seat = (workspace / "skills/baker/SKILL.md").read_text(encoding="utf-8")
    assert renamed_seat == edited(original_seat, "name: tobias-okonkwo", "name: baker")
    for debates in (DEBATES, "skills/baker/disagreements.md"):
        assert "**Position (baker):**" in (workspace / debates).read_text(encoding="utf-8")


def test_typing_and_saving_prose_changes_nothing_in_a_workspace_of_any_name(workspace, vsix):
    workspace = workspace.rename(workspace.with_name("C# 100%20"))
    (workspace / "README.md").write_text("# Notes\n\nThese are the advisors.\n", encoding="utf-8")
    lines = ["Follow this link", "Set the table", "mode", "counterpart: t", "See the code"]
    before = {path: (workspace / path).read_text(encoding="utf-8") for path in (DEBATES, "README.md", SEAT)}
    places = [(path, text.count("\n") + 1, 1) for path, text in before.items()]
    with vs_code(workspace, vsix, "--disable-workspace-trust", search_path=os.environ["PATH"]) as run:
        seen = run("typing", lines=lines, places=places)
    assert "corpos" in seen["finding"]
    for path, text in before.items():
        assert (workspace / path).read_text(encoding="utf-8") == text + "".join(f"{line}\n" for line in lines)


def test_the_extension_changes_no_editor_setting():
    manifest = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
    assert "configurationDefaults" not in manifest["contributes"]


def test_the_workspace_supplies_the_server_only_once_it_is_trusted(workspace, vsix):
    change(workspace / DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody")
    program = recording_program(workspace / ".venv/bin", workspace)
    recording_program(workspace / "bin", workspace)
    with vs_code(workspace, vsix, search_path=f"{workspace / 'bin'}{os.pathsep}{os.defpath}") as run:
        seen = run("trust")
    assert (seen["hasRunWhileUntrusted"], (workspace / "has-run").read_text().strip()) == (False, str(program))
    assert count(seen["findings"], "corpos") == 1


def test_the_settings_choose_the_program_and_the_rules(workspace, vsix):
    change(workspace / DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody")
    (workspace / ".vscode").mkdir()
    (workspace / ".vscode/settings.json").write_text('{"advisorlint.path": "tools/missing"}', encoding="utf-8")
    with vs_code(workspace, vsix, "--disable-workspace-trust", search_path=os.environ["PATH"]) as run:
        seen = run("settings", program=shutil.which("advisorlint"))
    assert "advisorlint.path names no program" in seen["notice"]
    assert "corpos" in seen["finding"]


def test_with_no_program_it_checks_an_untrusted_workspace_itself(workspace, vsix):
    assert shutil.which("advisorlint", path=os.defpath) is None
    shutil.copytree(FIXTURES / "quest/skills", workspace / "skills", dirs_exist_ok=True)
    shutil.copytree(FIXTURES / "apiary", workspace / "apiary")
    safety = (workspace / SAFETY).read_text(encoding="utf-8")
    change(workspace / SAFETY, '"DIRECTIVE"', '"BOSSY"')
    change(workspace / CAMPAIGN_SKILL, "license: CC-BY-SA-4.0\n", "")
    # This one is an agent only because it is in a plugin.
    change(workspace / "apiary/agents/hive-inspector.md", "model:", "modle:")
    # These two are valid only because of another file.
    change(workspace / FINANCE, '"ANALYTICAL"', '"SOCRATIC"')
    write(workspace / "advisorlint.toml", 'version = 1\nextra-values.nexus-identity.voice.style = ["SOCRATIC"]\n')
    write(workspace / ".codex/agents/glazer.toml", 'model = "small"\n')
    registration = '[agents.glazer]\ndescription = "Mixes glazes."\nconfig_file = "agents/glazer.toml"\n'
    write(workspace / ".codex/config.toml", registration)
    places = {
        "mode": place_after(workspace / SEAT, "mode: cor"),
        "metadata": (place_after(workspace / CAMPAIGN_SKILL, "metadata:")[0], 1),
        "style": place_after(workspace / SAFETY, "style = "),
    }
    others = [FINANCE, ".codex/agents/glazer.toml", "apiary/agents/hive-inspector.md"]
    with vs_code(workspace, vsix, search_path=os.defpath) as run:
        seen = run("builtIn", places=places, otherFiles=others)

    findings = sorted(re.sub(r";.*?\n", " | ", text, count=1).replace("\n", " ") for text in seen["findings"])
    assert findings == [
        "modle is not a known key | advisorlint unknown-key [Ln 5, Col 1]",
        "the frontmatter needs license | advisorlint schema [Ln 1, Col 1]",
        'voice.style cannot be "BOSSY" | advisorlint schema [Ln 12, Col 9]',
        'x-chiron.mode cannot be "corpos" | advisorlint schema [Ln 6, Col 9]',
    ]
    assert all(words in seen["tooltip"] for words in ("links between files", "pipx install", "uv tool install"))
    assert (workspace / SEAT).read_bytes() == (FIXTURES / "council" / SEAT).read_bytes()
    assert (workspace / SAFETY).read_text(encoding="utf-8") == safety


def test_a_broken_program_is_named_and_one_from_uv_tool_takes_over(workspace, vsix, monkeypatch):
    for variable in ("UV_TOOL_DIR", "UV_TOOL_BIN_DIR", "XDG_BIN_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(variable, raising=False)  # So that it is installed in the test's own home.
    change(workspace / DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody")
    broken_program = workspace / ".venv/bin/advisorlint"
    write(broken_program, "#!/bin/sh\nsleep 1\necho \"ModuleNotFoundError: No module named 'pygls'\" >&2\nexit 1\n")
    broken_program.chmod(0o755)
    output(PYTHON_TOOLS / "uv", "tool", "install", "--system-certs", "--no-python-downloads", ROOT)
    with vs_code(workspace, vsix, "--disable-workspace-trust", search_path=os.defpath, may_log_errors=True) as run:
        seen = run("installing", brokenProgram=str(broken_program))
    assert "was found, but does not start" in seen["notice"]
    assert (count(seen["before"], "corpos"), count(seen["after"], "corpos")) == (1, 1)
    [log] = workspace.parent.glob("data/logs/**/*-advisorlint.log")
    before, started, after = log.read_text().partition(f"Starting {os.environ['HOME']}/.local/bin/advisorlint\n")
    assert ("No module named 'pygls'" in before, bool(started), after) == (True, True, "")


def test_nothing_happens_until_a_project_has_an_advisor(project, vsix):
    (project / ".advisorlint").unlink()
    write(project / "README.md", "---\ntitle: Notes\n---\n")
    write(project / "pyproject.toml", '[project]\nname = "notes"\n')
    recording_program(project / ".venv/bin", project)
    seat = edited((FIXTURES / "council" / SEAT).read_text(encoding="utf-8"), "mode: corpus", "mode: corpos")
    with vs_code(project, vsix, "--disable-workspace-trust", search_path=os.defpath) as run:
        seen = run("noAdvisors", seat=seat)
    assert (seen["statusItems"], seen["hasRun"], (project / "has-run").exists()) == (0, False, True)


def test_vs_code_applies_a_schema_to_json_with_the_documented_setting(project, vsix):
    write(project / ".vscode/settings.json", code_block("json", "json.schemas"))
    write(project / "apiary/.claude-plugin/plugin.json", '{\n  "name": 7\n}\n')
    with vs_code(project, vsix, "--disable-workspace-trust", search_path=os.defpath) as run:
        seen = run("jsonSchemas")
    assert "[Ln 2, Col 11]" in seen["finding"]


def test_completion_and_hover_of_each_syntax(vsix):
    output("node", EXTENSION / "test/assistants.test.mjs")
