"""The order of the rules in a manifest changes no finding."""

import json
import random
from functools import partial

import pytest
from workbench import DEBATES, INVALID, SEAT

from advisorlint.api import to_report
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Options, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.run import run
from advisorlint.formats.catalogue import Catalogue, bundled

FERRYMAN = ".claude/skills/ferryman-agent/SKILL.md"
# Each is one mistake that several rules can see.
DAMAGE = [
    ("council", SEAT, "## Heuristics\n\n", "## Heuristics\n\n-\n"),
    ("council", SEAT, "## Priors", "```\n## Priors"),
    ("council", DEBATES, "topic:", "```\ntopic:"),
    ("council", DEBATES, "**Position (tobias-okonkwo):**", "**Position (nobody):** (A Book)\n\n```\n"),
    ("quest", FERRYMAN, "\n# ", "\n~~~\n# "),
    ("quest", FERRYMAN, "\n### ", "\n~~~\n### "),
]


def shuffled(rules, chance):
    return dict(chance.sample(list(rules.items()), len(rules)))


def reversed_rules(rules):
    return dict(reversed(rules.items()))


def report_with(reorder, folder):
    formats = [format.replace(build_rules=partial(reorder, format.rules)) for format in bundled().formats.values()]
    settings = Settings(catalogue=Catalogue(formats, recipe=()), flags=Options(level="strict"))
    return to_report(run([FilePath.absolute(folder)], settings, Files()))


def assert_the_order_does_not_matter(folder):
    as_written = report_with(dict, folder)
    assert as_written.findings
    assert report_with(reversed_rules, folder) == as_written
    for seed in range(3):
        assert report_with(partial(shuffled, chance=random.Random(seed)), folder) == as_written


@pytest.mark.parametrize("fixture", INVALID, ids=lambda path: path.name)
def test_shuffling_the_bundled_rules_changes_nothing_in_a_fixture(project, fixture):
    assert_the_order_does_not_matter(project.copy(fixture).root)


@pytest.mark.parametrize(("fixture", "path", "old", "new"), DAMAGE)
def test_shuffling_them_changes_nothing_where_one_mistake_explains_others(project, fixture, path, old, new):
    assert_the_order_does_not_matter(project.copy(fixture).edit(path, old, new).root)


def define(project, rules, schema=None):
    manifest = "\n".join(["version = 1", 'files = ["*.tip.md"]', *rules])
    project.write("advisorlint.toml", 'formats = ["own"]').write("own/tip/format.toml", manifest)
    return project.write("own/tip/schema.json", json.dumps(schema or {}))


BLANK = 'rules."tip/blank" = { check = "blank-entries", options.sections = ["Steps"] }'
CUES = 'rules."tip/cue" = { check = "entry-cues", options = { section = "Steps", cues = ["when"] } }'


@pytest.mark.parametrize("rules", [(BLANK, CUES), (CUES, BLANK)])
def test_a_blank_entry_is_one_finding_in_either_order(project, rules):
    define(project, rules).write("a.tip.md", "---\nname: a\n---\n## Steps\n\n-\n- Dig.\n")
    findings = project.check().json["findings"]
    assert [(finding["line"], finding["rule"]) for finding in findings] == [(6, "tip/blank"), (7, "tip/cue")]
    assert project.check("--ignore", "tip/blank").rules == ["tip/cue", "tip/cue"]


def test_a_locked_rule_is_reported_although_another_finding_explains_it(project):
    define(project, [BLANK, CUES.replace("{ check", "{ locked = true, check")])
    project.write("a.tip.md", "---\nname: a\n---\n## Steps\n\n- <!-- advisorlint: ignore[tip/blank] -->\n")
    assert project.check().rules == ["tip/cue"]


OUTER = 'rules."tip/outer" = { check = "schema", options.part = "#/definitions/limits" }'
INNER = 'rules."tip/inner" = { check = "schema", options.part = "#/definitions/limits/properties/depth" }'


@pytest.mark.parametrize("rules", [(OUTER, INNER), (INNER, OUTER)])
def test_the_innermost_part_of_a_schema_reports_an_error(project, rules):
    limits = {"properties": {"depth": {"maximum": 3}, "width": {"maximum": 3}}}
    define(project, rules, {"$ref": "#/definitions/limits", "definitions": {"limits": limits}})
    project.write("a.tip.md", "---\ndepth: 4\nwidth: 4\n---\n")
    assert project.check().rules == ["tip/inner", "tip/outer"]
