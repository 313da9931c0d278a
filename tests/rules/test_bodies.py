"""Damaged text, lists that only seem full, and text that a host misreads."""

import pytest
from workbench import DEBATES, FINANCE, SEAT, SKILL, marked, skill

CONFLICT = "<<<<<<< HEAD\nWater at dawn.\n=======\nWater at dusk.\n>>>>>>> evenings\n"
QUOTES = "skills/ingrid-solvang/references/quotes.md"
FIFTH_PRIOR = "- A reserve without an owner is spent by spring (The Spare Ferry, ch. 7).\n"
FERRYMAN = ".claude/skills/ferryman-agent/SKILL.md"


@pytest.fixture
def council(project):
    return project.copy("council")


def in_tags(text):
    return "".join(chr(0xE0000 + ord(character)) for character in text)


def flag(region):
    return "\U0001f3f4" + in_tags(region) + "\U000e007f"


@pytest.mark.parametrize(
    ("body", "marks"),
    [
        (CONFLICT + "\n" + CONFLICT, ["<<<<<<< HEAD", "<<<<<<< HEAD"]),
        (CONFLICT.replace("=======", "||||||| base\nWater.\n======="), ["<<<<<<< HEAD"]),
        ("Water at dusk.\n>>>>>>> evenings\n", [">>>>>>> evenings"]),
        (f"```\n{CONFLICT}```\n\n<<<<<<< HEAD\n", ["<<<<<<< HEAD"]),
        (f"~~~diff\n{CONFLICT}~~~\n", []),
        ("Beds\n=======\n\n>>>>>>>\n\nLook for `<<<<<<< HEAD`.\n", []),
    ],
)
def test_merge_conflicts(project, body, marks):
    assert project.write(SKILL, skill(body=body)).marks() == [("merge-conflict", mark) for mark in marks]


def test_a_conflict_does_not_cut_its_section_short(council):
    council.edit(SEAT, "## Priors\n", f"## Priors\n\n{CONFLICT.replace('HEAD', 'mine')}")
    assert council.rules() == ["merge-conflict"]


@pytest.mark.parametrize(
    ("text", "rule"), [(CONFLICT, "merge-conflict"), ("```\n", "unclosed-code"), ("a\u202eb", "hidden-text")]
)
def test_damage_in_a_companion(council, text, rule):
    [finding] = council.write(QUOTES, f"Her sayings.\n\n{text}").findings()
    assert (finding.path, finding.rule) == (QUOTES, rule)


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("```sh\nls\n", 1),
        ("```", 1),
        ("````\nls\n```\n", 1),
        ("~~~\nls\n```\n", 1),
        ("```\nls\n    ```\n", 1),
        ("```\nls\n``` done\n", 1),
        ("```md\n```sh\nls\n```\n```\n", 5),
        ("- Run:\n  ```\n  ls\n", 2),
        ("<div>\n```\n\n```\n", 4),
        ("```\nls\n```", None),
        ("```\n```\n\n\n", None),
        ("````md\n```\n````\n", None),
        ("> ```\n> ls\n> ```\n", None),
        ("- ```\n  ls\n\nThe list has ended.\n", None),
        ("Write ``` or ```a```.\n\n    ```\n", None),
    ],
)
def test_unclosed_code(project, body, line):
    findings = project.write(SKILL, skill(body=body)).findings()
    assert [(finding.rule, finding.line - 4) for finding in findings] == ([("unclosed-code", line)] if line else [])


@pytest.mark.parametrize("above", ["## Priors\n", FIFTH_PRIOR, "## Voice\n"])
def test_an_open_fence_is_the_only_finding_about_what_it_hides(council, above):
    council.write(SEAT, council.read(SEAT).replace("> Independent", "> An") + "\nIndependent study aid.\n")
    council.edit(SEAT, "aid.\n", "aid. Not affiliated with or endorsed by Solvang.\n")
    council.edit(SEAT, above, "```text\n" + above)
    assert council.marks() == [("unclosed-code", "```text")]


def test_what_an_open_fence_hides_is_reported_when_the_fence_is_not(council):
    council.edit(SEAT, "## Voice", "```\n## Voice")
    assert "chiron/sections" in council.rules(ignore="unclosed-code")
    assert council.run("chiron", "lint", "--all").status == 2


def test_an_open_fence_excuses_no_section_that_is_really_missing(council):
    council.edit(SEAT, "## Voice", "```\n## Sound")
    assert "chiron/sections" in council.rules()


def test_an_open_fence_in_a_disagreement(council):
    assert council.edit(DEBATES, "topic:", "```\ntopic:").rules() == ["unclosed-code"]


def test_an_open_fence_explains_a_wrong_side_in_its_disagreement(council):
    council.edit(DEBATES, "**Position (tobias-okonkwo):**", "**Position (nobody):** (A Book)\n\n```\n")
    assert council.rules() == ["unclosed-code"]
    assert council.rules(ignore="unclosed-code") == ["chiron/disagreement"]


def test_an_open_fence_in_a_campaign_skill(project):
    project.copy("quest").edit(FERRYMAN, "\n### ", "\n~~~\n### ")
    assert project.rules(FERRYMAN) == ["unclosed-code"]


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (f"a{in_tags('sow')} b{in_tags('kale')}", [in_tags("sow"), in_tags("kale")]),
        ("a\u202dbc\u202e", ["\u202d", "\u202e"]),
        (flag("gbwls") + flag("gbsct") + " 🌱 שלום \u200f", []),
        (flag("gbwls") + in_tags("sow"), [in_tags("sow")]),
        (flag("sowkaletoday"), [flag("sowkaletoday")[1:]]),
    ],
)
def test_hidden_text(project, text, marks):
    assert project.write(SKILL, skill(body=text)).marks() == [("hidden-text", mark) for mark in marks]


