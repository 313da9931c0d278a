"""Every rule is documented, and the examples in its manifest do what they say."""

import re

import pytest

from advisorlint.formats.catalogue import bundled
from advisorlint.output.rule_docs import by_id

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
