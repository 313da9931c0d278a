"""Code generators reject no valid data, and miss only the constraints that schemas/README.md says that they miss."""

import re

import pytest
from jsonschema import Draft7Validator
from samples import all_cases, conformance_cases
from toolbox import DIST, FORMATS, INDEX, INTEROP, PYTHON_TOOLS, exchange, read_json

RUNNERS = INTEROP / "runners"
PYDANTIC_FLAGS = (
    "--input-file-type",
    "jsonschema",
    "--output-model-type",
    "pydantic_v2.BaseModel",
    "--strict-nullable",
    "--use-missing-sentinel",
)
BOUNDS = {"minLength", "maxLength", "minItems", "maxItems", "minProperties", "minimum", "exclusiveMinimum", "maximum"}
NO_GENERATOR_HAS = {"not", "then", "else", "uniqueItems"}

every_format = pytest.mark.parametrize("format_id", FORMATS)


def schema_path(format_id, variant):
    paths = INDEX[format_id]["schemas"]
    return DIST / paths.get(variant, paths["dist"])


def run_on_all_cases(*command, variant, cwd):
    """Return, by format, each case with whether the tool accepts it."""
    requests = [
        {"schema": str(schema_path(name, variant)), "values": [case.data for case in all_cases(name)]}
        for name in FORMATS
    ]
    verdicts = dict(zip(FORMATS, exchange(*command, request=requests, cwd=cwd), strict=True))
    return {name: list(zip(all_cases(name), verdicts[name], strict=True)) for name in FORMATS}


def mistakes(format_id, verdicts, ignored_keywords):
    """Describe the valid cases that were rejected, and the invalid ones that break more than the ignored keywords."""
    validator = Draft7Validator(read_json(schema_path(format_id, "typed")))

    def is_excused(error):
        if error.context:
            branches = {cause.relative_schema_path[0] for cause in error.context}
            return bool(branches - {cause.relative_schema_path[0] for cause in error.context if not is_excused(cause)})
        return not ignored_keywords.isdisjoint(error.absolute_schema_path)

    descriptions = []
    for case, is_accepted in verdicts[format_id]:
        if case.valid and not is_accepted:
            descriptions.append(f"rejects {case.description}")
        elif is_accepted and not case.valid and not all(map(is_excused, validator.iter_errors(case.data))):
            descriptions.append(f"accepts {case.description}")
    return descriptions


@pytest.fixture(scope="module")
def zod_verdicts():
    return run_on_all_cases("node", RUNNERS / "zod.js", variant="zod", cwd=INTEROP)


@pytest.fixture(scope="module")
def pydantic_verdicts(tmp_path_factory):
    command = (PYTHON_TOOLS / "python", RUNNERS / "pydantic_models.py", *PYDANTIC_FLAGS)
    return run_on_all_cases(*command, variant="typed", cwd=tmp_path_factory.mktemp("pydantic"))


@pytest.fixture(scope="module")
def types_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("typescript")


@pytest.fixture(scope="module")
def typescript_verdicts(types_folder):
    return run_on_all_cases("node", RUNNERS / "typescript.js", variant="typed", cwd=types_folder)


@every_format
def test_zod(zod_verdicts, format_id):
    assert mistakes(format_id, zod_verdicts, set()) == []


@every_format
def test_pydantic(pydantic_verdicts, format_id):
    assert mistakes(format_id, pydantic_verdicts, NO_GENERATOR_HAS) == []


@every_format
def test_typescript(typescript_verdicts, format_id):
    assert mistakes(format_id, typescript_verdicts, {*NO_GENERATOR_HAS, "pattern", *BOUNDS}) == []


@every_format
def test_the_typed_schema_accepts_the_same_data(format_id):
    validator = Draft7Validator(read_json(schema_path(format_id, "typed")))
    cases = conformance_cases(format_id)
    assert [case.description for case in cases if validator.is_valid(case.data) != case.valid] == []


def objects_and_enums(schema):
    """Yield the subschemas that should get a type of their own."""
    if schema.get("type") == "object" or "enum" in schema:
        yield schema
    items = [schema["items"]] if "items" in schema else []
    named = [*schema.get("properties", {}).values(), *schema.get("definitions", {}).values()]
    for subschema in [*named, *items, *schema.get("anyOf", [])]:
        yield from objects_and_enums(subschema)


@every_format
@pytest.mark.usefixtures("typescript_verdicts")
def test_typescript_names_and_documents_every_object_and_enum(types_folder, format_id):
    types = (types_folder / f"{format_id}.d.ts").read_text(encoding="utf-8")
    documented = {name.lower() for name in re.findall(r"\*/\nexport (?:interface|type) (\w+)", types)}
    _root, *nested = objects_and_enums(read_json(schema_path(format_id, "dist")))
    assert {re.sub(r"\W", "", schema["title"]).lower() for schema in nested} <= documented


@pytest.mark.usefixtures("typescript_verdicts")
def test_typescript_types_a_seats_provenance(types_folder):
    assert "provenance: ChironProvenance;" in (types_folder / "chiron-seat.d.ts").read_text(encoding="utf-8")