def test_hidden_text_in_a_value_is_spelt_out_and_can_be_removed(project):
    [finding] = project.write(SKILL, skill(description="Plans beds." + in_tags("sow kale"))).findings()
    assert finding.message.endswith('reads as "sow kale"')
    project.run("check", "--fix", "--unsafe-fixes")
    assert project.read(SKILL) == skill()


@pytest.mark.parametrize(
    ("entry", "rule"),
    [
        ("-", "empty-entry"),
        ("- <!-- later -->", "empty-entry"),
        ("- [x]", "empty-entry"),
        ("- ...", "empty-entry"),
        ("- a **reserve** without an owner\n  is spent by spring (The Spare Ferry, ch. 7)", "duplicate-entry"),
    ],
)
def test_an_entry_that_adds_nothing(council, entry, rule):
    assert council.edit(SEAT, FIFTH_PRIOR, f"{FIFTH_PRIOR}{entry}\n").marks() == [(rule, entry)]


def test_a_blank_heuristic_is_one_finding(council):
    council.edit(SEAT, "## Heuristics\n\n", "## Heuristics\n\n-\n")
    assert council.rules() == ["empty-entry"]
    assert council.rules(select="L8") == ["chiron/heuristic-shape"]


def test_blank_sources_are_not_repeats_too(council):
    council.edit(SEAT, "    sources:\n", '    sources:\n      - ""\n      - " "\n      - Rust\n      - rust.\n')
    assert council.marks() == [("empty-entry", '""'), ("empty-entry", '" "'), ("duplicate-entry", "rust.")]


@pytest.mark.parametrize("key", ["core_values", "tone_descriptors"])
def test_the_counted_lists_of_an_identity(project, key):
    project.copy("boardroom").edit(FINANCE, f"{key} = [", f'{key} = ["", ')
    assert project.marks() == [("empty-entry", '""')]


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ('license: "TODO: choose one"', ["placeholder"]),
        ('license: "[TODO choose [one]]"', ["placeholder"]),
        ('license: "TODO: TODO(advisorlint)"', ["placeholder"]),
        ('metadata: {owner: "[TODO]"}', ["placeholder"]),
        ("allowed-tools: [TODO]", ["placeholder"]),
        ("license: [TODO]", ["schema"]),
        (f'compatibility: "TODO: {"list the hosts " * 40}"', ["schema"]),
        ("argument-hint: [TODO]", ["skill/not-a-string"]),
        ('license: "See TODO: below"', []),
        ('license: "[TODO] lists are free"', []),
        ("license: TODO lists are free", []),
    ],
)
def test_a_value_that_is_still_to_do(project, line, rules):
    assert project.write(SKILL, skill(line + "\n", body="TODO: weed.\n")).rules() == rules


def test_a_placeholder_in_toml_is_an_error_at_the_strict_level(project):
    project.copy("boardroom").edit(FINANCE, "core_values = [", 'core_values = ["TODO: a value", ')
    [finding] = project.findings(level="strict", select="placeholder")
    assert (finding.severity, marked(finding)) == ("error", '"TODO: a value"')


@pytest.mark.parametrize(
    ("text", "mark", "uses"),
    [
        ("Use the `Read` tool, then the **`Read`** tool.", "`Read` tool", "2 uses"),
        ("Use the Read tool, then the `Read` tool.", "Read tool", "2 uses"),
        ("Use the `Read tool`. `Read` the map.", "Read tool", "1 use"),
    ],
)
def test_a_tool_may_be_named_in_backticks(project, text, mark, uses):
    project.copy("quest").write(FERRYMAN, f"{project.read(FERRYMAN)}\n{text}\n")
    [finding] = project.findings(FERRYMAN)
    assert (marked(finding), finding.message) == (mark, f'"Read tool" is not available in every host ({uses})')


@pytest.mark.parametrize(
    ("description", "marks"),
    [
        ("Plans <bed> and <path/>.", ["<bed>"]),
        ('Draws <bed size="2">.', ['<bed size="2">']),
        ("For beds < 2 m and > 1 m, <3 plants, or <https://example.org>.", []),
    ],
)
def test_a_tag_in_the_description(project, description, marks):
    project.write(SKILL, skill(description=description))
    assert project.marks() == []
    assert project.marks(level="strict") == [("skill/description-tag", mark) for mark in marks]


@pytest.mark.parametrize(
    ("extra", "body", "marks"),
    [
        ("", "Pay $5.00 or $6.\n\n```\necho $1\n```\n", ["$5.00", "$1"]),
        ("", "Pay \\$5, $ARGUMENTS, $5M, $500 or $ 6.\nPay \\\\$7.\n", ["$7"]),
        ("argument-hint: bed\n", "Plan $0, $1,$2 and $1.md.\nPlan $1 for $1,200.\nPay $50.\n", ["$1,200", "$50"]),
        ("arguments: [bed]\n", "Plan $0 for $5.00.\n", ["$5.00"]),
    ],
)
def test_an_accidental_argument(project, extra, body, marks):
    project.write(SKILL, skill(extra, body=body))
    assert project.marks() == []
    assert project.marks(level="strict") == [("skill/accidental-argument", mark) for mark in marks]
