"""Fixes for a value of the wrong type."""

import pytest
from workbench import SEAT, SKILL, skill


def after_fixing(project, path, *flags):
    project.run("check", "--fix", *flags, path)
    return project.read(path)


@pytest.mark.parametrize("value", ["[]", "[ ]", "{}", "[TODO]", "[TODO: say what it does]", '["TODO"]', "{TODO: say}"])
def test_a_text_that_was_never_written_is_not_quoted(project, value):
    text = skill(description=value)
    [finding] = project.write(SKILL, text).findings()
    assert (finding.rule, finding.help) == ("schema", "replace it with the real text, in quotes")
    assert after_fixing(project, SKILL, "--unsafe-fixes") == text


@pytest.mark.parametrize("value", ["true", "[shade]", "{sun: full}"])
def test_quoting_a_setting_in_a_free_form_map_is_unsafe(project, value):
    text = skill(f"metadata:\n  site: {value}\n")
    assert after_fixing(project.write(SKILL, text), SKILL) == text
    assert after_fixing(project, SKILL, "--unsafe-fixes") == skill(f'metadata:\n  site: "{value}"\n')


@pytest.mark.parametrize(("key", "value"), [("metadata:\n  release", "1.10"), ("argument-hint", "[todo-id]")])
def test_quoting_what_was_meant_as_text_is_safe(project, key, value):
    assert after_fixing(project.write(SKILL, skill(f"{key}: {value}\n")), SKILL) == skill(f'{key}: "{value}"\n')


@pytest.mark.parametrize(
    ("item", "expected"), [("Read model: small", "Read model: small"), ("Read note: small", '"Read note: small"')]
)
def test_a_list_item_with_a_known_key_may_have_lost_a_line_break(project, item, expected):
    project.write(SKILL, skill(f"disallowed-tools:\n  - {item}\n"))
    assert after_fixing(project, SKILL) == skill(f"disallowed-tools:\n  - {expected}\n")


@pytest.mark.parametrize(
    ("word", "literal"), [("yes", "true"), ("No", "false"), ("ON", "true"), ("'off'", "false"), ("maybe", "maybe")]
)
def test_a_word_for_a_boolean_has_a_safe_fix(project, word, literal):
    project.write(SKILL, skill(f"user-invocable: {word}  # menu\n"))
    assert after_fixing(project, SKILL) == skill(f"user-invocable: {literal}  # menu\n")


def test_a_protected_boolean_is_left_to_its_author(project):
    project.copy("council")
    line = next(line for line in project.read(SEAT).splitlines() if "living:" in line)
    text = project.edit(SEAT, line, "    living: no").read(SEAT)
    assert after_fixing(project, SEAT, "--unsafe-fixes") == text


@pytest.mark.parametrize(
    ("entry", "rules"),
    [
        ("internal: true", []),
        ("openclaw: {emoji: leaf}", []),
        ("internal: 1", ["skill/not-a-string"]),
        ("openclaw: [leaf]", ["skill/not-a-string"]),
    ],
)
def test_the_metadata_that_hosts_document_may_have_its_own_type(project, entry, rules):
    assert project.write(SKILL, skill(f"metadata:\n  {entry}\n")).rules() == rules
