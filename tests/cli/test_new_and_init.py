"""`advisorlint new` and `advisorlint init`."""

import pytest

from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import bundled
from advisorlint.formats.templates import find_template


@pytest.mark.parametrize("format", [name for name in bundled().names if find_template(bundled().format(name), Files())])
def test_a_new_advisor_lacks_only_its_words(project, format):
    assert project.run("new", format, "Zoë Keeper").status == 0
    result = project.check()
    assert set(result.rules) == {"placeholder"}
    assert format in {file["format"] for file in result.json["files"]}
    for path in project.contents():
        project.write(path, project.read(path).replace("TODO(advisorlint)", "Written"))
    # The template's relationship has to name someone.
    assert project.rules() == (["nexus/unknown-executive"] if format == "nexus-identity" else [])


def test_new_counts_the_placeholders_of_all_the_files(project):
    *_, last_line = project.run("new", "campaign-profile", "fox").out.splitlines()
    assert last_line == "27 placeholders to replace: `advisorlint check profile-packs/fox` lists them."
    assert len(project.findings("profile-packs/fox")) == 27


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


def test_a_name_with_a_letter_that_has_no_plain_form_in_unicode(project):
    project.run("new", "nexus-identity", "Tove Øksnæs")
    assert '"Tove Øksnæs"' in project.read("executives/tove-oksnaes.identity.toml")


@pytest.mark.parametrize("obstacle", [".advisorlint", ".vscode"])
def test_a_second_init_writes_what_a_failed_one_did_not(project, obstacle):
    project.copy("harbour").write(obstacle, "A file where a folder must go.")
    failed = project.run("init")
    assert (failed.status, failed.err.startswith("advisorlint: could not finish: ")) == (3, True)
    (project.root / obstacle).unlink()
    assert project.run("init").status == 0
    expected = {".advisorlint/baseline.json", ".advisorlint/config.schema.json", ".vscode/settings.json"}
    assert expected <= project.contents().keys()
    assert project.check().status == 0
