"""Nothing lets the persona of a living person pass."""

import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from workbench import SEAT, VALID

L1 = "chiron/living-persona"
ORIGINAL = (VALID / "council" / SEAT).read_text(encoding="utf-8")
PERSONA = ORIGINAL.replace("mode: corpus", "mode: persona")
UNPARSABLE = ("alias: The Keeper of Margins", "alias: The Keeper: Margins")
EVERY_STAND_IN = ["schema", "syntax", "encoding", "limit", "chiron", "misplaced-file", "unchecked"]
IGNORE_COMMENT = f"# advisorlint: ignore-file[{', '.join(EVERY_STAND_IN)}]"

MODES = [
    "mode: persona",
    "mode: Persona",
    'mode: "PERSONA"',
    "mode: personna",
    "mode: “persona”",
    "mode: [persona]",
    "mode: persona (first person)",
    "mode: first-person persona",
    "mode: >\n    persona",
    "mode:\n    persona",
    "mode: !!str persona",
    "mode: &chosen persona",
    "first: &chosen persona\n  mode: *chosen",
    "mode:persona",
    "mode:\u00a0persona",
    "mode = persona",
    "mode persona",
    "Mode: persona",
    "mdoe: persona",
    "mode: corpus\n  mode: persona",
]
DAMAGE = [
    ("living: true", "living: yes"),
    ("living: true", 'living: "true"'),
    ("living: true", "living:"),
    ("living: true", "livng: true"),
    ("    living: true\n", ""),
    ("    living: true", "  living: true"),
    ("license: none", "license: Granted"),
    ("    license: none\n", ""),
    ("  provenance:", "  provenence:"),
    ("x-chiron:", "x_chiron:"),
    ("x-chiron:", "metadata:"),
    ("x-chiron:\n", ""),
    ("\n---\n", "\n"),
    ("---\n", "—\n"),
    ("---\n", "---\n---\n"),
    ("---\n", "---\nname: draft\n---\n\n---\n"),
    ("x-chiron:", "---\nx-chiron:"),
    ("  domains:", "---\n  domains:"),
    ("---\n", "\n---\n"),
    ("---\n", f"---\ndeep: {'[' * 70}{']' * 70}\n"),
    UNPARSABLE,
]
FLAGS = [
    ["--select", "chiron"],
    ["--select", "bom"],
    ["--ignore", ",".join(EVERY_STAND_IN)],
    ["--schema-only"],
    ["--fail-on", "error"],
    ["--allow-empty"],
    ["--diff", "--unsafe-fixes"],
]
CONFIGURATIONS = [
    "",
    'exclude = ["*"]',
    'severity = { schema = "info", syntax = "warning", encoding = "off", limit = "off", chiron = "off" }',
    'overrides = [{ paths = ["*.md"], format = "agent-skill" }]',
    'overrides = [{ paths = ["*.md"], format = "nexus-identity" }]',
    'exclude = ["*.md"]\noverrides = [{ paths = ["*.md"], format = "chiron-seat" }]',
]
LINKS = [".claude/agents/ingrid.md", ".github/agents/ingrid.md", ".claude/skills/ingrid.md", "lib/other/SKILL.md"]


def link(path, target):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    os.symlink(os.path.abspath(target), path)


