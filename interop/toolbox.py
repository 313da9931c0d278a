"""Where things are, and how to run a program."""

import subprocess
from pathlib import Path

INTEROP = Path(__file__).parent
ROOT = INTEROP.parent
PYTHON_TOOLS = INTEROP / ".venv/bin"
NODE_TOOLS = INTEROP / "node_modules/.bin"
FIXTURES = ROOT / "fixtures/valid"
IDENTITIES = sorted(FIXTURES.glob("**/*.identity.toml"))
FORMATS = sorted(path.parent.name for path in ROOT.glob("schemas/*/schema.json"))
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


def edited(text: str, old: str, new: str) -> str:
    """The text with one change. A fixture that has moved on must not leave a test checking nothing."""
    assert old in text
    return text.replace(old, new, 1)


def line_of(text: str, part: str) -> int:
    """Counted from 0, as language servers do."""
    return text[: text.index(part)].count("\n")
