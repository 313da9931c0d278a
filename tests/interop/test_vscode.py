"""The extension in a real VS Code: code-server on localhost, driven through Chromium."""

import asyncio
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
from editor import editing
from toolbox import FIXTURES, PYTHON_TOOLS, ROOT, edited, line_of, output

EXTENSION = ROOT / "integrations/vscode"
CONDA_TOOLS = EXTENSION / ".conda/bin"
SCREENSHOTS = ROOT / "build/vscode-screenshots"
SEAT = "skills/tobias-okonkwo/SKILL.md"
DEBATES = "skills/ingrid-solvang/disagreements.md"
FINANCE = "executives/finance-executive.identity.toml"
SAFETY = "executives/safety-executive.identity.toml"
# The client library logs even a clean exit, as at a restart, as an error.
EXPECTED_LOG_LINE = re.compile(r"Starting \S+|advisorlint was not found\.|.* Server process exited with code 0\.")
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
def vsix():
    output(EXTENSION / "build")
    return ROOT / f"build/advisorlint-{output('advisorlint', '--version').split()[1]}.vsix"


@pytest.fixture
def workspace(project):
    (project / ".advisorlint").unlink()
    for fixture in ("council", "boardroom"):
        shutil.copytree(FIXTURES / fixture, project, dirs_exist_ok=True)
    change(project / SEAT, "mode: corpus", "mode: corpos")
    return project


def change(path, old, new):
    path.write_text(edited(path.read_text(encoding="utf-8"), old, new), encoding="utf-8")


def place_after(path, part):
    text = path.read_text(encoding="utf-8")
    before = text[: text.index(part) + len(part)]
    return before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1


@contextmanager
def vs_code(workspace, vsix, *flags, search_path):
    """Yields a function that runs a scenario in it. Fails if the extension or its server has logged a problem."""
    home = workspace.parent
    (home / "data/User").mkdir(parents=True)
    (home / "data/User/settings.json").write_text(json.dumps(USER_SETTINGS), encoding="utf-8")
    shutil.copytree(EXTENSION / "test/schema-reader", home / "extensions/test.schema-reader-1.0.0")
    password = secrets.token_hex()
    variables = os.environ | {
        "PATH": f"{CONDA_TOOLS}{os.pathsep}{search_path}",
        "VSCODE_CLI": "1",  # Or else PATH is taken from a login shell.
        "PASSWORD": password,
        "EXTENSIONS_GALLERY": "{}",
        "SCHEMA_ASSOCIATIONS": str(home / "associations.json"),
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
    logged = [line for log in home.glob("data/logs/**/*-advisorlint.log") for line in log.read_text().splitlines()]
    assert logged
    assert [line for line in logged if not EXPECTED_LOG_LINE.fullmatch(line)] == []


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


async def tombi_findings(folder, association, text):
    """What Tombi's server reports, once it has been told of a schema as its extension would tell it."""
    (folder / "tombi.toml").write_text("[schema.catalog]\npaths = []\n", encoding="utf-8")
    async with editing(folder, [str(PYTHON_TOOLS / "tombi"), "lsp", "--offline"], {}) as editor:
        params = {"uri": association["url"], "fileMatch": association["fileMatch"]}
        editor.client.protocol.notify("tombi/associateSchema", params)
        await editor.diagnostics("first.toml", "")
        return await editor.diagnostics("executives/new.identity.toml", text)


def test_findings_completion_fixes_rename_and_commands(workspace, vsix):
    finance = (workspace / FINANCE).read_text(encoding="utf-8")
    safety = (workspace / SAFETY).read_text(encoding="utf-8")
    lower_case = re.sub(r'style = "\w+"', 'style = "analytical"', safety)
    (workspace / SAFETY).write_text(lower_case, encoding="utf-8")
    (workspace / "harbour.dispatch").write_text(
        "DISPATCH [gossip]: The ferry to the outer islands is late again, and nobody on the quay knows why.\n",
        encoding="utf-8",
    )
    places = {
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

    association = json.loads((workspace.parent / "associations.json").read_text(encoding="utf-8"))[0]
    findings = asyncio.run(tombi_findings(workspace, association, lower_case))
    assert line_of(lower_case, '"analytical"') in [line for line, message in findings if "ANALYTICAL" in message]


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
    program = workspace / ".venv/bin/advisorlint"
    program.parent.mkdir(parents=True)
    script = f'#!/bin/sh\necho "$0" > "{workspace}/has-run"\nexec "{shutil.which("advisorlint")}" "$@"\n'
    program.write_text(script, encoding="utf-8")
    program.chmod(0o755)
    shutil.copytree(program.parent, workspace / "bin")
    with vs_code(workspace, vsix, search_path=f"{workspace / 'bin'}{os.pathsep}{os.defpath}") as run:
        seen = run("trust")
    assert "pip install" in seen["notice"]
    assert (seen["hasRunWhileUntrusted"], (workspace / "has-run").read_text().strip()) == (False, str(program))
    assert "corpos" in seen["finding"]


def test_the_settings_choose_the_program_and_the_rules(workspace, vsix):
    change(workspace / DEBATES, "counterpart: tobias-okonkwo", "counterpart: nobody")
    (workspace / ".vscode").mkdir()
    (workspace / ".vscode/settings.json").write_text('{"advisorlint.path": "tools/missing"}', encoding="utf-8")
    with vs_code(workspace, vsix, "--disable-workspace-trust", search_path=os.environ["PATH"]) as run:
        seen = run("settings", program=shutil.which("advisorlint"))
    assert "advisorlint.path names no program" in seen["notice"]
    assert "corpos" in seen["finding"]
