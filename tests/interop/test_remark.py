"""remark applies the editor schemas to frontmatter, with the settings in schemas/README.md."""

import asyncio
import re
import shutil

import pytest
from editor import editing
from toolbox import FIXTURES, INTEROP, NODE_TOOLS, SCHEMAS_README, code_block, edited, run

SEAT = "skills/tobias-okonkwo/SKILL.md"
TEXT = (FIXTURES / "council" / SEAT).read_text(encoding="utf-8")
MISSPELT = edited(TEXT, "mode: corpus", "mode: corpos")


@pytest.fixture
def folder(project):
    (project / "node_modules").symlink_to(INTEROP / "node_modules")
    (project / ".remarkrc.yaml").write_text(code_block("yaml", "remark-frontmatter"), encoding="utf-8")
    (project / SEAT).parent.mkdir(parents=True)
    (project / SEAT).write_text(TEXT, encoding="utf-8")
    shutil.copytree(FIXTURES / "apiary/.claude", project / ".claude")
    return project


def run_remark(folder):
    arguments = re.search("`npx remark (.*?)`", SCHEMAS_README)[1].split()
    return run(NODE_TOOLS / "remark", "--no-color", *arguments, cwd=folder)


def test_in_a_terminal(folder):
    assert run_remark(folder).returncode == 0
    (folder / SEAT).write_text(MISSPELT, encoding="utf-8")
    (folder / ".claude/agents/nameless.md").write_text("---\ndescription: Counts bees.\n---\n", encoding="utf-8")
    result = run_remark(folder)
    assert result.returncode == 1
    assert re.search("6:9-6:15 .* `corpus`", result.stderr)
    assert "required property 'name'" in result.stderr


@pytest.mark.parametrize("text", [TEXT.removeprefix("---\n"), edited(TEXT, "x-chiron:", "name: twice\nx-chiron:")])
def test_what_the_manual_says_that_it_misses(folder, text):
    (folder / SEAT).write_text(text, encoding="utf-8")
    assert run_remark(folder).returncode == 0


def test_in_an_editor(folder):
    async def findings():
        command = ["node", str(INTEROP / "runners/remark-server.js"), "--stdio"]
        async with editing(folder, command, {}) as editor:
            return await editor.diagnostics(SEAT, MISSPELT)

    [(line, message)] = asyncio.run(findings())
    assert (line, "corpus" in message) == (0, True)  # The plugin gives its position in a way that the server ignores.
