"""Runs a host on some files, with no network, an empty environment and a new home folder."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PACKAGES = Path(__file__).resolve().parent / "node_modules"
_TIMEOUT_SECONDS = 300


class Output(NamedTuple):
    status: int
    out: str
    err: str


class Sandbox(NamedTuple):
    home: Path
    project: Path

    def run(self, *command: str | Path, environment: Mapping[str, str]) -> Output:
        """Run a program in the project's folder. It gets only the variables that are named here."""
        # Only root may make a network namespace. Anyone else first becomes root in a user namespace.
        no_network = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-r", "-n"]
        variables = {"HOME": self.home, "TMPDIR": self.home, "DO_NOT_TRACK": "1", "NO_COLOR": "1", **environment}
        empty_environment = ["env", "-i", *(f"{name}={value}" for name, value in variables.items())]
        # Some hosts exit before a pipe has taken all of their output.
        with (
            tempfile.TemporaryFile("w+", encoding="utf-8") as out,
            tempfile.TemporaryFile("w+", encoding="utf-8") as err,
        ):
            done = subprocess.run(
                [*no_network, *empty_environment, *command],
                cwd=self.project,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                timeout=_TIMEOUT_SECONDS,
                check=False,
            )
            out.seek(0)
            err.seek(0)
            return Output(done.returncode, out.read(), err.read())


@contextmanager
def sandbox(files: Mapping[str, str]) -> Iterator[Sandbox]:
    """A project with these files, and an empty home folder beside it."""
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder).resolve()
        box = Sandbox(home=top / "home", project=top / "project")
        box.home.mkdir()
        box.project.mkdir()
        write_files(box.project, files)
        yield box


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8", newline="")


def installed(glob: str) -> Path:
    """A program that `make hosts` has installed. A copy elsewhere on the machine is never used."""
    for path in sorted(PACKAGES.glob(glob)):
        return path
    raise FileNotFoundError(f"{PACKAGES} has no {glob}: run `make hosts`")


def node() -> str:
    path = shutil.which("node")
    if path is None:
        raise FileNotFoundError("Node.js is not on PATH")
    return path
