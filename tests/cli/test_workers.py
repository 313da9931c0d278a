"""Checking in several processes."""

import multiprocessing
import os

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
