"""One fix quotes several YAML values, exactly as a fix for each would."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from workbench import SKILL, skill

from advisorlint.base.source import Source
from advisorlint.readers.document import Document, Notation

LINES = [
    "kN: Use when: it rains",
    "kN: Use when: it rains\n  or snows",
    "kN: plain",
    "kN: @handle",
    "kN: *bold* text",
    "kN: TODO: say",
    "kN: a: b # comment",
    "kN:\n  inner: a: b",
    "kN:\n  - Ash: Tides\n  - Ash: Tides: A Guide",
    "kN: |\n  inner: a: b",
    "kN: !!str |\n  inner: a: b",
    "kN: &anchor >\n  inner: a: b",
    "kN: 'one\n  inner: a: b\n  two'",
    'kN: "one\ninnerN: a: b\n  two"',
    "kN: ['one\n  inner: a: b']",
    "kN: plain\n  inner: a: b",
    "my key N: a: b",
    "# inner: a: b",
]


def fixed(text, *, edit_count, unsafe):
    """None if the text still does not parse."""
    while failure := Document(source := Source("", text), Notation("yaml")).failure:
        fix = failure.diagnostic.fix
        if fix is None or not (fix.safe or unsafe):
            return None
        text = source.edited(fix.edits[:edit_count])
    return text


@given(st.lists(st.sampled_from(LINES), max_size=5), st.booleans())
@settings(max_examples=400)
def test_all_edits_at_once_give_the_text_that_one_at_a_time_does(lines, unsafe):
    text = "".join(line.replace("N", str(number)) + "\n" for number, line in enumerate([LINES[0], *lines]))
    assert fixed(text, edit_count=None, unsafe=unsafe) == fixed(text, edit_count=1, unsafe=unsafe)


@pytest.mark.parametrize("count", [2, 150])
def test_any_number_of_values_is_quoted_by_one_fix(project, count):
    def with_notes(value):
        return skill("metadata:\n" + "".join(f"  note{number}: {value}\n" for number in range(count)))

    (finding,) = project.write(SKILL, with_notes("Use when: it rains")).check().json["findings"]
    assert len(finding["fix"]["edits"]) == count
    assert project.check("--fix").status == 0
    assert project.read(SKILL) == with_notes('"Use when: it rains"')


def test_a_later_value_that_hides_a_key_is_not_quoted(project):
    text = skill("compatibility: Needs a spade license: MIT\n", description="Use when: it rains")
    project.write(SKILL, text).check("--fix", "--unsafe-fixes")
    assert project.read(SKILL) == text


@pytest.mark.parametrize("quote", ["'", '"'])
def test_valid_quoted_lines_are_not_blamed_for_a_later_error(project, quote):
    description = f"{quote}Plans beds.\n  Example: a pear\n  and a plum.{quote}"
    (finding,) = project.write(SKILL, skill("compatibility: Needs: git\n", description)).findings()
    assert (finding.line, finding.fixable) == (6, True)
