"""Which files the links of a user's format reach when it has no `collection`."""

import json

import pytest

RULES = """
links.escalation = { field = "/escalatesTo/*", to = [{ field = "/id" }] }
rules."helper/escalation" = { check = "reference-resolves", options = { link = "escalation" } }
rules."helper/id" = { check = "unique", options = { field = "/id" } }
"""


def set_up(project, globs, extra=""):
    project.write("advisorlint.toml", 'formats = ["own"]')
    project.write("own/helper/format.toml", f"version = 1\nfiles = {json.dumps(globs)}\n{extra}{RULES}")


def helper(name, *escalates_to):
    return f"---\nid: {name}\nescalates_to: [{', '.join(escalates_to)}]\n---\n"


@pytest.mark.parametrize(
    ("globs", "referrer", "target"),
    [
        (["helpers/**/*.md"], "helpers/soil/beds.md", "helpers/pests/slugs.md"),
        (["helpers/**/*.md"], "helpers/soil/deep/beds.md", "helpers/slugs.md"),
        (["helpers/*/card.md"], "helpers/beds/card.md", "helpers/slugs/card.md"),
        (["*/card.md"], "helpers/beds/card.md", "helpers/slugs/card.md"),
        (["**/*.helper.md"], "soil/beds.helper.md", "pests/deep/slugs.helper.md"),
        (["*.helper.md"], "soil/beds.helper.md", "pests/deep/slugs.helper.md"),
        (["helpers/*.md", "experts/*.md"], "helpers/beds.md", "experts/slugs.md"),
    ],
)
def test_a_link_reaches_every_folder_that_the_globs_span(project, globs, referrer, target):
    set_up(project, globs)
    project.write(referrer, helper("beds", "slugs")).write(target, helper("slugs", "beds"))
    assert (project.check().rules, project.check(referrer).rules) == ([], [])
    assert project.run("graph").out.count("<-->") == 1

    project.edit(referrer, "[slugs]", "[slogs]").run("check", "--fix", "--unsafe-fixes")
    assert project.read(referrer) == helper("beds", "slugs")


def test_two_trees_of_one_format_never_mix(project):
    set_up(project, ["helpers/**/*.md"])
    project.write("east/helpers/soil/beds.md", helper("beds", "slugs"))
    assert project.write("west/helpers/pests/slugs.md", helper("slugs")).check().rules == ["helper/escalation"]


def test_other_rules_and_a_declared_collection_keep_to_their_folder(project):
    project.write("helpers/soil/beds.md", helper("beds", "slugs")).write("helpers/pests/slugs.md", helper("slugs"))
    set_up(project.write("helpers/pests/beds.md", helper("beds")), ["helpers/**/*.md"])
    assert project.check().rules == []
    set_up(project, ["helpers/**/*.md"], 'collection.members = "*.md"')
    assert project.check().rules == ["helper/escalation"]


def test_a_name_that_two_folders_have_means_the_one_beside_the_referrer(project):
    rule = (
        'rules."helper/which" = { check = "reference-unambiguous", options = { link = "escalation", show = ["/id"] } }'
    )
    set_up(project, ["helpers/**/*.md"], rule)
    project.write("helpers/soil/lead.md", helper("lead")).write("helpers/pests/lead.md", helper("lead"))
    assert project.write("helpers/soil/beds.md", helper("beds", "lead")).check().rules == []
    assert project.write("helpers/trees/pears.md", helper("pears", "lead")).check().rules == ["helper/which"]


@pytest.mark.parametrize("glob", ["helpers/**", "helpers/**/*"])
def test_a_glob_for_every_name_does_not_take_a_folder_for_a_file(project, glob):
    link = 'links.asks = { field = "/asks", to = [{ field = "/name" }] }'
    rule = 'rules."helper/unknown" = { check = "reference-resolves", options = { link = "asks" } }'
    project.write("own/helper/format.toml", f'version = 1\nsyntax = "yaml"\nfiles = ["{glob}"]\n{link}\n{rule}')
    project.write("own/helper/schema.json", "{}").write("advisorlint.toml", 'formats = ["own"]')
    project.write("helpers/ash", "name: Ash\nasks: Elm\n").write("helpers/garden/fern", "name: Fern\nasks: Ash\n")
    for named in (".", "helpers/ash"):
        assert project.check(named).rules == ["helper/unknown"]
    assert project.check("helpers/garden").rules == []
