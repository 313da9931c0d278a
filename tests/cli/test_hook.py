"""`advisorlint hook`, with the input that each host documents."""

import json
import os
from pathlib import Path

import pytest
from workbench import DEBATES, FINANCE, PRODUCT, SEAT, SKILL, skill

BROKEN = skill("effort: heroic\n")


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])


def claude(path, tool="Edit", cwd=None):
    return {
        "session_id": "s",
        "cwd": cwd or os.getcwd(),
        "hook_event_name": "PostToolUse",
        "tool_name": tool,
        "tool_input": {"file_path": os.path.abspath(path), "old_string": "a", "new_string": "b"},
        "tool_response": {"filePath": os.path.abspath(path), "success": True},
    }


def gemini(path, **response):
    tool = {"tool_name": "write_file", "tool_input": {"file_path": path, "content": ""}}
    return {"hook_event_name": "AfterTool", **tool, "tool_response": {"llmContent": "Done", **response}}


def codex(*lines):
    return {"hook_event_name": "PostToolUse", "tool_name": "apply_patch", "tool_input": {"command": patch(*lines)}}


def copilot(arguments, tool="edit", result="success"):
    return {"timestamp": 1, "toolName": tool, "toolArgs": arguments, "toolResult": {"resultType": result}}


def hook(project, payload):
    return project.run("hook", stdin=json.dumps(payload))


def places(result):
    return [line.split(":")[0] for line in result.err.splitlines()[1:]]


@pytest.mark.parametrize(
    "payload",
    [
        lambda: claude(SKILL),
        lambda: claude(SKILL, "Write"),
        lambda: gemini(SKILL),
        lambda: codex("*** Add File: notes.txt", "+a", f"*** Update File: {SKILL}", "@@", "-a", "+b"),
        lambda: codex("*** Update File: old/SKILL.md", f"*** Move to: {SKILL}"),
        lambda: {"tool_name": "multi_replace_string_in_file", "tool_input": {"replacements": [{"filePath": SKILL}]}},
    ],
)
def test_findings_go_to_standard_error_with_status_2(project, payload):
    result = hook(project.write(SKILL, BROKEN).write("notes.txt", "a"), payload())
    assert (result.status, result.out) == (2, "")
    heading, finding = result.err.splitlines()
    assert heading == "The edit was saved. advisorlint has 1 finding in what was edited:"
    assert finding.startswith(f'{SKILL}:4:9: error[schema]: effort cannot be "heroic"; the choices are ')
    assert hook(project.write(SKILL, skill()), payload()) == (0, "", "")


@pytest.mark.parametrize(
    "payload",
    [
        copilot({"path": SKILL}),
        copilot(json.dumps({"path": SKILL}), "create"),
        copilot(patch(f"*** Update File: {SKILL}"), "apply_patch"),
        {"tool_name": "Edit", "tool_input": {"path": SKILL}, "tool_result": {"result_type": "success"}},
    ],
)
def test_copilot_gets_json_with_status_0(project, payload):
    result = hook(project.write(SKILL, BROKEN), payload)
    assert (result.status, result.err) == (0, "")
    assert "effort cannot be" in result.json["additionalContext"]


@pytest.mark.parametrize(
    "payload",
    [
        lambda: claude("README.md"),
        lambda: claude("tools.yaml"),
        lambda: claude("gone.txt"),
        lambda: claude("beds"),
        lambda: claude(SKILL, "Read"),
        lambda: gemini(SKILL, error={"message": "no match"}),
        lambda: copilot({"path": SKILL}, result="failure"),
        lambda: copilot({"command": "view", "path": SKILL}, "str_replace_editor"),
        lambda: {"tool_name": "TodoWrite", "tool_input": {"todos": []}},
        lambda: {"tool_name": "Bash", "tool_input": {"command": "ls"}},
    ],
)
def test_silence_when_no_advisor_was_edited(project, payload):
    project.commit().write(SKILL, BROKEN).write("README.md", "# Beds\n").write("tools.yaml", "[")
    assert hook(project, payload()) == (0, "", "")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[]",
        "{}",
        b"\xff\xfe{",
        "[" * 100_000,
        '{"tool_name": "Edit", "tool_input": {"file_path": 3}}',
        json.dumps(gemini("a\ud800/SKILL.md")),
    ],
    ids=range(8),
)
def test_input_that_cannot_be_read_never_blocks(project, text):
    result = project.run("hook", stdin=text)
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("advisorlint hook: ")


