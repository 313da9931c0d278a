"""A team's own values for a format's enums."""

import pytest
from workbench import FINANCE, SEAT

CONFIG = "advisorlint.toml"
STYLE = '[extra-values.nexus-identity]\n"voice.style" = ["FORMAL"]\n'


@pytest.fixture
def formal(project):
    return project.copy("boardroom").edit(FINANCE, '"ANALYTICAL"', '"FORMAL"').write(CONFIG, STYLE)


@pytest.mark.parametrize("key", ['"relationships.affinity"', '"relationships[].affinity"', "relationships.affinity"])
def test_a_value_is_accepted_in_its_own_field_only(formal, key):
    formal.write(CONFIG, f'{STYLE}{key} = ["RIVAL"]').edit(FINANCE, '"CHALLENGER"', '"RIVAL"')
    assert formal.check().rules == []
    assert formal.edit(FINANCE, '"RISK_CAUTIOUS"', '"FORMAL"').check().rules == ["schema"]


def test_the_values_reach_every_command(formal):
    assert formal.run("convert", FINANCE, "--to", "json").json["voice"]["style"] == "FORMAL"
    assert "FORMAL" in formal.run("schema", "nexus-identity").json["properties"]["voice"]["properties"]["style"]["enum"]
    assert "PRAGMATIC or FORMAL" in formal.run("explain", "nexus-identity").out
    formal.run("init")
    assert '"FORMAL"' in formal.read(".advisorlint/nexus-identity.schema.json")
    assert 'did you mean "FORMAL"' in formal.edit(FINANCE, "FORMAL", "FORMEL").run("check").out


def test_a_format_that_extends_another_gets_its_values(formal):
    formal.write("formats/house/format.toml", 'version = 1\nextends = "nexus-identity"')
    result = formal.write(CONFIG, f'formats = ["formats"]\n{STYLE}').check(FINANCE)
    assert (result.json["files"][0]["format"], result.rules) == ("house", [])


@pytest.mark.parametrize(
    ("table", "position", "says"),
    [
        ('[extra-values.nexus-identity]\n"voice.stlye" = ["A"]', "2:1", 'did you mean "voice.style"'),
        ('[extra-values.nexus-identity]\ntitle = ["A"]', "2:1", "decision_style.risk_disposition"),
        ('[extra-values.nexus-identity]\n"voice.style" = "A"', "2:17", "a list"),
        ('[extra-values.nexus]\n"voice.style" = ["A"]', "1:15", "nexus-identity"),
        ('[extra-values.chiron-seat]\n"x-chiron.provenance.living" = ["maybe"]', "2:1", "not an enum"),
        ('[extra-values.chiron-seat]\n"x-chiron.mode" = ["Persona"]', "2:20", "locked rule"),
    ],
)
def test_a_field_that_is_no_enum_is_a_configuration_error(formal, table, position, says):
    result = formal.write(CONFIG, table).check()
    assert (result.status, f"{CONFIG}:{position}\n" in result.err, says in result.err) == (3, True, True)


def test_an_extra_licence_does_not_allow_a_living_persona(project):
    project.copy("council").edit(SEAT, "license: none", "license: implied")
    project.write(CONFIG, '[extra-values.chiron-seat]\n"x-chiron.provenance.license" = ["implied"]')
    assert project.check().rules == []
    assert project.edit(SEAT, "mode: corpus", "mode: persona").check().rules == ["chiron/living-persona"]
