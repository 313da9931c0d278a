"""Bundled schemas are applied by jsonschema-rs. jsonschema is the reference, and stays off their import path."""

import datetime
import json
import subprocess
import sys
import tomllib
from copy import deepcopy
from functools import cache

import pytest
import tomli_w
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from workbench import FINANCE, ROOT, SEAT

from advisorlint.base.pointers import children
from advisorlint.base.source import Source
from advisorlint.formats.catalogue import bundled
from advisorlint.readers.document import Document, Notation
from advisorlint.schema.loading.files import uri_of
from advisorlint.schema.schema import Schema
from advisorlint.schema.validate import validate

ODD_VALUES = [None, True, 0, 1.0, 1.5, -3, 50, 10**30, float("nan"), "", " ", "yes", "persona", "A b\n", "é" * 70, "("]
ODD_VALUES += [[], {}, [1], ["a", "a"], [{}], {"7": 1}, {"": 1}, datetime.date(2026, 4, 1)]
ODD_KEYS = ["7", "007", "", "x-a", "A b"]


def slots(value):
    """Yield each map or list in the value, with each of its keys or indices."""
    for key, child in children(value):
        yield value, key
        yield from slots(child)


@st.composite
def damaged(draw, samples):
    holder = [json.loads(json.dumps(draw(st.sampled_from(samples))))]
    for _ in range(draw(st.integers(1, 5))):
        container, key = draw(st.sampled_from(list(slots(holder))))
        action = draw(st.sampled_from(["replace", "replace", "remove", "rename"]))
        if action == "replace" or container is holder:
            container[key] = deepcopy(draw(st.sampled_from(ODD_VALUES)))
        elif action == "rename" and isinstance(container, dict):
            container[draw(st.sampled_from([key[1:], f"{key}s", *ODD_KEYS]))] = container.pop(key)
        else:
            del container[key]
    return holder[0]


def document_of(data):
    try:
        return Document(Source("", json.dumps(data, indent=1, allow_nan=False)), Notation("json"))
    except (TypeError, ValueError):  # Only TOML has dates and nan.
        try:
            return Document(Source("", tomli_w.dumps(data)), Notation("toml"))
        except (TypeError, AttributeError):  # But it has no null, and its top level is a table.
            reject()


@cache
def with_jsonschema(schema):
    reference = Schema(*schema.uris)
    reference._is_bundled = False
    return reference


@pytest.mark.parametrize("name", bundled().names)
@given(st.data())
@settings(max_examples=150)
def test_the_findings_are_the_same_in_each_format(name, data):
    format = bundled().format(name)
    groups = json.loads((ROOT / f"conformance/{name}.json").read_text(encoding="utf-8"))
    document = document_of(data.draw(damaged([case["data"] for group in groups for case in group["tests"]])))
    parts = [rule.options["part"] for rule in format.rules.values() if "part" in rule.options]
    assert validate(document, format.schema, parts) == validate(document, with_jsonschema(format.schema), parts)


MANIFEST_SCHEMA = Schema(uri_of(str(ROOT / "schemas/manifest.schema.json")))
MANIFESTS = [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(ROOT.glob("schemas/*/format.toml"))]


@given(damaged(MANIFESTS))
def test_the_findings_are_the_same_in_a_manifest(data):
    document = document_of(data)
    assert validate(document, MANIFEST_SCHEMA) == validate(document, with_jsonschema(MANIFEST_SCHEMA))


def test_a_run_on_bundled_formats_does_not_import_jsonschema(project):
    project.copy("boardroom").copy("council").edit(SEAT, "mode: corpus", "mode: persona\n  aliass: Tern")
    project.write(FINANCE, 'last_updated = 2026-04-01T10:00:00Z\ntitle = 4\n[voice]\nstyle = "LOUD"\nverbosty = 0.5')
    command = [sys.executable, "-X", "importtime", "-m", "advisorlint", "check", "--format", "json"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    rules = {finding["rule"] for finding in json.loads(result.stdout)["findings"]}
    assert {"schema", "unknown-key", "chiron/living-persona"} <= rules
    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert modules & {"jsonschema", "referencing", "jsonschema_rs"} == {"jsonschema_rs"}
