"""`--version`, `rules`, `explain` and `schema`."""

import json
import re

import pytest
from workbench import ROOT

from advisorlint import __version__
from advisorlint.formats.catalogue import bundled


def test_the_version(project):
    assert project.spawn("--version") == (0, f"advisorlint {__version__}\n", "")


def test_rules_are_listed_and_explained_by_code(project):
    assert re.search(r"^chiron/first-person +L7 +warning / error +First-person", project.run("rules").out, re.MULTILINE)
    assert project.run("explain", "L7") == project.run("explain", "chiron/first-person")
    assert project.run("explain", "L99").status == 3


@pytest.mark.parametrize(("flags", "folder"), [([], "dist"), (["--editor"], "editor")])
def test_schema_prints_the_committed_file(project, flags, folder):
    committed = (ROOT / f"schemas/{folder}/nexus-identity.schema.json").read_text(encoding="utf-8")
    assert project.run("schema", "nexus-identity", *flags).out == committed


def test_explain_suggests_the_format_that_has_the_word(project):
    assert "chiron-seat" in project.run("explain", "seat").err


@pytest.mark.parametrize(
    ("format", "line"),
    [
        ("nexus-identity", "decision_style.evidence_threshold  (number; default 0.6)"),
        ("nexus-identity", "skills.domains[].level  (required; NOVICE, BASIC, PROFICIENT, ADVANCED or EXPERT)"),
        ("chiron-seat", "x-chiron.display_name  (required; text)"),
        ("chiron-seat", "- Refusals (at least 2 entries)"),
        ("campaign-skill", "- Core Capabilities (or Core Skills)"),
        ("claude-agent", "maxTurns  (number)"),
    ],
)
def test_a_format_is_explained_as_its_authors_write_it(project, format, line):
    output = project.run("explain", format).out
    assert line in output.splitlines()
    assert all(f"\n{rule_id} " in output for rule_id in bundled().format(format).rules)


def test_an_editor_schema_has_its_examples_as_authors_write_them(project):
    example = json.loads(project.run("schema", "nexus-identity", "--editor").out)["examples"][0]
    assert "executive_name" in example
    assert "core_values" in example["soul"]
