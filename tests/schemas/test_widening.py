"""A schema with further values in the enums at some paths."""

import json

import jsonschema
import pytest
from workbench import SEAT, VALID

from advisorlint.base.source import Source
from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import bundled
from advisorlint.readers.document import Document, Notation
from advisorlint.schema import export
from advisorlint.schema.loading.files import uri_of
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import validate

SIDE = {"$ref": "#/definitions/side"}
SHIP = {
    "properties": {
        "berth": SIDE,
        "flag": SIDE,
        "name": {"type": "string"},
        "boats": {"items": {"properties": {"side": {"anyOf": [SIDE, {"type": "null"}]}}}},
        "tender": {"$ref": "#"},
    },
    "definitions": {"side": {"enum": ["east", "west"]}},
}


@pytest.fixture(params=["http://json-schema.org/draft-07/schema#", "https://json-schema.org/draft/2020-12/schema"])
def ship(request, tmp_path):
    path = tmp_path / "schema.json"
    path.write_text(json.dumps({"$schema": request.param, "$id": "urn:example:ship", **SHIP}), encoding="utf-8")
    return Schema(uri_of(str(path)), read_from=Files())


@pytest.mark.parametrize(
    ("data", "is_valid"),
    [
        ({"berth": "north", "boats": [{"side": "aft"}, {"side": None}, {"side": "east"}]}, True),
        ({"berth": "aft"}, False),
        ({"flag": "north"}, False),
        ({"tender": {"berth": "north"}}, False),
    ],
)
def test_only_the_enum_at_each_path_is_widened(ship, data, is_valid):
    widened = ship.with_extra_values({("berth",): ["north"]}).with_extra_values({("boats", "side"): ["aft"]})
    assert widened.accepts(data) is is_valid
    for exported in (export.for_programs(widened), export.for_editors(widened, Notation("yaml"), False)):
        assert jsonschema.validators.validator_for(exported)(exported).is_valid(data) is is_valid
    assert not ship.accepts(data)


def test_the_shape_has_the_values_once(ship):
    shape = ship.with_extra_values({("berth",): ["north", "east"]}).shape
    assert (shape.child("berth").choices, shape.child("flag").choices) == (["east", "west", "north"], ["east", "west"])


@pytest.mark.parametrize(
    ("path", "values"),
    [(("boats", "side"), ["east", "west"]), (("name",), None), (("boats",), None), (("gone",), None), ((), None)],
)
def test_enum_at(ship, path, values):
    assert ship.enum_at(path) == values


def seat_errors(*edits):
    """Return the part of the schema that each error comes from."""
    format = bundled().format("chiron-seat")
    extra = {("x-chiron", "provenance", "license"): ["pending"], ("x-chiron", "mode"): ["panel"]}
    parts = [rule.options["part"] for rule in format.rules.values() if "part" in rule.options]
    text = (VALID / "council" / SEAT).read_text(encoding="utf-8")
    document = Document(Source(SEAT, text), format.notation(SEAT))
    for edit in edits:
        edit(document.data["x-chiron"])
    diagnostics = validate(document, format.schema.with_extra_values(extra), parts).diagnostics
    return [diagnostic.kind.rpartition("/")[2] for diagnostic in diagnostics]


def pending(seat):
    seat["provenance"].update(license="pending", living=True)


def test_a_bundled_schema_takes_the_extra_value():
    assert seat_errors(pending) == []


def test_an_extra_licence_does_not_allow_a_living_persona():
    assert seat_errors(pending, lambda seat: seat.update(mode="persona")) == ["noLivingPersona"]


def test_an_error_in_a_copied_subschema_still_belongs_to_its_part():
    assert seat_errors(lambda seat: seat["provenance"].pop("sources")) == ["enoughSources"]
