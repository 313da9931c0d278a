"""`--fix`, `--unsafe-fixes` and `--diff`."""

import json
import os
import re
import stat
import subprocess

import pytest
from workbench import DEBATES, FINANCE, INVALID, PRODUCT, SEAT, SKILL, skill

UNSAFE = ("--fix", "--unsafe-fixes")
FIXABLE = [path for path in INVALID if path.name != "astral"]


@pytest.mark.parametrize("fixture", FIXABLE, ids=lambda path: path.name)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_fixes_converge_and_touch_nothing_else(project, fixture, line_end):
    for path in project.copy(fixture).contents():
        project.write(path, project.read(path).replace("\n", line_end))
        os.chmod(path, 0o640)
    before, found = project.contents(), project.findings()
    assert any(finding.fixable for finding in found)
    project.run("check", *UNSAFE)
    after, left = project.contents(), project.findings()

    assert not any(finding.fixable for finding in left)
    assert {one.path for one in left if one.rule == "syntax"} <= {one.path for one in found if one.rule == "syntax"}
    for path, content in before.items():
        assert stat.S_IMODE(os.stat(path).st_mode) == 0o640
        assert set(re.findall(rb"\r?\n", after[path])) == {line_end.encode()}
        faulty = {one.line for one in found if one.path == path and one.fixable}
        kept, now = (
            (line for n, line in enumerate(content.splitlines(), 1) if n not in faulty),
            iter(after[path].splitlines()),
        )
        assert path.startswith(".claude") or all(line in now for line in kept)
        assert re.findall(rb"  # .*", content) == re.findall(rb"  # .*", after[path])
    project.run("check", *UNSAFE)
    assert project.contents() == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (skill(description='Use when: it says "dry"'), skill(description='"Use when: it says \\"dry\\""')),
        (skill("compatibility: a: b\n", description="c: d"), skill('compatibility: "a: b"\n', description='"c: d"')),
        (skill("metadata: {version: 1.10}  # kept\n"), skill('metadata: {version: "1.10"}  # kept\n')),
        (skill("argument-hint: [bed] [month]\n"), skill('argument-hint: "[bed] [month]"\n')),
        (skill("allowed-tools:\n- Ash: Tides: A Guide\n"), skill('allowed-tools:\n- "Ash: Tides: A Guide"\n')),
        (skill(description="“Go” or “stop”: “one”"), skill(description='"“Go” or “stop”: “one”"')),
        (skill("whenToUse: spring\n"), skill("when_to_use: spring\n")),
        ("\ufeff" + skill().replace("---", "--- "), skill()),
    ],
)
def test_a_safe_fix(project, before, after):
    assert project.write(SKILL, before).run("check", "--fix").status == 0
    assert project.read(SKILL) == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (skill("licence: MIT\n"), skill("license: MIT\n")),
        (skill().replace("name: beds", "name: Beds"), skill()),
        (skill().replace("name: beds", "name: 'Béds!'"), skill().replace("name: beds", "name: 'beds'")),
        (skill(description="For bed #4 only"), skill(description='"For bed #4 only"')),
        (skill(description="[draft] #4 only"), skill(description='"[draft] #4 only"')),
        (skill("paths:\n- Ash: Tides #4 (2017)\n"), skill('paths:\n- "Ash: Tides #4 (2017)"\n')),
    ],
)
def test_a_guess_needs_its_flag(project, before, after):
    project.write(SKILL, before).run("check", "--fix")
    assert project.read(SKILL) == before
    project.run("check", *UNSAFE)
    assert project.read(SKILL) == after


def test_an_enums_letter_case_keeps_its_quotes(project):
    project.copy("boardroom").edit(FINANCE, '"ANALYTICAL"', "'analytical'").run("check", "--fix")
    assert "style = 'ANALYTICAL'\n" in project.read(FINANCE)


