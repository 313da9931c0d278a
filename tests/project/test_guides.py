"""The guides to the formats show real output, and their tables and figures agree with the product."""

import re

import pytest
from labelled_sentences import FIRST_PERSON_RULES, score
from workbench import ROOT, SEAT, SKILL, skill

# A code block is a file if the text above it ends with a path in backticks and a colon.
CODE_BLOCK = re.compile(r"(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
FALLBACK_FORMATS = [
    "claude-agent",
    "copilot-agent",
    "codex-agent",
    "gemini-agent",
    "opencode-agent",
    "claude-plugin",
    "claude-marketplace",
    "claude-hooks",
    "campaign-profile",
]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def run_examples(project, name):
    """Write the page's files and run its commands, in order. Return how many commands there were."""
    command_count = 0
    for path, language, text in CODE_BLOCK.findall(page(name)):
        if language == "console":
            command, _, output = text.partition("\n")
            result = project.run(*command.split()[2:])
            assert (result.out or result.err) == output, command
            command_count += 1
        elif path:
            project.write(path, text)
    return command_count


# test_own_formats.py runs the examples of own-formats.md.
@pytest.mark.parametrize("name", ["formats", "reading-files", "own-schemas"])
def test_the_examples_show_real_output(project, name):
    assert run_examples(project, name) > 0


def test_the_chiron_examples_show_real_output(project):
    assert run_examples(project.copy("council"), "chiron") > 0


def test_the_pointer_of_a_second_document_is_as_stated(project):
    run_examples(project, "own-schemas")
    (finding,) = project.check("--schema", "rota.schema.json", "rota").json["findings"]
    assert f"has the pointer `{finding['pointer']}`" in page("own-schemas")


def test_the_table_lists_every_bundled_format_with_the_fallbacks_last():
    table = page("formats").partition("## Bundled formats")[2].partition("\n## ")[0]
    listed = re.findall(r"^\| `([a-z-]+)` \|", table, re.MULTILINE)
    manifests = ROOT.glob("schemas/*/format.toml")
    assert sorted(listed) == sorted({path.parent.name for path in manifests} - {"common"})
    assert listed[-len(FALLBACK_FORMATS) :] == FALLBACK_FORMATS


@pytest.mark.parametrize("name", FALLBACK_FORMATS)
def test_a_fallback_format_can_be_replaced_by_one_that_extends_it(project, name):
    assert f"`{name}`" in page("own-formats")
    project.write("advisorlint.toml", 'formats = ["formats"]')
    project.write(f"formats/{name}/format.toml", f'version = 1\ntitle = "House edition"\nextends = "{name}"\n')
    assert "House edition" in project.run("explain", name).out


def test_the_name_of_another_bundled_format_is_reserved(project):
    project.write("advisorlint.toml", 'formats = ["formats"]').write(SKILL, skill())
    project.write("formats/agent-skill/format.toml", 'version = 1\nfiles = ["SKILL.md"]\n')
    result = project.run("check")
    assert (result.status, "already a format named agent-skill" in result.err) == (3, True)


@pytest.mark.parametrize(
    "dialect",
    [
        "http://json-schema.org/draft-04/schema#",
        "http://json-schema.org/draft-06/schema#",
        "http://json-schema.org/draft-07/schema#",
        "https://json-schema.org/draft/2019-09/schema",
        "https://json-schema.org/draft/2020-12/schema",
    ],
)
def test_every_listed_draft_enforces_format(project, dialect):
    project.write("rota.json", '{"$schema": "' + dialect + '", "properties": {"starts": {"format": "date"}}}')
    project.write("rota.yaml", "starts: soon\n")
    assert project.check("--schema", "rota.json", "rota.yaml").rules == ["schema"]


def test_an_extra_mode_is_outside_l1_and_l4_and_unknown_to_chiron_lint(project):
    project.copy("council").edit(SEAT, "      - The Spare Ferry (Skerry Press, 2009)\n", "")
    project.edit(SEAT, "mode: corpus", "mode: persona")
    assert project.check().rules == ["chiron/living-persona", "chiron/sources"]
    project.edit(SEAT, "mode: persona", "mode: tribute")
    project.write("advisorlint.toml", '[extra-values.chiron-seat]\n"x-chiron.mode" = ["tribute"]\n')
    assert project.check().rules == []
    (seat,) = project.run("chiron", "lint", "ingrid-solvang", "--format", "json").json
    assert [finding["rule"] for finding in seat["findings"]] == ["L2"]


def test_chiron_lint_honours_a_suppression(project):
    project.copy("council").edit(SEAT, "Dry, patient and concrete.", "I never guess.")
    assert project.run("chiron", "lint", "--all").status == 1
    project.edit(SEAT, "I never guess.", "<!-- advisorlint: ignore[L7] -->\nI never guess.")
    assert project.run("chiron", "lint", "--all").status == 0


@pytest.mark.parametrize(
    ("name", "rules"),
    [("first-person-held-out.tsv", FIRST_PERSON_RULES), ("role-play-held-out.tsv", ["chiron/role-play"])],
)
def test_the_precision_and_recall_figures_are_the_measured_ones(project, name, rules):
    sentences, precision, recall = score(project, name, rules)
    assert f"| [{sentences}](../tests/rules/data/{name}) | {precision:.1%} | {recall:.1%} |" in page("chiron")


def test_the_strict_level_fails_a_seat_without_evals_unless_l11_is_ignored(project):
    assert "--ignore L11" in page("adopting")
    for evals in project.copy("council").root.glob("skills/*/evals.md"):
        evals.unlink()
    assert project.check("--level", "strict").rules.count("chiron/evals") == 3
    assert "chiron/evals" not in project.check("--level", "strict", "--ignore", "L11").rules