def test_bad_usage_and_a_broken_configuration_never_block(project):
    assert project.run("hook", "--loud").status == 1
    result = hook(project.write(SKILL, BROKEN).write("advisorlint.toml", "version ="), claude(SKILL))
    assert (result.status, "advisorlint.toml" in result.err) == (1, True)


@pytest.mark.parametrize("setting", ['ignore = ["schema"]', 'exclude = ["beds"]'])
def test_the_configuration_is_that_of_the_file(project, setting):
    project.write("other/beds/SKILL.md", BROKEN).write("other/advisorlint.toml", f"version = 1\n{setting}\n")
    assert hook(project, claude("other/beds/SKILL.md")) == (0, "", "")
    os.rename("other/advisorlint.toml", "advisorlint.toml")
    assert hook(project.write("other/advisorlint.toml", "version = 1\n"), claude("other/beds/SKILL.md")).status == 2


def test_paths_start_at_the_folder_of_the_agent(project):
    project.write("other/beds/SKILL.md", BROKEN)
    assert places(hook(project, gemini(SKILL) | {"cwd": os.path.abspath("other")})) == [SKILL]


def test_warnings_count_unless_the_project_lets_them_pass(project):
    assert hook(project.write(SKILL, skill("licence: MIT\n")), claude(SKILL)).status == 2
    assert hook(project.write("advisorlint.toml", 'version = 1\nfail-on = "error"\n'), claude(SKILL)).status == 0


def test_a_screenful_with_errors_first(project):
    project.write(SKILL, skill("".join(f"note{number}: a\n" for number in range(40)) + "effort: heroic\n"))
    project.edit(SKILL, "# Beds", "TODO(advisorlint) dig\n\n" * 40)
    lines = hook(project, claude(SKILL)).err.splitlines()
    assert len(lines) == 17
    assert "error[schema]" in lines[1]
    assert lines[-1].endswith(" more, which `advisorlint check` lists.")


def remove_relationship(project):
    text = project.read(FINANCE)
    first = text.index("[[relationships]]")
    return project.write(FINANCE, text[:first] + text[text.index("[[relationships]]", first + 1) :])


def test_what_the_edit_broke_in_another_file(project):
    project.copy("boardroom").edit(PRODUCT, "Benedikta Oyelaran", "Quartermaster").commit()
    assert hook(project, claude(FINANCE)) == (0, "", "")
    result = hook(remove_relationship(project), claude(FINANCE))
    assert (result.status, places(result)) == (2, [PRODUCT])
    assert "1 new finding in other files" in result.err
    assert "one-way" in result.err


def test_without_a_commit_other_files_are_left_out(project):
    assert hook(remove_relationship(project.copy("boardroom")), claude(FINANCE)) == (0, "", "")
    project.git("init")
    assert hook(project, claude(FINANCE)) == (0, "", "")


def test_the_own_mistakes_of_another_draft_are_left_out(project):
    project.copy("boardroom").commit().edit(PRODUCT, "[voice]", "[voice]\nverbosty = 1")
    assert hook(project, claude(FINANCE)) == (0, "", "")


def test_a_syntax_error_is_reported_once(project):
    project.copy("boardroom").commit().edit(FINANCE, "[soul]", "[soul")
    assert places(hook(project, claude(FINANCE))) == [FINANCE]


def test_a_deleted_advisor(project):
    project.copy("boardroom").commit()
    os.remove(FINANCE)
    assert PRODUCT in places(hook(project, codex(f"*** Delete File: {FINANCE}")))


def test_a_companion_stands_for_its_seat(project):
    project.copy("council").commit().edit(DEBATES, "counterpart: ", "counterpart: no-")
    assert set(places(hook(project, claude(DEBATES)))) == {DEBATES}
    quotes = SEAT.replace("SKILL.md", "references/quotes.md")
    os.remove(quotes)
    assert SEAT in places(hook(project, codex(f"*** Delete File: {quotes}")))


@pytest.mark.parametrize("has_git", [True, False])
def test_a_mirror_copy_that_now_differs(project, has_git):
    project.copy("quest")
    if has_git:
        project.commit()
    copy = min(Path(".claude").rglob("SKILL.md")).as_posix()
    result = hook(project.write(copy, project.read(copy) + "\nOne more line.\n"), claude(copy))
    assert places(result) == [copy.removeprefix(".claude/")]
    assert "campaign/mirror" in result.err


