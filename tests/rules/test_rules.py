"""Every rule is documented, and the examples in its manifest do what they say."""

import re

import pytest

from advisorlint.checks import all_checks
from advisorlint.checks.registry import REGISTERED
from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import bundled
from advisorlint.formats.manifest_errors import MANIFEST_SCHEMA, options_schema, validate_manifest
from advisorlint.output.rule_docs import by_id
from advisorlint.readers.document import Notation, read_document

RULES = [variants[0] for variants in by_id(bundled()).values()]
# Words stand in for the examples that files cannot show. test_inputs.py and test_file_system.py have those.
WITH_FILES = pytest.mark.parametrize("rule", [r for r in RULES if not isinstance(r.bad, str)], ids=lambda rule: rule.id)


def found(project, rule, example):
    for path, text in example.items():
        project.write(path, re.sub(r"(.*) \[× (\d+)\]", lambda line: "\n".join([line[1]] * int(line[2])), text) + "\n")
    rules = project.rules(level="strict")
    assert "syntax" not in rules or rule.id == "syntax"
    return rules


@WITH_FILES
def test_the_bad_example_fires(project, rule):
    assert rule.id in found(project, rule, rule.bad)


@WITH_FILES
def test_the_good_example_does_not(project, rule):
    assert rule.id not in found(project, rule, rule.good)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rule_is_explained(project, rule):
    assert all([rule.summary, rule.why, rule.standard, rule.bad, rule.good])
    assert rule.why in project.run("explain", rule.id).out


@pytest.mark.parametrize("name", [name for name in bundled().formats if name != "common"])
def test_a_bundled_manifest_passes_the_validation_that_a_users_does(name):
    formats = bundled().formats
    document = read_document(Files(), formats[name].folder.child("format.toml"), Notation("toml"))
    assert validate_manifest(document, formats, Files(), formats.__getitem__) is None


def test_every_check_is_used_and_its_options_are_described():
    described = MANIFEST_SCHEMA.files[MANIFEST_SCHEMA.uris[0]].contents["definitions"]["options"]["properties"]
    checks = all_checks()
    assert (
        set(described) == set(checks) == set(REGISTERED) == {rule.check.name for rule in bundled().rules if rule.check}
    )
    for name, check in checks.items():
        code = check.run.__code__
        first_option = 2 if check.stage == "collection" else 1
        assert {key.replace("-", "_") for key in options_schema(name).shape.keys} == set(
            code.co_varnames[first_option : code.co_argcount]
        )