@pytest.mark.parametrize(("old", "new"), [("license: none", "license: Granted"), ("living: true", 'living: "true"')])
def test_a_licence_and_living_are_never_changed(project, old, new):
    before = project.copy("council").edit(SEAT, old, new).contents()
    assert project.run("check", *UNSAFE).status == 2
    assert project.contents() == before


@pytest.mark.parametrize(
    ("old", "new"), [("RISK_CAUTIOUS", "RISK_INTOLERANT"), ("Ravi Thistlewood", "Odile Marchbank")]
)
def test_no_guess_is_the_opposite_of_what_was_written_or_the_file_itself(project, old, new):
    project.copy("boardroom").edit(FINANCE, old, new).run("check", FINANCE, *UNSAFE)
    assert f'"{new}"' in project.read(FINANCE)


def test_a_diff_writes_nothing_and_applies_as_the_fix_would(project):
    project.write("my skills/" + SKILL, skill(description="a: b", body="# Beds").replace("\n", "\r\n"))
    before, result = project.contents(), project.run("check", "--diff")
    assert (result.status, project.contents()) == (2, before)
    subprocess.run(["git", "apply"], input=result.out.encode(), check=True, capture_output=True)
    assert project.rules() == []


def test_standard_input_is_fixed_to_standard_output(project):
    result = project.run("check", "--fix", "-", "--stdin-filename", SKILL, stdin=skill(description="a: b"))
    assert (result.status, result.out, project.contents()) == (0, skill(description='"a: b"'), {})


def test_a_link_stays_a_link(project):
    project.write("store/beds.txt", skill(description="a: b")).write("beds/.keep", "")
    os.symlink("../store/beds.txt", SKILL)
    project.run("check", "--fix")
    assert (os.path.islink(SKILL), project.read("store/beds.txt")) == (True, skill(description='"a: b"'))


@pytest.mark.parametrize("link", [".claude/skills/wyvern-agent", ".claude/skills/wyvern-agent/SKILL.md"])
def test_no_fix_follows_a_link_out_of_the_project(project, link):
    (notes := project.root.parent / "outside/SKILL.md").parent.mkdir()
    notes.write_text("Mine.")
    project.copy("quest")
    os.rename(link, project.root.parent / "moved")
    os.symlink(notes if link.endswith(".md") else notes.parent, link)
    assert (project.check("skills", *UNSAFE).rules, notes.read_text()) == (["campaign/mirror"], "Mine.")


def test_a_file_that_would_still_not_parse_is_left(project):
    before = project.write(SKILL, skill("model: x\nstray line\n", description="a: b")).contents()
    assert "still not parse" in project.run("check", "--fix").err
    assert project.contents() == before


def test_a_file_that_changed_since_it_was_read_is_left(project, monkeypatch):
    def save_from_an_editor(descriptor):  # Runs after the fix is computed and before it replaces the file.
        project.write(SKILL, skill("model: new\n"))

    monkeypatch.setattr(os, "fsync", save_from_an_editor)
    result = project.write(SKILL, skill(description="a: b")).run("check", "--fix")
    assert (result.status, project.read(SKILL)) == (3, skill("model: new\n"))


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_loses_nothing(project, monkeypatch, step):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    before = project.write(SKILL, skill(description="a: b")).contents()
    monkeypatch.setattr(os, step, fail)
    result = project.run("check", "--fix")
    assert (result.status, project.contents()) == (3, before)
    assert "no space left" in result.err


def test_a_companion_is_fixed_when_its_owners_format_is_named(project):
    original = project.copy("council").read(DEBATES)
    project.edit(DEBATES, "counterpart: tobias-okonkwo", "counterpart: tobias-okonkow")
    assert project.run("check", "--as", "chiron-seat", *UNSAFE).status == 0
    assert project.read(DEBATES) == original


