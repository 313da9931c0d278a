"""The commands besides `check`."""

import json
import re
import shutil
import subprocess
import threading
import tomllib

import pytest
from workbench import COMMAND, FINANCE, PRODUCT, ROOT, SEAT, SKILL, VALID, skill

from advisorlint import __version__
from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import bundled
from advisorlint.formats.templates import find_template


def test_the_version(project):
    assert project.spawn("--version") == (0, f"advisorlint {__version__}\n", "")


def test_rules_are_listed_and_explained_by_code(project):
    assert re.search(r"^chiron/first-person +L7 +warning / error +First-person", project.run("rules").out, re.MULTILINE)
    assert project.run("explain", "L7") == project.run("explain", "chiron/first-person")
    assert project.run("explain", "L99").status == 3


@pytest.mark.parametrize(("flags", "folder"), [([], "dist"), (["--editor"], "editor")])
def test_schema_prints_the_committed_file(project, flags, folder):
    committed = (ROOT / f"schemas/{folder}/nexus-identity.schema.json").read_text(encoding="utf-8")
    assert project.run("schema", "nexus-identity", *flags).out == committed


@pytest.mark.parametrize("path", sorted(VALID.glob("boardroom/*/*")), ids=lambda path: path.name)
@pytest.mark.parametrize("flags", [[], ["--defaults"]])
def test_an_identity_goes_to_json_and_back(project, path, flags):
    data = project.run("convert", str(path), "--to", "json", *flags).out
    project.write("back.identity.toml", project.run("convert", "-", "--to", "toml", stdin=data).out)
    assert project.run("convert", "back.identity.toml", "--to", "json", *flags).json == json.loads(data)
    assert flags or tomllib.loads(project.read("back.identity.toml")) == tomllib.loads(path.read_text(encoding="utf-8"))


def test_converted_data_is_what_the_runtime_holds(project):
    project.copy("boardroom").edit(FINANCE, "verbosity", "verbosty")
    result = project.run("convert", FINANCE, "--to", "json", "--defaults")
    assert (result.status, result.json["voice"]["verbosity"], "verbosty" in result.out) == (0, 0.5, False)
    assert result.json["relationships"][1]["historicalAgreementRate"] is None
    assert "review_cycle" in result.json["metadata"]
    assert "unknown-key" in result.err


@pytest.mark.parametrize(
    ("path", "text"), [("a.identity.toml", 'title = ""'), ("a.json", '{"title": ""}'), ("a.json", "{")]
)
def test_invalid_input_is_not_converted(project, path, text):
    result = project.write(path, text).run("convert", path, "--to", "toml")
    assert (result.status, result.out, f"{path}:1:" in result.err) == (2, "", True)


@pytest.mark.parametrize("format", [name for name in bundled().names if find_template(bundled().format(name), Files())])
def test_a_new_advisor_lacks_only_its_words(project, format):
    assert project.run("new", format, "Zoë Keeper").status == 0
    result = project.check()
    assert set(result.rules) == {"placeholder"}
    assert format in {file["format"] for file in result.json["files"]}
    for path in project.contents():
        project.write(path, project.read(path).replace("TODO(advisorlint)", "Written"))
    assert project.rules() == []


@pytest.mark.parametrize("name", ["ingrid-solvang", "../up", "x", "me"])
def test_new_writes_nothing_for_a_name_that_is_taken_or_wrong(project, name):
    before = project.copy("council").contents()
    assert (project.run("new", "chiron-seat", name).status, project.contents()) == (3, before)


def test_init_wires_up_the_formats_that_are_there(project):
    before = project.copy("boardroom").copy("harbour").contents()
    assert project.run("init").status == 0
    assert sorted(project.contents().keys() - before.keys()) == [
        ".advisorlint/agent-skill.schema.json",
        ".advisorlint/baseline.json",
        ".advisorlint/config.schema.json",
        ".advisorlint/nexus-identity.schema.json",
        ".advisorlint/theseus-agent.schema.json",
        ".advisorlint/theseus-dispatch.schema.json",
        ".advisorlint/theseus-tools.schema.json",
        ".taplo.toml",
        ".vscode/settings.json",
        "advisorlint.toml",
        "tombi.toml",
    ]
    assert project.check().status == 0


def test_init_never_overwrites(project):
    project.copy("boardroom").write("tombi.toml", "# Mine\n").write("pyproject.toml", "[tool.advisorlint]\n")
    assert "It should have" in project.run("init").out
    after = project.contents()
    assert (after["tombi.toml"], "advisorlint.toml" in after) == (b"# Mine\n", False)
    again = project.run("init").out
    assert (again.count("It should have"), "For a baseline" in again, project.contents()) == (1, True, after)


def test_init_says_when_an_editor_schema_is_out_of_date(project):
    project.copy("boardroom").run("init")
    assert "differs" not in project.run("init").out
    project.write("advisorlint.toml", '[extra-values.nexus-identity]\n"voice.style" = ["FORMAL"]\n')
    assert "advisorlint schema nexus-identity --editor > .advisorlint/" in project.run("init").out


def test_explain_suggests_the_format_that_has_the_word(project):
    assert "chiron-seat" in project.run("explain", "seat").err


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


