"""The steps in docs/architecture.md work, in a copy of the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from workbench import ROOT, SKILL, skill

from advisorlint.checks.registry import all_checks
from advisorlint.formats.catalogue import bundled
from advisorlint.formats.option_schemas import options_schema

GUIDE = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
SKILL_MANIFEST = "checkout/schemas/agent-skill/format.toml"
NEW_MODULE = "checkout/validator/advisorlint/checks/data/endings.py"


def example(heading, language):
    section = GUIDE.partition(f"\n## {heading}\n")[2]
    return re.search(rf"```{language}\n(.*?)^```", section, re.DOTALL | re.MULTILINE)[1]


@pytest.fixture
def checkout(project, monkeypatch):
    for folder in ("validator", "schemas", "tools", "docs", "fixtures/invalid/nexus-relationships"):
        shutil.copytree(ROOT / folder, project.root / "checkout" / folder)
    monkeypatch.setenv("PYTHONPATH", str(project.root / "checkout/validator"), prepend=os.pathsep)
    return project.write(SKILL, skill(description="Plans beds..."))


def add_rule(checkout, table):
    return checkout.write(SKILL_MANIFEST, f"{checkout.read(SKILL_MANIFEST)}\n{table}")


def generate():
    return subprocess.run([sys.executable, "checkout/tools/generate.py"], capture_output=True, encoding="utf-8")


def test_a_module_and_a_rule_are_enough(checkout):
    add_rule(checkout, example("Add a check", "toml")).write(NEW_MODULE, example("Add a check", "python"))
    before_generating = checkout.spawn("check", SKILL, "--format", "json")
    assert before_generating.rules == ["skill/trails-off"]

    assert generate().stderr == ""
    assert checkout.spawn("check", SKILL, "--format", "json") == before_generating
    assert "skill/trails-off" in checkout.read("checkout/docs/rules.md")
    assert "forbidden-endings" not in checkout.read("checkout/docs/manifest.md")


def test_a_public_check_gets_its_reference_and_its_schema(checkout):
    checkout.write(NEW_MODULE, example("Add a check", "python").replace("@check()", "@check(public=True)"))
    assert generate().stderr == ""
    reference = checkout.read("checkout/docs/manifest.md").partition("### forbidden-endings")[2]
    assert "| `endings` | The texts that it must not end in. Required. |" in reference
    assert '"forbidden-endings"' in checkout.read("checkout/schemas/manifest.schema.json")


@pytest.mark.parametrize(
    ("table", "says"),
    [
        ('check = "forbidden-endings"', '"forbidden-endings" names no check'),
        ('check = "length"\noptions = { unit = "word", most = 3 }', "most"),
    ],
)
def test_a_mistake_in_an_edited_manifest_is_a_located_message(checkout, table, says):
    result = add_rule(checkout, f'[rules."skill/new"]\n{table}\n').spawn("check", SKILL)
    assert (result.status, result.out) == (3, "")
    for output in (result.err, generate().stderr):
        assert re.search(r"agent-skill/format\.toml:\d+:\d+", output)
        assert says in output
        assert "Traceback" not in output


@pytest.mark.parametrize(
    ("written", "mistake", "says"),
    [
        (", *,", ",", "forbidden_endings needs a * before its options"),
        ("field: TextField", "field", "forbidden_endings needs a type for field"),
        ("field: TextField", 'field: "TextField"', "forbidden_endings needs a type for field"),
        ("NonEmpty[Text])", "list[str])", "an option cannot be a list[str]; checks/options.py"),
        ("field: TextField", "field: str | int", "an option cannot be a str | int"),
        ("@check()", "@check", "a check is a function under @check()"),
    ],
)
def test_a_mistake_in_a_new_check_is_named(checkout, written, mistake, says):
    module = example("Add a check", "python").replace(written, mistake)
    result = add_rule(checkout, example("Add a check", "toml")).write(NEW_MODULE, module).spawn("check", SKILL)
    assert result.status == 3
    assert says in result.err


def test_every_check_is_used_by_a_rule():
    clauses = [clause for name in bundled().names for clause in bundled().format(name).clauses]
    assert set(all_checks()) == {clause.check_name for clause in [*bundled().rules, *clauses] if clause.check_name}


def undescribed_options(schema):
    for key, option in schema.get("properties", {}).items():
        if "description" not in option:
            yield key
        yield from undescribed_options(option.get("items", option))


@pytest.mark.parametrize("name", all_checks())
def test_a_checks_docstring_describes_it_and_each_of_its_options(name):
    check = all_checks()[name]
    schema = options_schema(check)
    assert "description" in schema
    assert list(undescribed_options(schema)) == []
    assert set(re.findall(r"^ {4,8}(\w+): ", check.run.__doc__.partition("Options:")[2], re.MULTILINE)) == set(
        check.options
    )
