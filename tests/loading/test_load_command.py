"""`advisorlint load`."""

import json
from dataclasses import asdict

from jsonschema import Draft7Validator
from workbench import FINANCE, ROOT, SEAT, SKILL, VALID, skill

import advisorlint

SCHEMA = json.loads((ROOT / "schemas/load.schema.json").read_text(encoding="utf-8"))


def test_it_prints_what_load_all_returns(with_findings):
    result = with_findings.run("load", ".")
    assert (result.status, result.json["version"], result.err.count("warning[")) == (0, 1, 2)
    for printed, advisor in zip(result.json["advisors"], advisorlint.load_all("."), strict=True):
        expected = json.loads(json.dumps(asdict(advisor)))
        assert [finding["endColumn"] for finding in printed.pop("findings")] == [
            finding.end_column for finding in advisor.findings
        ]
        assert printed == {key: expected[key] for key in expected.keys() - {"findings", "_section_aliases"}}


def test_the_published_schema_describes_every_key(with_findings):
    output = with_findings.run("load", ".", str(VALID)).json
    Draft7Validator.check_schema(SCHEMA)
    Draft7Validator(SCHEMA).validate(output)
    [seat] = (advisor for advisor in output["advisors"] if advisor["path"] == SEAT)
    examples = {"advisor": seat, **{name: seat[f"{name}s"][0] for name in ("section", "link", "finding")}}
    for name, example in examples.items():
        definition = SCHEMA["definitions"][name]
        assert list(example) == list(definition["properties"]) == definition["required"]


def test_with_an_error_the_others_are_still_printed(project):
    result = project.copy("boardroom").edit(FINANCE, '"ALLY"', "3").run("load", "executives")
    assert (result.status, len(result.json["advisors"])) == (2, 3)
    assert result.err.startswith("error[schema]")
    assert result.err.endswith("1 file did not load.\n")


def test_it_takes_the_flags_that_choose_rules(with_findings):
    assert with_findings.run("load", ".", "--level", "strict").status == 2
    assert with_findings.run("load", ".", "--ignore", "L7,unknown-key").err == ""
    assert with_findings.run("load", SEAT, "--as", "agent-skill").json["advisors"][0]["format"] == "agent-skill"


def test_it_needs_a_path_and_says_which_file_it_passed_over(project):
    project.write(SKILL, skill()).write("notes.md", "Notes.")
    assert project.run("load").status == 3
    assert project.run("load", SKILL, "notes.md").err == "notes.md is in no known format, so it was not loaded\n"


def test_text_is_safe_in_a_log_and_whole_as_json(project):
    text = "\x1b[2J ##[error] \u202e \u2028 é 🌱\n::error::x"
    project.write(SKILL, skill(body=f"## Notes\n\n{text}\n"))
    result = project.run("load", SKILL, "--schema-only")
    assert not any(piece in result.out for piece in ("\x1b", "##[", "\u202e", "\n::"))
    assert result.json["advisors"][0]["sections"][0]["text"] == text


def test_worker_processes_give_the_same_output(project):
    for number in range(70):
        project.copy("council", to=f"council-{number}")
    project.edit(f"council-7/{SEAT}", "mode: corpus", "mode: corpos")
    alone, together = (project.spawn("load", ".", "--ignore", "schema", "--jobs", jobs) for jobs in ("1", "2"))
    assert alone == together
    assert (together.status, len(together.json["advisors"])) == (2, 209)
