"""What CI systems need of a report."""

from xml.etree import ElementTree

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