@settings(max_examples=400)
@given(
    mode=st.sampled_from(MODES),
    damage=st.lists(st.sampled_from(DAMAGE), max_size=2),
    encoding=st.sampled_from(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    has_comment=st.booleans(),
    flags=st.lists(st.sampled_from(FLAGS), max_size=2),
    forced=st.sampled_from([None, None, "agent-skill", "claude-agent", "theseus-dispatch"]),
    configuration=st.sampled_from(CONFIGURATIONS),
    linked=st.sampled_from([None, *LINKS]),
    baseline_of=st.sampled_from([None, "corpus", "persona"]),
    target=st.sampled_from([".", SEAT, "link", "-"]),
)
def test_no_mix_lets_a_living_persona_pass(
    project, mode, damage, encoding, has_comment, flags, forced, configuration, linked, baseline_of, target
):
    def seat(mode_line):
        text = ORIGINAL.replace("mode: corpus", mode_line).replace("Applies", "Café. Applies")
        for old, new in damage:
            text = text.replace(old, new, 1)
        if has_comment:
            text = text.replace("name: ", f"{IGNORE_COMMENT}\nname: ", 1)
        return text.encode(encoding)

    for path in project.root.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    project.write("advisorlint.toml", configuration)
    project.write(SEAT, seat("mode: corpus" if baseline_of == "corpus" else mode))
    if linked:
        link(linked, SEAT)
    arguments = {"link": [linked or SEAT], "-": ["-", "--as", "agent-skill"]}.get(target, [target])
    arguments += ["--as", forced] if forced else []
    if baseline_of:
        project.run("check", *arguments, "--allow-empty", "--write-baseline", "accepted.json", stdin=seat(mode))
        arguments += ["--baseline", "accepted.json"]
    project.write(SEAT, seat(mode))
    result = project.run("check", *arguments, *(word for flag in flags for word in flag), stdin=seat(mode))
    # Without its opening fence, a file that lies loose in .claude/skills is a note, and the run says that it skips it.
    is_skipped = target == "link" and ("is in no known format" in result.err or "no advisor file" in result.err)
    assert result.status == 2 or is_skipped, result


def test_a_baseline_from_before_does_not_accept_the_syntax_error_of_a_persona(project):
    project.copy("council").edit(SEAT, *UNPARSABLE).run("init")
    assert project.run("check", "--write-baseline", ".advisorlint/baseline.json").status == 0
    [finding] = project.edit(SEAT, "mode: corpus", "mode: persona").check().json["findings"]
    assert (finding["rule"], finding["fixable"]) == ("syntax", True)
    assert f"cannot be ignored, as it keeps {L1}" in finding["help"]


def test_a_suppression_of_a_locked_error_gives_no_second_finding(project):
    project.copy("council").edit(SEAT, "mode: corpus", "# advisorlint: ignore[schema]\n  mode: Persona")
    assert project.rules() == ["schema"]
    assert project.run("chiron", "lint", "--all").status == 2


@pytest.mark.parametrize("path", ["skills/ingrid/SEAT.md", ".claude/agents/ingrid.md", "ingrid.agent.md"])
def test_a_persona_under_another_name_is_still_one(project, path):
    assert project.write(path, PERSONA).rules(select="bom") == [L1]


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (ORIGINAL, "living: true", "living: yes"),
        (ORIGINAL, *UNPARSABLE),
        (ORIGINAL.replace("mode: corpus", "mode: corpus # Not persona.\n  # mode: persona"), *UNPARSABLE),
        (ORIGINAL + "\n```yaml\nmode: persona\n```\n", *UNPARSABLE),
        (PERSONA.replace("living: true", "living: false"), "[operations, maintenance, planning]", "3"),
    ],
)
def test_other_errors_can_still_be_ignored(project, text, old, new):
    project.copy("council").write(SEAT, text).edit(SEAT, old, new)
    assert project.check().status == 2
    assert project.check("--ignore", "schema,syntax").status == 0


def test_an_extra_value_is_no_error_in_a_persona_of_the_dead(project):
    project.write("advisorlint.toml", '[extra-values.chiron-seat]\n"x-chiron.provenance.license" = ["estate"]')
    project.copy("council").write(SEAT, PERSONA.replace("living: true", "living: false"))
    project.edit(SEAT, "license: none", "license: estate")
    assert (project.check().status, project.check("--as", "agent-skill").status) == (0, 0)


def test_what_only_resembles_a_persona_is_left_alone(project):
    agent = "---\nname: actor\ndescription: Acts.\nmode: persona\nmodel: opus\ndomains: [stage]\n---\n"
    project.write(".claude/agents/actor.md", agent).write("docs/seats.md", f"# Seats\n\n```\n{PERSONA}```\n")
    assert project.write("advisorlint.toml", 'exclude = ["docs/"]').check().status == 0

    frontmatter = PERSONA.split("---\n")[1].replace("living: true", "living: false")
    assert project.write("any.json", "{}").check("-", "--schema", "any.json", stdin=frontmatter).status == 0


def test_an_excluded_persona_is_reported_and_not_fixed(project):
    text = PERSONA.replace(*UNPARSABLE)
    project.write(SEAT, text).write("advisorlint.toml", 'exclude = ["skills/"]')
    assert (project.check("--fix").rules, project.read(SEAT)) == (["syntax"], text)


def test_a_users_locked_rule_is_not_escaped_by_a_syntax_error(project):
    rule = 'check = "forbidden-phrases"\noptions = { scope = "file", phrases = ["secret"] }\nlocked = true'
    project.write("own/card/format.toml", f'version = 1\nfiles = ["*.card.yaml"]\n[rules."card/secret"]\n{rule}')
    project.write("advisorlint.toml", 'formats = ["own"]\nignore = ["syntax"]')
    assert project.write("a.card.yaml", "note: a: secret\n").check().rules == ["syntax"]


def test_a_stray_fence_above_the_marker_does_not_make_a_plain_skill(project):
    project.write(SEAT, PERSONA.replace("x-chiron:", "---\nx-chiron:"))
    assert (project.check().json["files"][0]["format"], project.rules(select="bom")) == ("chiron-seat", ["schema"])


@pytest.mark.parametrize("arguments", [[], ["--as", "agent-skill"], ["--config", "plain.toml"]])
def test_a_living_persona_is_not_converted(project, arguments):
    project.write("plain.toml", '[[overrides]]\npaths = ["skills/"]\nformat = "agent-skill"')
    result = project.copy("council").write(SEAT, PERSONA).run("convert", SEAT, "--to", "json", *arguments)
    assert (result.status, result.out, result.err.count(L1)) == (2, "", 1)
