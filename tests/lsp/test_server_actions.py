"""The language server's code actions."""

import re

import pytest
from lsp_editor import applied, editing
from workbench import DEBATES, FINANCE, PRODUCT, SEAT, SKILL, skill

FIX_ALL = "source.fixAll.advisorlint"
THREE_MISTAKES = skill("Model: opus\nlicence: MIT\n", description="🙂: b")


@pytest.fixture
async def editor(project):
    async with editing(project.copy("boardroom").copy("council")) as editor:
        yield editor


def text_after(action, editor, path):
    return applied(editor.buffers[path], action.edit.changes[editor.uri(path)])


async def ignored(editor, path, text, rule):
    """The title and the result of the action that ignores a rule, after seeing that it leaves the other findings."""
    actions = await editor.actions(path, text, rule=rule)
    [action] = [action for action in actions if action.title.startswith(f"Ignore {rule} ")]
    others = [other for other in editor.rules(path) if other != rule]
    result = text_after(action, editor, path)
    await editor.show(path, result)
    assert editor.rules(path) == others
    return action.title.removeprefix(f"Ignore {rule} "), result


async def test_a_fix_is_a_quick_fix(editor):
    [fix] = await editor.actions(SKILL, skill(description="🙂: b"))
    assert (text_after(fix, editor, SKILL), fix.is_preferred) == (skill(description='"🙂: b"'), True)


async def test_a_quick_fix_may_edit_another_file_or_make_one(editor):
    project = editor.project.copy("quest").edit(PRODUCT, "Chief Financial Officer", "Caspian Vornholt")
    project.write(PRODUCT, project.read(PRODUCT).replace("\n", "\r\n"))
    await editor.save((await editor.actions(FINANCE))[0].edit)
    assert (project.rules(FINANCE), re.search("[^\r]\n", project.read(PRODUCT))) == ([], None)
    original, copy = "skills/wyvern-agent/SKILL.md", ".claude/skills/wyvern-agent/SKILL.md"
    (project.root / copy).unlink()
    await editor.save((await editor.actions(original))[0].edit)
    assert project.read(copy) == project.read(original)


async def test_fix_all_makes_the_safe_fixes_and_those_that_they_uncover(editor):
    fixed = skill("model: opus\nlicence: MIT\n", description='"🙂: b"')
    for line_end in ("\n", "\r\n"):
        [action] = await editor.actions(SKILL, THREE_MISTAKES.replace("\n", line_end), only=["source.fixAll"])
        assert text_after(action, editor, SKILL) == fixed.replace("\n", line_end)
    assert not await editor.actions(SKILL, fixed, only=["source.fixAll"])
    [action] = await editor.actions(SKILL, "\ufeff" + skill(), only=["source.fixAll"])
    assert text_after(action, editor, SKILL) == skill()
    assert not (editor.project.root / SKILL).exists()


async def test_only_the_kinds_that_are_asked_for_are_offered(editor):
    for only, kinds in [
        (None, ["quickfix", FIX_ALL]),
        (["quickfix"], ["quickfix"]),
        (["source"], [FIX_ALL]),
        ([FIX_ALL], [FIX_ALL]),
        (["source.fix", "source.fixAll.other", "refactor"], []),
    ]:
        assert [action.kind for action in await editor.actions(SKILL, THREE_MISTAKES, only=only)] == kinds


async def test_a_rule_is_ignored_by_a_comment_in_the_right_syntax(editor):
    read = editor.project.read
    for path, old, new, rule, expected in [
        (SEAT, "  mode:", "  hue: a\n  mode:", "unknown-key", "  # advisorlint: ignore[unknown-key]\n  hue: a\n"),
        (SEAT, "Dry,", "I know.\n", "chiron/first-person", "I know. <!-- advisorlint: ignore[chiron/first-person] -->"),
        (FINANCE, "version", "hue = 1\nversion", "unknown-key", "# advisorlint: ignore[unknown-key]\nhue = 1\n"),
        (FINANCE, '["dry", ', '[\n  5,\n  "dry", ', "schema", "[\n  # advisorlint: ignore[schema]\n  5,\n"),
        (DEBATES, "t: tobias-okonkwo", "t: nobody", "chiron/counterpart", "nobody <!-- advisorlint: ignore["),
    ]:
        scope, result = await ignored(editor, path, read(path).replace(old, new, 1), rule)
        assert (scope, expected in result) == ("on this line", True), result
        await editor.close(path)


async def test_where_no_comment_fits_the_rule_is_ignored_in_the_file(editor):
    (editor.project.root / SEAT).with_name("evals.md").unlink()
    editor.project.write("advisorlint.toml", 'select = ["chiron/evals", "placeholder"]')
    scope, result = await ignored(editor, SEAT, None, "chiron/evals")
    assert (scope, result.split("\n")[:2]) == ("in this file", ["---", "# advisorlint: ignore-file[chiron/evals]"])
    description = "|\n  Plans beds.\n  TODO(advisorlint) say when.\n  And paths."
    _, result = await ignored(editor, SKILL, skill(description=description), "placeholder")
    assert description.removeprefix("|") in result


async def test_some_findings_cannot_be_ignored(editor):
    persona = editor.project.read(SEAT).replace("mode: corpus", "mode: persona")
    for path, text, rule in [
        (SEAT, persona, "chiron/living-persona"),
        (SKILL, skill("a: b: [\n"), "syntax"),
        (".claude-plugin/plugin.json", '{"name": 5}', "schema"),
        ("advisorlint.toml", "level = 3", "setup"),
    ]:
        titles = [action.title for action in await editor.actions(path, text, rule=rule, only=None)]
        assert not [title for title in titles if title.startswith(f"Ignore {rule}")]


async def test_a_suppression_never_stops_chiron_from_loading_a_seat(editor):
    text = editor.project.read(SEAT).replace("mode: corpus", "mode: original")
    _, result = await ignored(editor, SEAT, text, "chiron/real-subject")
    assert "  mode: original\n" in result


async def test_no_suppression_is_offered_that_would_cause_another_finding(editor):
    text = editor.project.read(SEAT).replace("Dry, patient", "Stay in character. Dry, patient")
    at_the_token_budget = text + "\n" + "x" * (24_000 - len(text) - 1)
    assert await editor.actions(SEAT, text, rule="chiron/role-play")
    assert not await editor.actions(SEAT, at_the_token_budget, rule="chiron/role-play")