def test_an_agent_that_preloads_the_edited_skill(project):
    path = ".claude/skills/beds/SKILL.md"
    project.write(".claude/agents/digger.md", "---\nname: digger\ndescription: Digs.\nskills: [beds]\n---\nDig.\n")
    project.write(path, skill()).commit().write(path, skill("disable-model-invocation: true\n"))
    assert places(hook(project, claude(path))) == [".claude/agents/digger.md"]


def test_a_marketplace_above_the_edited_plugin(project):
    entry = {"name": "beds", "source": "./plugins/beds", "version": "1.0.0"}
    listing, manifest = ".claude-plugin/marketplace.json", "plugins/beds/.claude-plugin/plugin.json"
    project.write(listing, json.dumps({"name": "garden", "owner": {"name": "A"}, "plugins": [entry]}))
    project.write(manifest, '{"name": "beds", "version": "1.0.0"}').commit().edit(manifest, "1.0.0", "2.0.0")
    assert places(hook(project, claude(manifest))) == [listing]


def test_text_from_a_file_stays_text(project):
    result = hook(project.write(SKILL, skill('effort: "\\e[2J\\n::error::x"\n')), claude(SKILL))
    assert len(result.err.splitlines()) == 2
    assert "\x1b" not in result.err


def test_the_real_file_behind_a_link(project):
    project.write("team/digger.md", "---\nname: digger\n---\nDig.\n").write(".claude/settings.json", "{}")
    os.symlink("../team", ".claude/agents")
    assert places(hook(project, claude("team/digger.md"))) == [".claude/agents/digger.md"]


def test_a_missing_file_is_blamed_only_on_the_patch_that_deleted_it(project):
    project.write("skills/beds/SKILL.md", skill(body="Read [the plan](plan.md).\n")).write("skills/beds/plan.md", "A")
    project.write("skills/paths/SKILL.md", skill().replace("beds\n", "paths\n")).commit()
    os.remove("skills/beds/plan.md")
    assert places(hook(project, codex("*** Delete File: skills/beds/plan.md"))) == ["skills/beds/SKILL.md"]
    assert hook(project, claude("skills/paths/SKILL.md")) == (0, "", "")


def test_another_roster_and_an_ignored_copy_are_left_out(project):
    project.copy("boardroom").copy("council").write(".gitignore", "*.old.*\n").commit()
    project.write("executives/product.old.identity.toml", project.read(PRODUCT))
    assert hook(remove_relationship(project), claude(SEAT)) == (0, "", "")
    assert places(hook(project, claude(FINANCE))) == [PRODUCT]


def test_a_referrer_in_a_format_and_a_place_of_the_projects_own(project):
    link = '[links.cook]\nfield = "/cook"\nformat = "nexus-identity"\nto = [{ field = "/executiveName" }]\n'
    rule = '[rules."menu/cook"]\ncheck = "reference-resolves"\noptions = { link = "cook" }\n'
    project.write("own/menu/format.toml", f'version = 1\nfiles = ["*.menu.json"]\n{link}{rule}')
    project.write("own/menu/schema.json", "{}").write("advisorlint.toml", 'version = 1\nformats = ["own"]\n')
    project.copy("boardroom").write("galley/lunch.menu.json", '{"cook": "Odile Marchbank"}').commit()
    project.edit(FINANCE, "Odile Marchbank", "Ida Quill")
    assert "galley/lunch.menu.json" in places(hook(project, claude(FINANCE)))


def test_an_agent_that_git_ignores_is_left_out(project):
    path = ".claude/skills/beds/SKILL.md"
    project.write(".claude/agents/digger.md", "---\nname: digger\ndescription: Digs.\nskills: [beds]\n---\nDig.\n")
    project.write(".gitignore", "digger.md\n").write(path, skill()).commit()
    assert hook(project.write(path, skill("disable-model-invocation: true\n")), claude(path)) == (0, "", "")


def test_a_misplaced_advisor_is_reported(project):
    result = hook(project.write(".claude/skills/beds.md", skill()), claude(".claude/skills/beds.md"))
    assert (result.status, "[misplaced-file]" in result.err) == (2, True)
