"""The examples of loading in the README and the manual."""

import doctest
import re
import subprocess
import sys

from workbench import ROOT, VALID

PAGE = (ROOT / "docs/loading.md").read_text(encoding="utf-8")


def code_blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def test_the_readme_loads_a_seat_in_five_lines(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    (example,) = code_blocks((ROOT / "README.md").read_text(encoding="utf-8"), "python")
    exec(example, {})
    assert len(example.splitlines()) == 5
    assert capsys.readouterr().out.startswith("Solvang (corpus)\n('A system with no idle time")


def test_the_sessions_show_real_output(monkeypatch):
    monkeypatch.chdir(VALID)
    session = doctest.DocTestParser().get_doctest("\n".join(code_blocks(PAGE, "pycon")), {}, "loading.md", None, 0)
    assert tuple(doctest.DocTestRunner().run(session)) == (0, 8)


def test_the_typed_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(VALID)
    exec(code_blocks(PAGE, "python")[0], {})
    assert len(capsys.readouterr().out.splitlines()) == 4


def test_the_house_rule_finds_a_cycle(project):
    def run_pytest():
        return subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, encoding="utf-8").stdout

    for path, text in re.findall(r"`(\S+)`:\n\n```(?:toml|python)\n(.*?)```", PAGE, re.DOTALL):
        project.write(path, text)
    project.write("helpers/desk.yaml", "name: desk\nescalates_to: lead").write("helpers/lead.yaml", "name: lead")
    assert "1 passed" in run_pytest()
    for name in ("desk", "lead"):
        project.write("helpers/lead.yaml", f"name: lead\nescalates_to: {name}")
        assert re.search(r"CycleError: .*helpers/lead\.yaml", run_pytest())
