"""`advisorlint check --watch`."""

import shutil
import subprocess
import threading

from workbench import COMMAND, FINANCE, PRODUCT, SKILL, skill


def test_watch_checks_again_when_a_peer_changes(project):
    project.copy("boardroom")
    # It is written first, as a new file would start a check of its own.
    project.write("next", project.read(PRODUCT).replace("Chief Financial Officer", "Caspian Vornholt"))
    command = [*COMMAND, "check", "--watch", "--format", "concise", FINANCE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as process:
        try:
            assert process.stdout.readline() == "Checked 1 file: no findings.\n"
            (project.root / "next").replace(PRODUCT)
            assert "nexus/one-way-relationship" in process.stdout.readline()
        finally:
            process.kill()


def test_watch_follows_a_folder_that_is_deleted_and_created_again(project):
    project.write(f"skills/{SKILL}", skill())
    command = [*COMMAND, "check", "--watch", "--format", "concise"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as process:
        deadline = threading.Timer(60, process.kill)
        deadline.start()
        try:
            assert process.stdout.readline() == "Checked 1 file: no findings.\n"
            shutil.rmtree("skills")
            for key in ("licence", "lisense"):
                project.write(f"skills/{SKILL}", skill(f"{key}: MIT\n"))
                assert any(key in line for line in process.stdout)
        finally:
            deadline.cancel()
            process.kill()
