"""Where things are, and how to run a program."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

INTEROP = Path(__file__).parent
ROOT = INTEROP.parent.parent
PYTHON_TOOLS = INTEROP / ".venv/bin"
NODE_TOOLS = INTEROP / "node_modules/.bin"
FIXTURES = ROOT / "fixtures/valid"
IDENTITIES = sorted(FIXTURES.glob("**/*.identity.toml"))
DIST = ROOT / "schemas/dist"
INDEX = json.loads((DIST / "index.json").read_text(encoding="utf-8"))["formats"]
FORMATS = sorted(INDEX)
SCHEMAS_README = (ROOT / "schemas/README.md").read_text(encoding="utf-8")
# Other people's files, which are no part of the repository.
CORPUS = ROOT.parent / "shared/corpus"


def run(*command: str | Path, cwd: Path = ROOT) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=120, check=False
    )


def output(*command: str | Path, cwd: Path = ROOT) -> str:
    """What a program prints, when it has to succeed."""
    result = run(*command, cwd=cwd)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def exchange(*command: str | Path, request: Any, cwd: Path = ROOT) -> Any:
    """Give a program JSON on its standard input, and return the JSON that it prints."""
    result = subprocess.run(
        command, cwd=cwd, input=json.dumps(request), capture_output=True, encoding="utf-8", timeout=300, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return json.loads(result.stdout)


def edited(text: str, old: str, new: str) -> str:
    """The text with one change. A fixture that has moved on must not leave a test checking nothing."""
    assert old in text
    return text.replace(old, new, 1)


def line_of(text: str, part: str) -> int:
    """Counted from 0, as language servers do."""
    return text[: text.index(part)].count("\n")


def code_block(language: str, containing: str = "", page: str = SCHEMAS_README) -> str:
    blocks = re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    return next(block for block in blocks if containing in block)