def test_a_file_that_is_left_is_named_in_its_own_letter_case(project):
    project.write(SKILL, skill(description="a: b"))
    os.link(SKILL, "other-name")
    error = project.run("check", "--fix").err
    assert ("SKILL.md" in error, "skill.md" in error) == (True, False)


def fixable_count(project, *arguments, stdin=""):
    return sum(finding["fixable"] for finding in project.check(*arguments, stdin=stdin).json["findings"])


def test_a_read_only_file_is_left_even_by_root(project):
    before = project.write(SKILL, skill(description="a: b")).contents()
    os.chmod(SKILL, 0o444)
    assert (fixable_count(project), project.run("check", "--fix").status, project.contents()) == (0, 3, before)


def test_a_fix_that_would_leave_a_syntax_error_is_not_counted(project):
    project.write(SKILL, skill("model: x\nstray line\n", description="a: b"))
    assert (fixable_count(project), "Fixable" in project.run("check").out) == (0, False)


def test_a_safe_fix_that_needs_an_unsafe_one_counts_as_unsafe(project):
    project.write(SKILL, skill("compatibility: *any host\n", description="a: b"))
    assert project.run("check").out.endswith("Fixable: 1 with --fix --unsafe-fixes.\n")
    assert project.run("check", *UNSAFE).status == 0


def test_of_two_typos_of_one_key_the_first_is_fixed(project):
    project.write(SKILL, skill("licence: MIT\nlicnse: BSD\n"))
    assert fixable_count(project) == 1
    project.run("check", *UNSAFE)
    assert project.read(SKILL) == skill("license: MIT\nlicnse: BSD\n")


def test_with_standard_input_a_fix_to_another_file_is_not_counted(project):
    project.copy("boardroom").edit(PRODUCT, "Chief Financial Officer", "Caspian Vornholt")
    assert fixable_count(project, FINANCE) == 1
    assert fixable_count(project, "--stdin-filename", FINANCE, stdin=project.read(FINANCE)) == 0


@pytest.mark.parametrize("folder", [".", "skills"])
def test_a_broken_skill_is_not_copied_over_its_good_mirror(project, folder):
    before = project.copy("quest").edit("skills/wyvern-agent/SKILL.md", "## Foundation", "## Roots").contents()
    project.run("check", folder, *UNSAFE)
    assert (fixable_count(project, folder), project.contents()) == (0, before)


def test_a_files_own_fixes_come_before_those_across_files(project):
    """Otherwise the typo in one file's name would be copied into the file that names it rightly."""
    schema = {"properties": {"id": {"enum": ["harbour", "estuary"]}, "next": {"type": "string"}}}
    manifest = """
    version = 1
    files = ["*.stop.yaml"]
    links.next = { field = "/next", to = [{ field = "/id" }] }
    rules."stop/next" = { check = "reference-resolves", options.link = "next" }
    """
    project.write("advisorlint.toml", 'formats = ["own"]').write("own/stop/format.toml", manifest)
    project.write("own/stop/schema.json", json.dumps(schema))
    project.write("a.stop.yaml", "id: harbuor\n").write("b.stop.yaml", "id: estuary\nnext: harbour\n")
    result = project.run("check", "--diff", "--unsafe-fixes")
    assert "+id: harbour" in result.out
    assert "Would make 1 fix in 1 file." in result.err


def test_two_rules_that_insert_the_same_text_insert_it_once(project):
    rule = '{ check = "required-phrases", options = { phrases = ["Mind the gap"], append = "Mind the gap." } }'
    manifest = f'version = 1\nfiles = ["*.tip.md"]\nrules."tip/a" = {rule}\nrules."tip/b" = {rule}'
    project.write("advisorlint.toml", 'formats = ["own"]').write("own/tip/format.toml", manifest)
    project.write("a.tip.md", "---\nname: a\n---\nBoard early.\n").run("check", "--fix", "--unsafe-fixes")
    assert project.read("a.tip.md") == "---\nname: a\n---\nBoard early.\n\nMind the gap.\n"
