"""The manual's examples work as printed, and its links and lists are complete."""

import json
import re
import shlex
import shutil
import subprocess

import pytest
from workbench import COMMAND, GIT_ENVIRONMENT, ROOT

ALL_PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "schemas/README.md"]
PAGES_WITH_SESSIONS = ["README.md", "docs/adopting.md", "docs/command-line.md", "docs/configuration.md"]
PROMPT = "$ "


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def code_blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def without_code(page):
    return re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)


def page_id(page):
    return page.relative_to(ROOT).as_posix()


def replay(session, folder):
    """Run a session's commands in one shell, and return what a terminal would show."""
    script = [f'advisorlint() {{ {shlex.join(COMMAND)} "$@"; }}']
    for line in session.splitlines():
        if line.startswith(PROMPT):
            script += [f"printf '%s\\n' {shlex.quote(line)}", line.removeprefix(PROMPT)]
    environment = {**GIT_ENVIRONMENT, "PYTHONUNBUFFERED": "1"}  # Keeps the two output streams in order.
    return subprocess.run(
        ["sh", "-c", "\n".join(script)],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    ).stdout


@pytest.mark.parametrize("page", PAGES_WITH_SESSIONS)
def test_console_blocks_show_real_output(project, page):
    """The console blocks of a page are one shell session, which starts at the top of a clone."""
    shutil.copytree(ROOT / "fixtures/invalid", project.root / "fixtures/invalid")
    session = "".join(code_blocks(page, "console"))
    assert f"{PROMPT}advisorlint" in session
    assert replay(session, project.root) == session


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    (example,) = code_blocks("docs/command-line.md", "python")
    exec(example, {})
    assert "campaign/sections" in capsys.readouterr().out


@pytest.mark.parametrize(
    "configuration", [block for block in code_blocks("docs/configuration.md", "toml") if "# advisorlint:" not in block]
)
def test_an_example_configuration_is_valid(project, configuration):
    result = project.copy("boardroom").write("advisorlint.toml", configuration).run("check")
    assert (result.status, result.err) == (0, "")


def test_every_flag_is_in_the_manual():
    manual = read("docs/command-line.md") + read("docs/chiron.md")
    flags = set(re.findall(r"--[\w-]+", read("tests/project/public-surface.txt"))) - {"--stdio"}
    assert "--fix" in flags
    assert {flag for flag in flags if flag not in manual} == set()


def test_every_configuration_key_is_in_the_manual():
    keys = json.loads(read("schemas/config.schema.json"))["properties"]
    assert [key for key in keys if f"| `{key}` |" not in read("docs/configuration.md")] == []


def test_the_supported_versions_are_the_ones_that_interop_installs():
    pinned = json.loads(read("tests/interop/package.json"))["dependencies"]
    pinned |= dict(requirement.split("==") for requirement in read("tests/interop/requirements.txt").split())
    rows = re.findall(r"^\|[^|]*\| (\S+) \| ([\d.]+)", read("docs/supported-tools.md"), re.MULTILINE)
    documented = {tool.lower(): version for tool, version in rows if tool.lower() in pinned}
    assert documented
    assert documented == {tool: pinned[tool] for tool in documented}


@pytest.mark.parametrize("page", ALL_PAGES, ids=page_id)
def test_links_lead_somewhere(page):
    links = set(re.findall(r"\]\(([^#):]+)[#)]", without_code(page)))
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", without_code(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", ALL_PAGES, ids=page_id)
def test_links_to_sections_name_a_heading(page):
    links = re.findall(r"\]\(([^#):]*)#([^)]+)\)", without_code(page))
    missing = [(path, anchor) for path, anchor in links if anchor not in anchors(page.parent / (path or page.name))]
    assert missing == []
