"""What CI systems need of a report."""

import re
from xml.etree import ElementTree

import pytest
from workbench import SKILL, skill


def sarif_results(project):
    return project.run("check", "--format", "sarif").json["runs"][0]["results"]


def test_a_github_annotation_has_its_position_in_the_text(project):
    output = project.write(SKILL, skill("licence: MIT\n")).run("check", "--format", "github").out
    assert f"::{SKILL}:4:1: licence" in output


def test_junit_names_differ_for_findings_at_one_position(project):
    output = project.write(SKILL, "---\nmodel: a\n---\n").run("check", "--format", "junit").out
    names = [case.get("name") for case in ElementTree.fromstring(output).iter("testcase")]
    assert names == ["schema at 1:1", "schema at 1:1 (2)"]


def test_braces_in_a_sarif_message_are_escaped(project):
    [result] = sarif_results(project.write(SKILL, skill('effort: "{0}"\n')))
    assert '"{{0}}"' in result["message"]["text"]


def test_sarif_fingerprints_are_distinct_and_survive_moved_lines(project):
    body = "TODO(advisorlint)\n\nTODO(advisorlint)\n"
    before = sarif_results(project.write(SKILL, skill(body=body)).write(f"more/{SKILL}", skill(body=body)))
    after = sarif_results(project.write(SKILL, skill("model: a\n", body=f"# Beds\n\n{body}")))
    fingerprints = [result["partialFingerprints"]["advisorlint/v1"] for result in before]
    assert len(set(fingerprints)) == 4
    assert [result["partialFingerprints"]["advisorlint/v1"] for result in after] == fingerprints


def test_statistics_count_each_rule_with_the_largest_first(project):
    project.write(SKILL, skill("licence: MIT\neffort: 3\n", body="TODO(advisorlint)\n" * 2))
    result = project.run("check", "--statistics")
    assert result.status == 2
    assert result.out.splitlines()[:3] == [
        "    2  warning  placeholder",
        "    1  error    schema",
        "    1  warning  unknown-key, 1 fixable",
    ]
    assert project.check("--statistics").json[0] == {"rule": "placeholder", "count": 2, "fixable": 0}


def test_hidden_text_is_visible_in_an_excerpt(project):
    assert "Water.\\U000e0073" in project.write(SKILL, skill(body="Water.\U000e0073\n")).run("check").out


@pytest.mark.parametrize("start", ["repo/deep", "repo", "."])
def test_sarif_and_github_paths_start_at_the_top_of_the_repository(project, monkeypatch, start):
    project.write("repo/.git/HEAD", "").write(f"repo/deep/{SKILL}", skill("licence: MIT\n"))
    monkeypatch.chdir("repo")
    expected = sarif_results(project)
    assert expected[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == f"deep/{SKILL}"
    monkeypatch.chdir(project.root / start)
    assert sarif_results(project) == expected
    assert project.run("check", "--format", "github").out.startswith(f"::warning file=deep/{SKILL},")


@pytest.mark.parametrize(
    "arguments",
    [
        *(["check", "--format", name] for name in ("text", "concise", "json", "sarif", "github", "junit")),
        ["check", "--diff", "--unsafe-fixes"],
        ["check", "--fix", "--", "::error::a/notes.txt", "."],
        ["convert", "--to", "json", "plain/beds/SKILL.md"],
        ["chiron", "lint", "--seats-dir", "::error::a", "--all"],
        ["chiron", "lint", "--seats-dir", "::error::a", "--all", "--format", "json"],
    ],
)
def test_no_text_of_a_file_is_a_command_in_a_ci_log(project, arguments):
    extra = 'licence: MIT\neffort: "##[error]a ##vso[task.complete]"\n'
    body = "::error::b\n\n##[TODO(advisorlint)] ##[error]c\n"
    project.write(f"::error::a/{SKILL}", skill("effort: '##[error]'\nlicence: MIT\n", body=body))
    project.write(f" ::stop-commands::##[group]/{SKILL}", skill(extra)).write("::error::a/notes.txt", "")
    project.write(f"plain/{SKILL}", skill(description='"##[error]d"'))
    result = project.run(*arguments)
    lines = (result.out + result.err).splitlines()
    assert any("\\u005b" in line or "\\u003a" in line for line in lines)
    assert [line for line in lines if re.search(r"##\w*\[", line)] == []
    commands = [line for line in lines if line.lstrip().startswith("::")]
    assert [line for line in commands if "title=advisorlint" not in line] == []


def test_escaped_json_still_has_the_text_of_the_file(project):
    [finding] = project.write(SKILL, skill('effort: "##[error]"\n')).check().json["findings"]
    assert '"##[error]"' in finding["message"]
