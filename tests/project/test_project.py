"""The promises that the project makes about itself."""

import argparse
import inspect
import re

import pytest
from generate import generated
from manifest_reference import options_shape, public_checks
from workbench import ROOT

import advisorlint
from advisorlint.cli.arguments import parser
from advisorlint.config.config_file import CONFIG_SCHEMA
from advisorlint.formats.catalogue import bundled
from advisorlint.formats.manifest import MANIFEST_SCHEMA

PACKAGE = ROOT / "validator/advisorlint"


@pytest.mark.parametrize(("path", "text"), generated().items(), ids=generated())
def test_a_generated_file_is_fresh(path, text):
    assert (ROOT / path).read_text(encoding="utf-8") == text, "run `make generate`"


def test_the_engine_names_no_format():
    """Only the generated types, the stand-ins for Chiron's scripts and the hosts' hook may, and the commands' help."""
    words = {part for name in bundled().names for part in (name, name.partition("-")[0])} - {"agent", "six"}
    pattern = re.compile("|".join([*words, r"SKILL\.md", r"identity\.toml", "executive", r"\bseats?\b"]), re.IGNORECASE)
    engine = [path for path in PACKAGE.rglob("*.py") if path.parent.name not in ("chiron", "hook", "types")]
    naming = [path for path in engine if pattern.search(path.read_text(encoding="utf-8"))]
    assert sorted(path.relative_to(PACKAGE).as_posix() for path in naming) == ["cli/arguments.py"]


def commands(command):
    for action in command._actions:
        if isinstance(action, argparse._SubParsersAction):
            for inner in action.choices.values():
                yield from commands(inner)
        for flag in action.option_strings or [action.metavar or action.dest]:
            choices = action.choices if action.option_strings else None
            yield from (f"{command.prog} {flag} {choice}".strip() for choice in choices or [""] if flag != "-h")


def python_names():
    for name in advisorlint.__all__:
        yield f"python {name}"
        value = getattr(advisorlint, name)
        if inspect.isfunction(value):
            parameters = inspect.signature(value).parameters.values()
            yield from (f"python {name}({one.replace(annotation=one.empty)}) {one.kind.name}" for one in parameters)
        elif inspect.isclass(value):
            members = inspect.get_annotations(value)
            yield from (f"python {name}.{member}" for member in {*members, *vars(value)} if not member.startswith("_"))


def surface():
    rules = {f"rule {rule.id} {rule.code or ''}".strip() for rule in bundled().rules}
    files = {path.relative_to(ROOT).as_posix() for path in (ROOT / "schemas").rglob("*.json")}
    keys = {f"manifest {key}" for key in MANIFEST_SCHEMA.shape.keys} | {
        f"config {key}" for key in CONFIG_SCHEMA.shape.keys
    }
    keys |= {f"check {check.name}" for check in public_checks()}
    keys |= {f"check {check.name} {option}" for check in public_checks() for option in options_shape(check).keys}
    overloads = (PACKAGE / "types/overloads.pyi").read_text(encoding="utf-8")
    keys |= {f"python {name}" for name in re.findall(r"types\.\w+", overloads)}
    return sorted({*keys, *commands(parser()), *python_names(), *rules, *files})


def test_the_public_surface_is_the_one_that_was_promised():
    """A line may leave that file only with an upgrade step in CHANGELOG.md."""
    assert surface() == (ROOT / "tests/project/public-surface.txt").read_text(encoding="utf-8").splitlines()
