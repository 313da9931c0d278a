"""Asks pip whether every dependency has a wheel for each platform that docs/supported-tools.md lists."""

import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

PYTHONS = ("3.11", "3.15")  # The oldest and the newest.


class Platform(NamedTuple):
    name: str
    sys_platform: str
    machine: str
    tags: list[str]  # pip adds older versions only for macOS.


def _glibc(machine: str) -> list[str]:
    return [f"manylinux2014_{machine}", *(f"manylinux_2_{minor}_{machine}" for minor in range(17, 29))]


def _musl(machine: str) -> list[str]:
    return [f"musllinux_1_1_{machine}", f"musllinux_1_2_{machine}"]


PLATFORMS = (
    Platform("Linux with glibc 2.28, x86-64", "linux", "x86_64", _glibc("x86_64")),
    Platform("Linux with glibc 2.28, ARM64", "linux", "aarch64", _glibc("aarch64")),
    Platform("Alpine, x86-64", "linux", "x86_64", _musl("x86_64")),
    Platform("Alpine, ARM64", "linux", "aarch64", _musl("aarch64")),
    Platform("macOS 11, x86-64", "darwin", "x86_64", ["macosx_11_0_x86_64"]),
    Platform("macOS 11, ARM64", "darwin", "arm64", ["macosx_11_0_arm64"]),
    Platform("Windows, x86-64", "win32", "AMD64", ["win_amd64"]),
    Platform("Windows, ARM64", "win32", "ARM64", ["win_arm64"]),
)


def requirements(platform: Platform, python: str) -> list[str]:
    """pip would evaluate the markers for the machine that it runs on."""
    project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = {
        "python_version": python,
        "sys_platform": platform.sys_platform,
        "platform_machine": platform.machine,
    }
    return [
        f"{requirement.name}{requirement.specifier}"
        for requirement in map(Requirement, project["dependencies"])
        if requirement.marker is None or requirement.marker.evaluate(environment)
    ]


def has_wheels(platform: Platform, python: str) -> bool:
    with tempfile.TemporaryDirectory() as target:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--only-binary=:all:", f"--target={target}"]
        command += [f"--python-version={python}", *(f"--platform={tag}" for tag in platform.tags)]
        done = subprocess.run([*command, *requirements(platform, python)], capture_output=True, encoding="utf-8")
    verdict = done.stderr.strip().rpartition("\n")[2] if done.returncode else "wheels for all"
    print(f"{platform.name}, Python {python}: {verdict}", flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as pool:
        results = [pool.submit(has_wheels, platform, python) for platform in PLATFORMS for python in PYTHONS]
    sys.exit(0 if all(result.result() for result in results) else 1)
