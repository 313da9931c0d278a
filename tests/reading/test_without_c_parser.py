"""The C parser for YAML is optional, and the findings do not depend on it."""

import subprocess
import sys

from test_inputs import YAML_MISTAKES
from workbench import skill

WITHOUT_C_PARSER = """
import sys
sys.modules["_ruamel_yaml"] = None
from advisorlint.cli import main
sys.exit(main(sys.argv[1:]))
"""
UNUSUAL = [
    skill("license:\n\n# None yet\nmodel: x\n"),
    skill("effort\t:\tvery,\thigh\t# A comment\n"),
    skill('effort: "very: \thigh"\n'),
    skill("effort: |\t\n  very,\thigh\t\n  a: |#b\n"),
    skill("effort: >-#A comment\n  very high\n"),
    skill("effort: |\n \n  very high\n"),
    skill("*model: x\n"),
]


def test_the_findings_are_the_same_without_the_c_parser(project):
    texts = [*UNUSUAL, *(case[0] for case in YAML_MISTAKES)]
    for number, text in enumerate(texts):
        project.write(f"{number}/beds/SKILL.md", text)
    command = [sys.executable, "-c", WITHOUT_C_PARSER, "check", "--format", "json"]
    without = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    usual = project.check()
    assert (without.stdout, without.stderr) == (usual.out, "")
    assert len(usual.json["files"]) == len(texts)
