"""Text that our parsers could read, but that a host's parser rejects or never sees."""

import sys
import tomllib

import pytest
import tomli
from workbench import FINANCE, SKILL, skill

AGENT_KEYS = "name: pruner\ndescription: Advises on pruning.\n"
CODEX_AGENT = 'name = "pruner"\ndescription = "Prunes."\ndeveloper_instructions = "Cut above a bud."\n'
CODEX_PATH = ".codex/agents/pruner.toml"
DISPATCH = "DISPATCH [trade]: Orla sells nine barrels of salted herring to the miller before the evening tide turns.\n"


@pytest.mark.parametrize("folder", [".claude/agents", "kit/agents/trees"])
@pytest.mark.parametrize(
    ("opening", "closing", "says"),
    [
        ("—\n", "—\n", "does not open"),
        ("--\n", "--\n", "does not open"),
        ("- - -\n", "- - -\n", "does not open"),
        ("***\n", "***\n", "does not open"),
        ("___\n", "___\n", "does not open"),
        ("---yaml\n", "---\n", "does not open"),
        ("--- ", "---\n", "does not open"),
        ("--- # The pruner\n", "---\n", "does not open"),
        ("--\n# A comment\n", "--\n", "does not open"),
        ("x---\n", "---\n", "no frontmatter"),
        ("# Pruner\n", "---\n", "no frontmatter"),
        ("\u200b---\n", "---\n", "U+200B"),
        ("---\u00a0\n", "---\n", "U+00A0"),
        ("", "", "no --- opens"),
        ("", "---\n", "no --- opens"),
        ("```yaml\n", "```\n", "no frontmatter"),
    ],
)
def test_an_agent_with_damaged_fences_is_no_note(project, folder, opening, closing, says):
    project.write("kit/.claude-plugin/plugin.json", '{"name": "kit"}')
    [finding] = project.write(f"{folder}/pruner.md", f"{opening}{AGENT_KEYS}{closing}Cut above a bud.\n").findings()
    assert (finding.rule, finding.line) == ("syntax", 1)
    assert says in finding.message


def test_an_agent_with_toml_frontmatter_is_no_note(project):
    text = '+++\nname = "pruner"\ndescription = "Prunes."\n+++\nCut above a bud.\n'
    [finding] = project.write(".claude/agents/pruner.md", text).findings()
    assert (finding.rule, finding.help) == ("syntax", "write --- and nothing else, and YAML below it")


@pytest.mark.parametrize(
    "note",
    [
        f"# How to write an agent\n\n{AGENT_KEYS}",
        f"Start each agent like this:\n\n```\n{AGENT_KEYS}```\n",
        "author: Wren\ndate: May\n\nPrune in winter.\n",
    ],
)
def test_a_note_among_agents_is_left_alone(project, note):
    assert project.write(".claude/agents/notes.md", note).check("--allow-empty").json["files"] == []


@pytest.mark.parametrize(
    ("text", "position"),
    [
        (CODEX_AGENT.replace("\n", "\r"), (1, 16)),
        (CODEX_AGENT.replace("\n", "\r\r\n"), (1, 16)),
        ("\ufeff" + CODEX_AGENT.replace("\n", "\r\n") + '# One\rmodel = "two"\r\n', (4, 6)),
        (CODEX_AGENT + 'model = """one\rtwo"""\n', (4, 15)),
    ],
)
def test_a_lone_carriage_return_in_toml_is_a_syntax_error(project, text, position):
    with pytest.raises(tomli.TOMLDecodeError):
        tomli.loads(text.removeprefix("\ufeff"))
    [finding] = project.write(CODEX_PATH, text).findings(select="schema")
    assert (finding.rule, (finding.line, finding.column)) == ("syntax", position)
    assert "carriage return" in finding.message


def test_a_stored_configuration_opens_with_any_line_ends_and_toml_1_1(project):
    project.write("advisorlint.toml", 'severity = {\r\r\n  unknown-key = "off",\r\r\n}\r\r\n')
    assert project.write(SKILL, skill("licence: MIT\n")).check().status == 0


@pytest.mark.parametrize(
    ("value", "marks"),
    [
        ('{\n  desk = "north",\n}', ["{"]),
        ("{ desk = 1, # Why.\n}", ["{"]),
        ("{ desk = 1, }", [","]),
        ("{ desk = { side = 1,}, floor = 2 }", [","]),
        (r'{ bell = "\e[1m\x41" }', [r"\e", r"\x41"]),
        (r'{ "\x41" = """\e""" }', [r"\x41", r"\e"]),
        ("{ opens = 07:30 }", ["07:30"]),
        ("{ opens = 2026-04-01 07:30+01:00 }", ["2026-04-01 07:30+01:00"]),
        ("{ desks = [\n  1, # One.\n  2,\n] }", []),
        ('{ note = """two\nlines, }""" }', []),
        (r"""{ path = 'C:\exe\x41', other = "C:\\exe" } # 07:30, }""", []),
        ('{ opens = 2026-04-01T07:30:00.5+01:00, closes = "17:30" }', []),
    ],
)
def test_what_only_toml_1_1_allows_is_reported(project, value, marks):
    text = f"metadata = {value}\n" + project.copy("boardroom").read(FINANCE).partition("[metadata]")[0]
    assert project.write(FINANCE, text).marks() == [("unportable-toml", mark) for mark in marks]
    if sys.version_info < (3, 15):  # Later, tomllib reads 1.1 too.
        assert is_accepted_by_tomllib(text) == (not marks)


def is_accepted_by_tomllib(text):
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


@pytest.mark.parametrize("text", ["", "\n", " \r\n\t\n"])
def test_a_blank_response_is_no_dispatch_but_a_log_may_be_blank(project, text):
    project.write("reply.dispatch", text).write("harbour.dispatches", text)
    assert [(finding.path, finding.rule) for finding in project.findings()] == [("reply.dispatch", "syntax")]
    assert project.check("-", "--as", "theseus-dispatch", stdin=text).rules == ["syntax"]
    assert project.check("-", "--as", "theseus-dispatch", stdin=text + DISPATCH).status == 0


@pytest.mark.parametrize(
    "line",
    [
        "!secret model: opus",
        "!!python/name:os.system model: opus",
        "!!map model: opus",
        "! model: opus",
        "when_to_use: ! Only in spring",
        "metadata: {!secret side: north}",
        "model: !!int opus",
        "model: !!seq opus",
        "paths: !!str [beds]",
        "background: !!bool maybe",
    ],
)
def test_a_tag_that_is_unknown_or_does_not_fit_is_a_syntax_error(project, line):
    [finding] = project.write(SKILL, skill(f"{line}\n")).findings()
    assert (finding.rule, finding.line, "tag" in finding.message) == ("syntax", 4, True)


@pytest.mark.parametrize("line", ["!!str model: !!str 5", "paths: !!seq [a]", "version: !!float 1"])
def test_a_tag_that_fits_is_read(project, line):
    assert project.write(SKILL, skill(f"{line}\n")).rules() == []


def test_no_template_has_a_comment_after_a_yaml_value(project):
    """Chiron reads `mode: corpus # why` as one value, and then refuses the seat."""
    for format in ("chiron-seat", "campaign-skill", "agent-skill", "six-animals-skill"):
        assert project.run("new", format, format[:3]).status == 0
    frontmatters = [path.read_text().split("---\n")[1] for path in project.root.glob("skills/*/SKILL.md")]
    lines = [line.strip() for frontmatter in frontmatters for line in frontmatter.splitlines()]
    assert "mode: corpus" in lines
    assert [line for line in lines if " #" in line] == []
