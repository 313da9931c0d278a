"""Turning advisorlint on in a repository: pre-commit, the GitHub Action and SARIF."""

import json
import os
import re
import shutil
import sys

import pytest
from jsonschema import validators
from ruamel.yaml import YAML
from toolbox import FIXTURES, INTEROP, PYTHON_TOOLS, ROOT, edited, output, run

WORKFLOW = re.search(r"```yaml\n(name: .*?)```", (ROOT / "docs/adopting.md").read_text(encoding="utf-8"), re.DOTALL)[1]


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """It has old findings."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    folder = shutil.copytree(ROOT / "fixtures/invalid/nexus-relationships", tmp_path / "repository")
    shutil.copytree(FIXTURES / "council", folder / "the council")
    output("git", "init", cwd=folder)
    return folder


def commit(folder):
    output("git", "add", ".", cwd=folder)
    return run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "A", cwd=folder)


def test_after_a_baseline_pre_commit_fails_on_a_new_fault_alone(repository):
    hooks = {"repo": str(ROOT), "rev": output("git", "rev-parse", "HEAD").strip(), "hooks": [{"id": "advisorlint"}]}
    (repository / ".pre-commit-config.yaml").write_text(json.dumps({"repos": [hooks]}))
    output(PYTHON_TOOLS / "pre-commit", "install", "--install-hooks", cwd=repository)
    output("advisorlint", "init", cwd=repository)
    assert "4 warnings" in commit(repository).stderr

    output("advisorlint", "check", "--write-baseline", ".advisorlint/baseline.json", cwd=repository)
    assert commit(repository).returncode == 0

    path = repository / "executives/director.identity.toml"
    path.write_text("# Every line moves.\n" + edited(path.read_text(), "PRAGMATIC", "PRAGMATC"))
    refusal = commit(repository)
    assert refusal.returncode == 1
    assert re.findall(r"^\w+\[.*", refusal.stderr, re.MULTILINE) == ['error[schema]: voice.style cannot be "PRAGMATC"']


def test_actionlint_accepts_the_action_as_the_manual_uses_it(repository):
    (repository / ".github/workflows").mkdir(parents=True)
    shutil.copy(ROOT / "action.yml", repository)
    local = re.sub(r"uses: \S+/advisorlint.\S+", "uses: ./", WORKFLOW)
    verdicts = []
    for workflow in (local, edited(local, "paths:", "pathz:")):
        (repository / ".github/workflows/advisors.yml").write_text(workflow)
        verdicts.append(run(INTEROP / ".conda/bin/actionlint", cwd=repository).returncode)
    assert verdicts == [0, 1]


def run_action(repository, **given):
    """Its exit status and how many annotations it has made. `given` has more variables, as a runner sets them."""
    script = YAML(typ="safe").load(ROOT / "action.yml")["runs"]["steps"][-1]["run"]
    runner = {"RUNNER_OS": "Linux", "RUNNER_TEMP": repository.parent / "runner temp", "GITHUB_ACTION_PATH": ROOT}
    inputs = {"PYTHON": sys.executable, "SINCE": "", "PATHS": "the council\nexecutives\n", "ARGS": "--select nexus"}
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (runner | inputs | given).items():
            patch.setenv(name, os.fspath(value))
        result = run("bash", "-eo", "pipefail", "-c", script, cwd=repository)
    return result.returncode, result.stdout.count("::warning file=executives/")


def test_the_action_annotates_what_is_new(repository):
    commit(repository)
    treasurer = repository / "executives/treasurer.identity.toml"
    treasurer.write_text(edited(treasurer.read_text(), "Head of Catering", "Head of Parking"))
    assert run_action(repository, SINCE="HEAD") == (1, 1)


def test_the_action_runs_a_python_that_cannot_find_its_library(repository, tmp_path):
    """As in a container. The stand-in is a real program, whose library is in the lib folder beside its own."""
    for name in ("bin", "lib"):
        (tmp_path / "moved" / name).mkdir(parents=True)
    library = f'#include <unistd.h>\nint start(char **argv) {{ return execv(argv[0] = "{sys.executable}", argv); }}'
    (tmp_path / "moved/library.c").write_text(library)
    (tmp_path / "moved/main.c").write_text("int start(char **);\nint main(int n, char **argv) { return start(argv); }")
    output("cc", "-shared", "-fPIC", "-o", "lib/libmoved.so", "library.c", cwd=tmp_path / "moved")
    output("cc", "-o", "bin/python", "main.c", "-Llib", "-lmoved", cwd=tmp_path / "moved")
    python = tmp_path / "moved/bin/python"
    assert "cannot open shared object file" in run(python, "--version").stderr
    assert run_action(repository, PYTHON=python) == (1, 4)


def test_the_action_finds_its_programs_where_windows_has_them(repository, tmp_path):
    python = tmp_path / "python"
    # As on Windows, the environment that it makes has a Scripts folder and no bin.
    steps = [f'"{sys.executable}" -m venv "$3-real"', 'mkdir "$3"', 'ln -s "$3-real/bin" "$3/Scripts"']
    python.write_text("\n".join(["#!/bin/sh -e", *steps]))
    python.chmod(0o755)
    assert run_action(repository, PYTHON=python, RUNNER_OS="Windows") == (1, 4)


@pytest.mark.parametrize("fixtures", ["fixtures/valid/council", "fixtures/invalid"])
def test_sarif_follows_the_published_schema(fixtures):
    path = INTEROP / "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
    schema = json.loads(path.read_text(encoding="utf-8"))
    log = json.loads(run("advisorlint", "check", "--format", "sarif", fixtures).stdout)
    assert [error.message for error in validators.validator_for(schema)(schema).iter_errors(log)] == []
    assert bool(log["runs"][0]["results"]) == ("invalid" in fixtures)
