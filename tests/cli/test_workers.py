"""Checking in several processes."""

import multiprocessing
import os
import subprocess
import sys

import pytest
from workbench import skill


@pytest.fixture
def crowd(project):
    for number in range(220):
        project.write(f"skills/s{number}/SKILL.md", skill("licence: MIT\n" * (number % 3 == 0)))
    return project.copy("council").copy("boardroom").write("advisorlint.toml", 'exclude = ["s7/"]\n')


def test_the_output_is_the_same_for_any_number_of_jobs(crowd):
    alone = crowd.spawn("check", "--jobs", "1")
    assert "Checked 226 files" in alone.out
    assert crowd.spawn("check", "--jobs", "2") == crowd.spawn("check", "--jobs", "16") == alone


def test_a_worker_that_dies_is_an_error(crowd, monkeypatch):
    parent, real_stat = os.getpid(), os.stat

    def die_in_a_worker(*arguments, **keywords):
        return real_stat(*arguments, **keywords) if os.getpid() == parent else os._exit(1)

    monkeypatch.setattr(os, "stat", die_in_a_worker)
    forking = multiprocessing.get_context("fork")  # Only a forked worker has the patch.
    monkeypatch.setattr(multiprocessing, "get_context", lambda method=None: forking)
    result = crowd.run("check", "--jobs", "2")
    assert (result.status, result.out) == (3, "")
    assert "worker process died" in result.err


START_WORKERS_BY = """
import multiprocessing, sys
from advisorlint.cli import main
multiprocessing.set_start_method(sys.argv[1])
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_read_an_earlier_commit(crowd, method):
    crowd.commit()
    for number in range(0, 220, 6):
        crowd.edit(f"skills/s{number}/SKILL.md", "licence", "license")
    command = [sys.executable, "-c", START_WORKERS_BY, method, "check", "--since", "HEAD", "--jobs", "2"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == crowd.run("check", "--since", "HEAD", "--jobs", "1")
    assert "37 findings fixed" in done.stdout


def test_a_file_that_a_partial_clone_lacks_is_noticed_with_any_number_of_jobs(crowd, monkeypatch):
    for old, new in (("licence", "lisence"), ("lisence", "license")):
        crowd.edit("skills/s99/SKILL.md", old, new).commit()
    crowd.git("config", "uploadpack.allowFilter", "true")
    crowd.git("clone", "--filter=blob:none", crowd.root.as_uri(), "../clone")
    monkeypatch.chdir("../clone")
    result = crowd.spawn("check", "--since", "HEAD~1", "--jobs", "2")
    assert (result.status, "partial clone" in result.err) == (3, True)
