"""Reports point at the cause of their findings."""

import pytest
from workbench import FINANCE, PRODUCT, SKILL, skill

OPERATIONS = "executives/operations-executive.identity.toml"


def with_style(project, style, paths=(FINANCE, PRODUCT)):
    for path in paths:
        before, _, after = project.read(path).partition('style = "')
        project.write(path, f'{before}style = "{style}"{after.partition(chr(34))[2]}')
    return project


@pytest.mark.parametrize("flags", [[], ["--statistics"]])
@pytest.mark.parametrize(
    ("config", "text"),
    [
        ("advisorlint.toml", ""),
        ("advisorlint.toml", "version = 1\n"),
        ("pyproject.toml", "[tool.advisorlint]\nversion = 1\n"),
    ],
)
def test_the_lines_for_a_repeated_value_can_be_pasted(project, flags, config, text):
    with_style(project.copy("boardroom"), "SEA\\\\DOG")
    with_style(project, "ONE_OFF", [OPERATIONS])
    if text:
        project.write(config, text)
    output = project.run("check", *flags).out
    lines = output.partition(f"{config}:\n\n")[2].partition("\n\n")[0]
    assert "2 findings are about the same value" in output
    assert [finding.path for finding in project.write(config, text + lines).findings(config=config)] == [OPERATIONS]


@pytest.mark.parametrize("style", ["analytical", "ANALYTICL", ""])
def test_a_repeated_typo_is_not_to_be_allowed(project, style):
    assert "extra-values" not in with_style(project.copy("boardroom"), style).run("check").out


def test_a_private_value_is_not_printed(project):
    person = next(path for path in project.copy("almanac").contents() if "/people/" in path)
    before, _, after = project.read(person).partition("relationship: ")
    text = f"{before}relationship: zebedee\n{after.partition(chr(10))[2]}"
    output = project.write(person, text).write(person.replace(".md", "-2.md"), text).run("check").out
    assert output.count("relationship cannot be <hidden>") == 2
    assert "zebedee" not in output


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (skill(description="TODO(advisorlint) say"), " in description"),
        (skill("paths:\n  - a\n  - >\n    b TODO(advisorlint)\n"), " in paths[1]"),
        (skill("metadata:\n  owner: TODO(advisorlint)\n"), " in metadata"),
        (skill("# TODO(advisorlint) choose a model\n"), " in a comment"),
        (skill(body="# Beds\n\n## Steps\n\nTODO(advisorlint) dig\n"), ' in the section "Steps"'),
        (skill(body="TODO(advisorlint) dig\n"), ""),
    ],
)
def test_a_placeholder_is_named_by_its_place(project, text, place):
    [finding] = project.write(SKILL, text).findings()
    assert finding.message == f'"TODO(advisorlint)"{place} marks text that is still to be written'


def test_explain_takes_the_name_of_a_check(project):
    output = project.run("explain", "reference-answered").out
    assert "- `link`: The name of one of the format's `links`. Required.\n" in output
    assert "Rules that use it: nexus/one-way-relationship." in output
    assert "It is internal" in project.run("explain", "mirror").out
    assert 'did you mean "forbidden-phrases"?' in project.run("explain", "forbiden-phrases").err


def test_a_table_that_is_there_is_not_to_be_repeated(project):
    project.write("advisorlint.toml", 'version = 1\n[extra-values.nexus-identity]\n"voice.style" = ["TERSE"]\n')
    assert "merge this with the extra-values in" in with_style(project.copy("boardroom"), "SALTY").run("check").out
