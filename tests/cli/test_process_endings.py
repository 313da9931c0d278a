"""How the process ends when its output fails, or a signal reaches it."""

import os
import signal
import subprocess
import sys
import time

import pytest
from workbench import COMMAND, SEAT, SKILL, skill

from advisorlint.checks.registry import all_checks

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use /dev/full, limits and signals")
for_both_kinds_of_buffering = pytest.mark.parametrize("unbuffered", ["", "1"])
UNQUOTED = skill(description="Use when: it is dry")
PATIENCE = 60


def shell_status(script, unbuffered):
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    command = ["sh", "-c", script, "sh", *COMMAND]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert "Traceback" not in done.stderr
    assert "Exception ignored" not in done.stderr
    return done.returncode


@for_both_kinds_of_buffering
@pytest.mark.parametrize(
    "script",
    [
        '"$@" check clean > /dev/full',
        '"$@" check --format json > /dev/full 2>&1',
        '"$@" check >&-',
        'ulimit -f 1; "$@" check --format sarif > report',
        'ulimit -f 1; "$@" check - --as agent-skill --fix < beds/SKILL.md > fixed',
        '"$@" --version > /dev/full',
        '"$@" rules > /dev/full',
    ],
)
def test_output_that_cannot_be_written_gives_status_3(project, script, unbuffered):
    project.write(f"clean/{SKILL}", skill()).write(SKILL, skill("licence: MIT\n", body="Water.\n" * 500))
    assert shell_status(script, unbuffered) == 3


@pytest.mark.parametrize("command", ["new chiron-seat ada", "init"])
def test_every_file_is_written_although_the_output_fails(project, command):
    project.copy("boardroom", to="heard").copy("boardroom", to="unheard")
    assert shell_status(f'cd heard; "$@" {command}', unbuffered="1") == 0
    assert shell_status(f'cd unheard; "$@" {command} > /dev/full', unbuffered="1") == 3
    written = project.contents()
    heard = {path.removeprefix("heard/") for path in written if path.startswith("heard/")}
    assert {path.removeprefix("unheard/") for path in written if path.startswith("unheard/")} == heard


@for_both_kinds_of_buffering
@pytest.mark.parametrize(("finding_count", "bytes_read"), [(0, 0), (3000, 0), (3000, 10)])
def test_a_closed_pipe_ends_quietly(project, unbuffered, finding_count, bytes_read):
    project.write(SKILL, skill(body="TODO(advisorlint)\n" * finding_count))
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    with subprocess.Popen([*COMMAND, "check"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment) as run:
        run.stdout.read(bytes_read)
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def patched_command(patch):
    return [sys.executable, "-c", f"import os, sys, time\n{patch}\nfrom advisorlint.cli import main\nsys.exit(main())"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
@pytest.mark.parametrize("function", ["fsync", "replace"])
def test_a_signal_during_a_fix_leaves_no_temporary_file(project, function, number):
    before = project.write(SKILL, UNQUOTED).contents()
    patch = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL)\n"
        f"os.{function} = lambda *_: (os.kill(os.getpid(), {number}), time.sleep({PATIENCE}))"
    )
    done = subprocess.run([*patched_command(patch), "check", "--fix"], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (130 if number == signal.SIGINT else -number, b"")
    assert project.contents() == before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_the_workers_end_with_their_parent(project, number):
    for index in range(320):
        project.write(f"s{index}/{SKILL}", skill())
    patch = (
        "parent, real_stat = os.getpid(), os.stat\n"
        "def stat(*arguments, **keywords):\n"
        "    if os.getpid() != parent:\n"
        f"        os.write(1, b'!'); time.sleep({2 * PATIENCE})\n"
        "    return real_stat(*arguments, **keywords)\n"
        "os.stat = stat"
    )
    with subprocess.Popen([*patched_command(patch), "check", "--jobs", "3"], stdout=subprocess.PIPE) as run:
        assert run.stdout.read(3) == b"!!!"
        run.send_signal(number)
        assert run.communicate(timeout=PATIENCE) == (b"", None)  # It returns only once no process holds the pipe.


def test_watching_goes_on_when_a_name_is_not_utf_8(project):
    project.write(SKILL, skill())
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*COMMAND, "check", "--watch", "--format", "concise"], **pipes) as run:

        def wait_for(text):
            assert any(text in line for line in run.stdout), "it has exited"

        try:
            wait_for("Watching")
            time.sleep(0.5)  # For the watch to be set up, so that it is told of the name.
            project.write(os.fsdecode(b"caf\xe9.txt"), "")
            wait_for("Watching")
            project.write(os.fsdecode(b"caf\xe9/") + SKILL, skill())
            wait_for("Checked 2 files")
            project.write(SKILL, skill("licence: MIT\n"))
            wait_for("unknown-key")
        finally:
            run.kill()


def test_a_bug_in_a_check_is_reported_on_its_file_and_the_rest_is_checked(project, monkeypatch):
    project.copy("council").write(SKILL, skill("licence: MIT\n"))
    monkeypatch.setattr(
        all_checks()["first-person-sentences"].run, "__code__", (lambda subject, **options: (yield 1 / 0)).__code__
    )
    result = project.check(SEAT, SKILL)
    assert (result.status, result.rules) == (3, ["unknown-key", "internal-error"])


def test_ctrl_c_ends_quietly(project, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "scandir", interrupt)
    assert project.run("check") == (130, "", "")
