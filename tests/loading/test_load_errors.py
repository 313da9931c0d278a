"""What does not load, and what the error says."""

import pickle
from pathlib import Path

import pytest
from workbench import FINANCE, PRODUCT, SEAT, SKILL, skill

import advisorlint
from advisorlint import LoadError, load, load_all

CONFIG = "advisorlint.toml"


def failure(function, *arguments, **keywords):
    with pytest.raises(LoadError) as raised:
        function(*arguments, **keywords)
    return raised.value


def errors(error):
    return [finding.rule for finding in error.findings if finding.severity == "error"]


def test_the_error_has_the_findings_of_a_check_and_the_advisors_that_loaded(project):
    project.copy("boardroom").edit(FINANCE, '"ALLY"', '"ALLIED"').edit(PRODUCT, "verbosity", "verbosty")
    error = failure(load_all, ".")
    assert isinstance(error, advisorlint.CheckError)
    assert list(error.findings) == project.findings()
    assert [len(advisor.findings) for advisor in error.advisors] == [0, 1, 0]
    assert str(error).splitlines() == [
        "1 file did not load",
        f"{FINANCE}:{error.findings[0].line}:12: {error.findings[0].message}",
    ]
    copied = pickle.loads(pickle.dumps(error))
    assert (copied.message, copied.findings, copied.advisors) == (error.message, error.findings, error.advisors)


def test_printing_the_error_keeps_a_files_text_as_text(project):
    project.write("##[error]\x1b[2J/SKILL.md", "---\nname: beds\n---\n")
    assert "##\\u005berror]\\u001b[2J/SKILL.md:1:1" in str(failure(load_all, "."))


def test_an_error_in_a_companion_or_across_files_stops_the_advisor(project):
    project.copy("council").copy("boardroom").edit(FINANCE, "Odile Marchbank", "Ravi Thistlewood")
    project.write("skills/ingrid-solvang/evals.md", b"\xff\xfe\xfd")
    assert errors(failure(load, SEAT)) == ["encoding"]
    assert errors(failure(load, PRODUCT)) == ["nexus/duplicate-name"]


def test_load_minds_only_its_own_advisor(project):
    project.write(SKILL, skill()).write("beds/skills/paths/SKILL.md", "---\nname: paths\n---\n")
    assert load("beds").path == SKILL


def test_an_ignored_error_of_another_rule_does_not_stop_it(project):
    project.copy("council").edit(SEAT, "## Refusals", "## Limits")
    [rule] = errors(failure(load, SEAT))
    assert load(SEAT, ignore=[rule]).findings == ()
    assert load(SEAT, schema_only=True).findings == ()


def test_the_level_decides_what_is_an_error(project):
    project.copy("council").edit(SEAT, "Dry, patient", "I know. Dry")
    assert load(SEAT).findings
    assert errors(failure(load, SEAT, level="strict")) == ["chiron/first-person"]


def hide_with_ignore(project, rule):
    project.write(CONFIG, f'ignore = ["{rule}"]')


def hide_with_select(project, rule):
    project.write(CONFIG, 'select = ["placeholder"]')


def hide_with_severity(project, rule):
    project.write(CONFIG, f'[severity]\n"{rule}" = "info"')


def hide_with_comment(project, rule):
    project.write(CONFIG, "").edit(SEAT, "---\n", f"---\n# advisorlint: ignore-file[{rule}]\n")


def hide_with_baseline(project, rule):
    project.run("check", "--write-baseline", "accepted.json")
    project.write(CONFIG, 'baseline = "accepted.json"')


@pytest.mark.parametrize(
    "hide", [hide_with_ignore, hide_with_select, hide_with_severity, hide_with_comment, hide_with_baseline]
)
@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("domains: [operations, maintenance, planning]", "domains: 7", "schema"),
        ("      - The Spare Ferry (Skerry Press, 2009)\n", "", "chiron/sources"),
        ("alias: The", "alias: The:", "syntax"),
    ],
)
def test_no_setting_lets_invalid_data_load(project, hide, old, new, rule):
    hide(project.copy("council").edit(SEAT, old, new), rule)
    assert errors(failure(load, SEAT, config=CONFIG)) == [rule]
    error = failure(load_all, ".", config=CONFIG)
    assert [finding.severity for finding in error.findings if finding.rule == rule] == ["error"]
    assert SEAT not in [advisor.path for advisor in error.advisors]
    assert project.run("load", ".").status == 2


@pytest.mark.parametrize(
    "keywords", [{"ignore": "chiron"}, {"select": "syntax"}, {"schema_only": True}, {"format": "agent-skill"}]
)
def test_nothing_loads_a_living_persona(project, keywords):
    project.copy("council").edit(SEAT, "mode: corpus", "mode: persona")
    assert errors(failure(load, SEAT, **keywords)) == ["chiron/living-persona"]
    assert SEAT not in [advisor.path for advisor in failure(load_all, ".", **keywords).advisors]


