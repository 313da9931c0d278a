"""A scratch project to write files in and to check."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from advisorlint import check_paths
from advisorlint.cli import main

ROOT = Path(__file__).parent.parent
VALID = ROOT / "fixtures/valid"
INVALID = sorted(path for path in (ROOT / "fixtures/invalid").iterdir() if path.is_dir())
COMMAND = [sys.executable, "-m", "advisorlint"]

SEAT = "skills/ingrid-solvang/SKILL.md"  # In the council fixture.
DEBATES = "skills/ingrid-solvang/disagreements.md"
FINANCE = "executives/finance-executive.identity.toml"  # In the boardroom fixture.
PRODUCT = "executives/product-executive.identity.toml"
SKILL = "beds/SKILL.md"
GIT_ENVIRONMENT = {
    **os.environ,
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "XDG_CONFIG_HOME": "none",
    "GIT_AUTHOR_NAME": "Test",
    "GIT_AUTHOR_EMAIL": "test@example.invalid",
    "GIT_COMMITTER_NAME": "Test",
    "GIT_COMMITTER_EMAIL": "test@example.invalid",
}


def skill(extra="", description="Plans beds.", body="# Beds\n"):
    return f"---\nname: beds\ndescription: {description}\n{extra}---\n{body}"


def marked(finding):
    """The text in a finding's range, read from the file by other means than the engine's."""
    lines = re.split(r"\r\n|\r|\n", Path(finding.path).read_bytes().decode("utf-8-sig", "replace"))
    covered = lines[finding.line - 1 : finding.end_line]
    covered[-1] = covered[-1][: finding.end_column - 1]
    return "\n".join(covered)[finding.column - 1 :]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def rules(self):
        return [finding["rule"] for finding in self.json["findings"]]


class Project:
    """Its folder is the working folder."""

    def __init__(self, root, capture, monkeypatch):
        self.root = root
        self._capture = capture
        self._monkeypatch = monkeypatch

    def copy(self, fixture, to="."):
        shutil.copytree(VALID / fixture, self.root / to, dirs_exist_ok=True)
        return self

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def edit(self, path, old, new):
        assert old in self.read(path)
        return self.write(path, self.read(path).replace(old, new, 1))

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], capture_output=True, encoding="utf-8", env=GIT_ENVIRONMENT)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def commit(self):
        """Commit every file in the working folder, to a new repository if there is none."""
        if not Path(".git").exists():
            self.git("init", "--initial-branch", "main")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Change")
        return self

    def contents(self):
        return {str(path.relative_to(self.root)): path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def findings(self, *paths, **options):
        return list(check_paths(paths or ".", **options).findings)

    def marks(self, *paths, **options):
        return [(finding.rule, marked(finding)) for finding in self.findings(*paths, **options)]

    def rules(self, *paths, **options):
        return [finding.rule for finding in self.findings(*paths, **options)]

    def run(self, *arguments, stdin=""):
        content = stdin if isinstance(stdin, bytes) else stdin.encode()
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        status = main(arguments)
        return Result(status, *self._capture.readouterr())

    def check(self, *arguments, stdin=""):
        return self.run("check", "--format", "json", *arguments, stdin=stdin)

    def spawn(self, *arguments, **keywords):
        done = subprocess.run([*COMMAND, *arguments], capture_output=True, encoding="utf-8", timeout=60, **keywords)
        return Result(done.returncode, done.stdout, done.stderr)
