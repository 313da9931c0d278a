"""`advisorlint convert`."""

import json
import tomllib

import pytest
from workbench import FINANCE, VALID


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
