"""A real editor drives the language server."""

import json
import shutil

from toolbox import FIXTURES, INTEROP, edited, output

LINE = 'skills.domains = [{ domain = "🙂 庭", level = "%s" }]'


def test_neovim_shows_a_finding_completes_explains_and_fixes(project):
    shutil.copytree(FIXTURES / "boardroom", project, dirs_exist_ok=True)
    path = project / "executives/finance-executive.identity.toml"
    text = path.read_text(encoding="utf-8")
    text = edited(text, text[text.index("[skills]") : text.index("[[relationships]]")], "")
    path.write_text(f"{LINE % 'expert'}\n{text}", encoding="utf-8")
    script = f"luafile {INTEROP / 'neovim.lua'}"
    seen = json.loads(output("nvim", "--headless", "--clean", "-n", path, "-c", script, "-c", "qall!", cwd=project))
    assert (seen["marked"], seen["line"]) == ('"expert"', LINE % "EXPERT")
    assert seen["offers"] == ["NOVICE", "BASIC", "PROFICIENT", "ADVANCED", "EXPERT"]
    assert "EXPERT: " in seen["hover"]
    assert (seen["complaints"], [line for line in seen["log"] if not line.startswith("[START]")]) == ([], [])
