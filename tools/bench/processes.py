"""Timing whole processes."""

import json
import os
import statistics
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from corpora import Writer

PROGRAM = Path(sys.executable).with_name("advisorlint")
_ENVIRONMENT = {**os.environ, "DO_NOT_TRACK": "1", "AGNIX_TELEMETRY": "false", "NO_COLOR": "1"}
# A child's peak memory starts at its parent's, so its parent is this small program.
_STOPWATCH = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 1, 2)])
usage = os.wait4(child, 0)[2]
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""
_LOAD_ALL = """
import advisorlint
try:
    advisors = advisorlint.load_all(".")
except advisorlint.LoadError as error:
    advisors = error.advisors
print(len(advisors))
"""


class Contender(NamedTuple):
    command: Sequence[str | Path]
    did_the_work: Callable[[str], bool]  # Judges what it printed.
    standard_input: str = ""
    subfolder: str = ""  # Where it runs, within the race's folder.

    def run_by(self, program: Path) -> "Contender":
        return self._replace(command=[program, *self.command[1:]])


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float  # Of all its processes.
    megabytes: float  # The peak of its largest process.
    runs: Sequence["Timing"] = ()  # Those that it is typical of.

    def ratio_to(self, other: "Timing", *, of_cpu: bool = False) -> float:
        """The median over the rounds of one race. The machine's speed changes less within a round than between them."""
        rounds = zip(self.runs, other.runs, strict=True)
        if of_cpu:
            return statistics.median(own.cpu_seconds / theirs.cpu_seconds for own, theirs in rounds)
        return statistics.median(own.seconds / theirs.seconds for own, theirs in rounds)


def advisorlint(writer: Writer, *arguments: str) -> Contender:
    def is_right(output: str) -> bool:
        report = json.loads(output)
        found = Counter(finding["rule"] for finding in report["findings"])
        return found == writer.expected and report["summary"]["files"] == writer.files

    return Contender([PROGRAM, "check", "--format", "json", *arguments], is_right)


def advisorlint_on_real_files(file_count: int, error_count: int, *arguments: str) -> Contender:
    def is_right(output: str) -> bool:
        summary = json.loads(output)["summary"]
        return (summary["files"], summary["errors"]) == (file_count, error_count)

    return advisorlint(Writer(), *arguments)._replace(did_the_work=is_right)


def hook(edited: Path) -> Contender:
    """After an edit that has broken nothing."""
    edit = json.dumps({"tool_name": "Edit", "tool_input": {"file_path": str(edited)}})
    return Contender([PROGRAM, "hook"], lambda output: not output, edit)


def load_all(advisor_count: int) -> Contender:
    return Contender([sys.executable, "-c", _LOAD_ALL], lambda output: output == f"{advisor_count}\n")


def load_command(advisor_count: int) -> Contender:
    def is_right(output: str) -> bool:
        _findings, opening, rest = output.partition('{\n  "version"')
        return len(json.loads(opening + rest)["advisors"]) == advisor_count

    return Contender([PROGRAM, "load", "."], is_right)


def _once(contender: Contender, folder: Path) -> Timing:
    command = [sys.executable, "-S", "-c", _STOPWATCH, *contender.command]
    done = subprocess.run(
        command,
        cwd=folder / contender.subfolder,
        env=_ENVIRONMENT,
        input=contender.standard_input,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    if not contender.did_the_work(done.stdout):
        raise SystemExit(f"{contender.command[0]} did not give the expected result:\n{done.stdout[-2000:]}")
    seconds, cpu_seconds, peak = map(float, done.stderr.split())
    return Timing(seconds, cpu_seconds, peak / (1e6 if sys.platform == "darwin" else 1e3))


def race(folder: Path, runs: int, *contenders: Contender) -> list[Timing]:
    """The median time of each. They take turns, so that a slow spell of the machine falls on all of them."""
    rounds = [[_once(contender, folder) for contender in contenders] for _ in range(runs)]
    return [_typical(timings) for timings in zip(*rounds, strict=True)]


def _typical(timings: Sequence[Timing]) -> Timing:
    seconds, cpu_seconds, megabytes, _ = zip(*timings, strict=True)
    return Timing(statistics.median(seconds), statistics.median(cpu_seconds), max(megabytes), timings)
