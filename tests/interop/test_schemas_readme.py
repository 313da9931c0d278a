"""The examples in schemas/README.md work as they are printed."""

import json
import os
import re
import shutil

import pytest
from toolbox import IDENTITIES, INDEX, NODE_TOOLS, PYTHON_TOOLS, ROOT, SCHEMAS_README, code_block, edited, output, run

PACKAGE_README = (ROOT / "integrations/npm/README.md").read_text(encoding="utf-8")
IDENTITY = next(path for path in IDENTITIES if path.name.startswith("finance")).read_text(encoding="utf-8")
NAME = "Odile Marchbank"

every_language = pytest.mark.parametrize("language", ["ts", "ruby", "go"])


@pytest.fixture(scope="module")
def folder(npm_project):
    """A reader's project, with the package and a copy of schemas/."""
    shutil.copytree(ROOT / "schemas", npm_project / "readme/schemas")
    return npm_project / "readme"


@pytest.fixture(scope="module")
def run_example(folder, build_go):
    for name, language in [("validate.ts", "ts"), ("validate.rb", "ruby"), ("validate.go", "go")]:
        (folder / name).write_text(code_block(language), encoding="utf-8")
    flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"]
    output(NODE_TOOLS / "tsc", *flags, "validate.ts", cwd=folder)
    commands = {"ts": ["node", "validate.js"], "ruby": ["ruby", "validate.rb"], "go": [build_go(folder)]}

    def run_on(language, text):
        (folder / "finance.identity.toml").write_text(text, encoding="utf-8")
        return run(*commands[language], cwd=folder)

    return run_on


@pytest.mark.parametrize(("language", "most"), [("ts", 5), ("ruby", 30), ("go", 30)])
def test_an_example_is_short(language, most):
    assert len(code_block(language).splitlines()) <= most


@every_language
def test_a_valid_identity(run_example, language):
    result = run_example(language, IDENTITY)
    assert (result.returncode, result.stdout) == (0, f"{NAME}\n"), result.stderr


@every_language
@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        pytest.param('"ANALYTICAL"', '"BLUNT"', "style", id="bad enum"),
        pytest.param("0.45", "nan", "NaN", id="nan"),
        pytest.param('"2026-03-09T08:30:00Z"', "2026-03-09T08:30:00Z", "last_?[uU]pdated", id="native date"),
        pytest.param("red_lines =", "redLines = []\nred_lines =", "redLines", id="two keys that become one"),
    ],
)
def test_an_invalid_identity(run_example, language, old, new, named):
    result = run_example(language, edited(IDENTITY, old, new))
    assert NAME not in result.stdout
    assert re.search(named, result.stdout + result.stderr)


def test_the_error_that_is_shown(run_example):
    result = run_example("ts", re.sub("core_values = .*", "core_values = []", IDENTITY))
    error = json.loads(code_block("json", "pointer"))
    assert f"pointer: '{error['pointer']}'" in result.stdout
    assert f"message: '{error['message']}'" in result.stdout


def test_the_packages_readme_has_the_same_example():
    assert code_block("ts") in PACKAGE_README
    assert code_block("json", "pointer") in PACKAGE_README


def run_package_example(folder, containing):
    (folder / "example.ts").write_text(code_block("ts", containing, PACKAGE_README), encoding="utf-8")
    (folder / "finance.identity.toml").write_text(IDENTITY, encoding="utf-8")
    output(NODE_TOOLS / "tsc", "--strict", "--module", "nodenext", "--types", "node", "example.ts", cwd=folder)
    return output("node", "example.js", cwd=folder)


def test_the_packages_example_of_one_format(folder):
    assert run_package_example(folder, "NexusVoiceStyle") == f"{NAME} 0\n"


def test_the_packages_example_of_a_whole_file(folder):
    printed = run_package_example(folder, "parseFile")
    warning = json.loads(code_block("json", "endColumn", PACKAGE_README))
    assert printed.startswith("agent-skill {")
    assert [key for key, value in warning.items() if f"{key}: {value!r}" not in printed] == []


def test_the_entry_of_the_index():
    assert json.loads(code_block("json", "convertKeys")) == {"nexus-identity": INDEX["nexus-identity"]}
    assert [
        key for entry in INDEX.values() for key in entry if key != "title" and f"| `{key}` |" not in SCHEMAS_README
    ] == []


def run_shell(script, folder):
    path = os.pathsep.join([str(NODE_TOOLS), str(PYTHON_TOOLS), os.environ["PATH"]])
    output("env", f"PATH={path}", "sh", "-ec", script, cwd=folder)


def test_the_command_for_typescript_types(folder):
    run_shell(code_block("sh", "json2ts"), folder)
    assert "export interface NexusVoice {" in (folder / "identity.d.ts").read_text(encoding="utf-8")


def test_the_command_for_pydantic_models(folder):
    run_shell(code_block("sh", "datamodel-codegen"), folder)
    script = "import identity; print('executiveName' in identity.AgentoNexusIdentity.model_fields)"
    assert output(PYTHON_TOOLS / "python", "-c", script, cwd=folder) == "True\n"


def test_the_zod_example(folder):
    (folder / "zod-example.js").write_text(code_block("js"), encoding="utf-8")
    assert output("node", "zod-example.js", cwd=folder) == "false\n"
