"""The Python API."""

import pytest
from workbench import SKILL, skill

import advisorlint


def test_the_api_checks_text_without_writing_it(project):
    report = advisorlint.check_text(skill("licence: MIT\n"), SKILL)
    assert report.files == (advisorlint.FileResult(path=SKILL, format="agent-skill", status="warn"),)
    assert (report.count("warning"), report.findings[0].fixable, project.contents()) == (1, True, {})


def test_the_api_reads_a_configuration_only_when_told_to(project):
    project.write(SKILL, skill("licence: MIT\n")).write("advisorlint.toml", 'ignore = ["unknown-key"]')
    assert (project.rules(), project.rules(config="advisorlint.toml")) == (["unknown-key"], [])


@pytest.mark.parametrize("options", [{"level": "harsh"}, {"format": "gone"}, {"select": ["gone"]}, {"config": "gone"}])
def test_the_api_raises_one_kind_of_error(project, options):
    with pytest.raises(advisorlint.CheckError, match=r"harsh|gone"):
        advisorlint.check_text(skill(), SKILL, **options)


@pytest.mark.parametrize("extra", ["effort: 3.5\nlicence: MIT\n", "licence: MIT\neffort: 3.5\n"])
def test_a_file_with_an_error_fails_wherever_its_warning_is(project, extra):
    report = advisorlint.check_text(skill(extra), SKILL)
    assert (report.count("error"), report.count("warning"), report.files[0].status) == (1, 1, "fail")