def test_chiron_lint_has_chirons_shapes_and_only_its_rules(project):
    project.copy("council").edit(SEAT, "Dry, patient", "I know. Dry").edit(SEAT, "  alias: The Keeper of Margins\n", "")
    project.write("skills/chiron/SKILL.md", skill()).write("skills/.old/SKILL.md", skill()).write(
        f"skills/{SKILL}", skill()
    )
    result = project.run("chiron", "lint", "--all", "--format", "json")
    assert (result.status, [(row["id"], row["lint"]) for row in result.json]) == (
        2,
        [("beds", "fail"), ("ingrid-solvang", "warn"), ("night-porter", "pass"), ("tobias-okonkwo", "pass")],
    )
    [finding] = result.json[1]["findings"]
    assert (list(result.json[1]), list(finding)) == (["id", "path", "lint", "findings"], ["rule", "level", "message"])
    assert (finding["rule"], finding["level"]) == ("L7", "warn")
    text = project.run("chiron", "lint", "ingrid-solvang", "--explain")
    lines = text.out.splitlines()
    assert (text.status, lines[0], lines[-1]) == (
        1,
        "WARN  [ingrid-solvang] skills/ingrid-solvang",
        "1 seat(s): 0 pass, 1 warn, 0 fail",
    )
    assert "First-person speech" in lines[2]


def test_chiron_lint_compares_the_seats_that_it_is_given(project):
    project.copy("council").copy("council", "other")
    result = project.run("chiron", "lint", "skills/night-porter", "other/skills/night-porter", "--format", "json")
    assert [[finding["rule"] for finding in row["findings"]] for row in result.json] == [["L3"], ["L3"]]


@pytest.mark.parametrize("arguments", [["lint"], ["lint", "--all"], ["lint", "gone"], ["lint", "--what"], ["registry"]])
def test_chirons_commands_fail_with_2(project, arguments):
    assert project.run("chiron", *arguments).status == 2


def test_a_missing_seats_folder_is_an_error_in_json(project):
    assert list(project.run("chiron", "lint", "--all", "--format", "json").json) == ["error"]


def test_in_the_registry_a_later_folder_shadows(project, monkeypatch):
    project.copy("council").write(f"skills/{SKILL}", skill()).write(f".chiron/seats/{SEAT[7:]}", project.read(SEAT))
    rows = project.run(
        "chiron", "registry", "--json", *(f"--seats-dir={one}" for one in ("skills", "gone", ".chiron/seats"))
    ).json
    assert [row["id"] for row in rows] == ["ingrid-solvang", "night-porter", "tobias-okonkwo"]
    assert rows[0] == {
        "id": "ingrid-solvang",
        "display_name": "Solvang (corpus)",
        "mode": "corpus",
        "domains": ["operations", "maintenance", "planning"],
        "lint": "warn",
        "path": ".chiron/seats/ingrid-solvang",
        "shadows": "skills/ingrid-solvang",
    }
    monkeypatch.setenv("HOME", str(project.root / "home"))
    assert project.run("chiron", "registry", "--json", "--installed").json == rows
    assert project.run("chiron", "registry", "--domain", "MAINTENANCE").out.startswith("operations\n  ingrid-solvang")


def test_chiron_lint_ends_when_the_working_folder_is_spelt_through_a_link(project):
    link = project.copy("council").root.with_name("link")
    link.symlink_to(project.root)
    seat = str(link / "skills/night-porter")
    assert project.spawn("chiron", "lint", seat).out.startswith(f"PASS  [night-porter] {seat}\n")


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


def test_the_registry_shows_each_seats_domains(project):
    assert "[operations, maintenance, planning]\n" in project.copy("council").run("chiron", "registry").out


@pytest.mark.parametrize(
    ("format", "line"),
    [
        ("nexus-identity", "decision_style.evidence_threshold  (number; default 0.6)"),
        ("nexus-identity", "skills.domains[].level  (required; NOVICE, BASIC, PROFICIENT, ADVANCED or EXPERT)"),
        ("chiron-seat", "x-chiron.display_name  (required; text)"),
        ("chiron-seat", "- Refusals (at least 2 entries)"),
        ("campaign-skill", "- Core Capabilities (or Core Skills)"),
        ("claude-agent", "maxTurns  (number)"),
    ],
)
def test_a_format_is_explained_as_its_authors_write_it(project, format, line):
    output = project.run("explain", format).out
    assert line in output.splitlines()
    assert all(f"\n{rule_id} " in output for rule_id in bundled().format(format).rules)


def test_an_editor_schema_has_its_examples_as_authors_write_them(project):
    example = json.loads(project.run("schema", "nexus-identity", "--editor").out)["examples"][0]
    assert "executive_name" in example
    assert "core_values" in example["soul"]


@pytest.mark.parametrize("command", [["graph", "other"], ["convert", f"other/{FINANCE}", "--to", "json"]])
def test_a_note_says_that_the_configuration_of_another_project_is_not_used(project, command):
    project.copy("boardroom", to="other").write("other/advisorlint.toml", 'level = "strict"')
    assert "--config other/advisorlint.toml" in project.run(*command).err
    assert project.run(*command, "--config", "other/advisorlint.toml").err == ""