def test_nor_through_a_link_in_another_format(project):
    project.copy("council").edit(SEAT, "mode: corpus", "mode: persona")
    Path(".claude/agents").mkdir(parents=True)
    Path(".claude/agents/ingrid-solvang.md").symlink_to(f"../../{SEAT}")
    assert failure(load_all, ".claude").advisors == ()
    assert len(failure(load_all, ".").advisors) == 2


def test_a_mirror_copy_does_not_load_when_its_error_is_reported_on_the_original(project):
    project.copy("quest")
    original, mirror = (
        path.as_posix() for path in sorted(Path().rglob("SKILL.md"), key=lambda path: path.parent.name)[:2]
    )
    for path in (original, mirror):
        project.edit(path, "## Foundation", "## Origins")
    error = failure(load_all, ".")
    assert errors(error) == ["campaign/sections"]
    assert {original, mirror}.isdisjoint(advisor.path for advisor in error.advisors)


def test_a_number_that_json_lacks_is_an_error_at_its_place(project):
    project.write(SKILL, skill("metadata:\n  depth: .inf\n"))
    [finding] = [finding for finding in failure(load, SKILL).findings if finding.severity == "error"]
    assert (finding.line, finding.pointer, finding.help) == (5, "/metadata/depth", "put it in quotes")


def test_so_is_an_integer_that_is_too_long_to_write(project):
    project.copy("boardroom").edit(PRODUCT, "[soul]", f"[metadata]\nseed = 0x{'f' * 6000}\n[soul]")
    assert [finding.pointer for finding in failure(load_all, ".").findings] == ["/metadata/seed"]


def test_a_part_of_the_schema_that_is_waived_stops_nothing(project):
    project.write(".codex/config.toml", '[agents.pruner]\nconfig_file = "agents/pruner.toml"\ndescription = "Prunes."')
    project.write(".codex/agents/pruner.toml", 'model = "small"')
    assert load(".codex/agents/pruner.toml").data == {"model": "small"}


def test_a_warning_about_a_key_stays_one_beside_a_schema_error(project):
    project.copy("boardroom").edit(FINANCE, '"ALLY"', '"PAL"').edit(FINANCE, "verbosity", "verbosty")
    project.edit(FINANCE, "core_values", "coreValues")
    error = failure(load_all, ".")
    assert (errors(error), list(error.findings)) == (["schema"], project.findings())
    assert [finding.rule for finding in failure(load, FINANCE, select="schema").findings] == ["schema"]


def test_nor_does_it_stop_a_file_whose_schema_error_is_waived(project):
    project.write(".codex/config.toml", '[agents.pruner]\nconfig_file = "agents/pruner.toml"\ndescription = "Prunes."')
    project.write(".codex/agents/pruner.toml", 'modle = "small"')
    [finding] = load(".codex/agents/pruner.toml").findings
    assert (finding.rule, finding.severity) == ("unknown-key", "warning")


def test_a_teams_extra_value_loads(project):
    project.copy("boardroom").edit(FINANCE, '"ALLY"', '"MENTOR"')
    project.write(CONFIG, '[extra-values.nexus-identity]\n"relationships.affinity" = ["MENTOR"]')
    assert errors(failure(load, FINANCE)) == ["schema"]
    assert load(FINANCE, config=CONFIG).links[1].label == "MENTOR"


def test_a_misplaced_file_is_no_advisor(project):
    project.copy("boardroom").write("executives/chair.toml", project.read(FINANCE))
    assert len(load_all(".")) == 4
    assert "will not be loaded from here" in str(failure(load, "executives/chair.toml"))


def test_a_hidden_error_of_a_linked_private_file_shows_no_value(project):
    person = "knowledge/entities/people/mateo-brisendine.md"
    project.copy("almanac").edit(person, "name: ", "name: Born 1991 in Portland # ")
    findings = failure(load, person, format="agent-skill", ignore="schema").findings
    assert "schema" in [finding.rule for finding in findings]
    assert "Portland" not in repr(findings)


@pytest.mark.parametrize("function", [load, load_all])
@pytest.mark.parametrize("path", ["gone", "notes.md", "."])
def test_a_path_with_no_advisor_is_a_check_error(project, function, path):
    project.write("notes.md", "Notes.")
    with pytest.raises(advisorlint.CheckError) as raised:
        function(path)
    assert not isinstance(raised.value, LoadError)


def test_finding_nothing_names_the_configuration_that_was_not_read(project):
    project.write(CONFIG, 'formats = ["formats"]').write("juries/al.yaml", "name: al")
    with pytest.raises(advisorlint.CheckError, match=f"{CONFIG} was not read"):
        load_all("juries")
