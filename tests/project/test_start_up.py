"""Most runs are small, so their time goes into imports. These tests keep the slow ones out."""

import json
import subprocess
import sys

import pytest
from workbench import ROOT

LIST_MODULES = """
import sys
from advisorlint.cli import main
main(sys.argv[1:])
print(*sys.modules)
"""
ONLY_FOR_OTHER_WORK = {"jsonschema", "referencing", "rich", "pygls", "dataclasses", "concurrent.futures"}


def modules_after_checking(path):
    command = [sys.executable, "-c", LIST_MODULES, "check", str(path)]
    output = subprocess.run(command, cwd=path, capture_output=True, encoding="utf-8", check=True).stdout
    assert "Checked" in output
    return set(output.splitlines()[-1].split())


@pytest.mark.parametrize("folder", ["valid", "invalid/nexus-relationships"])
def test_a_run_on_bundled_formats_imports_nothing_for_other_work(folder):
    assert not modules_after_checking(ROOT / "fixtures" / folder) & ONLY_FOR_OTHER_WORK


def test_a_schema_error_is_worded_without_jsonschema(tmp_path):
    (tmp_path / "pilot.identity.toml").write_text("[voice]\nstyle = 3\n", encoding="utf-8")
    modules = modules_after_checking(tmp_path)
    assert "advisorlint.schema.messages.describe" in modules
    assert not modules & ONLY_FOR_OTHER_WORK


def test_only_the_checks_of_the_formats_that_are_there_are_imported():
    modules = modules_after_checking(ROOT / "fixtures/valid/boardroom")
    assert "advisorlint.checks.cross_file.references" in modules
    assert "advisorlint.checks.prose.role_play" not in modules


@pytest.mark.parametrize("name", ["README.md", "main.py"])
def test_the_hook_imports_no_rule_for_a_file_that_is_no_advisor(tmp_path, name):
    (tmp_path / name).write_text("# Notes\n", encoding="utf-8")
    edit = json.dumps({"tool_name": "Edit", "tool_input": {"file_path": str(tmp_path / name)}})
    command = [sys.executable, "-c", LIST_MODULES, "hook"]
    modules = set(subprocess.run(command, input=edit, capture_output=True, encoding="utf-8").stdout.split())
    assert "advisorlint.cli.hook.relevance" in modules
    assert not modules & {"advisorlint.engine.run", "ruamel.yaml", "jsonschema_rs"}
