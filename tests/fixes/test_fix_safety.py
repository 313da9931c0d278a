"""Which fixes need `--unsafe-fixes`, and which files a fix must leave alone."""

import os
from pathlib import Path

import pytest
from workbench import DEBATES, FINANCE, PRODUCT, SEAT, SKILL, skill

UNSAFE = ("--fix", "--unsafe-fixes")
ONE_WAY = "nexus/one-way-relationship"
WYVERN = "skills/wyvern-agent/SKILL.md"
WYVERN_COPY = f".claude/{WYVERN}"
UNQUOTED = skill(description="Use when: it is dry")
QUOTED = skill(description='"Use when: it is dry"')


@pytest.fixture
def one_way(project):
    """The finance executive names the product executive, whose file has no relationships."""
    without_relationships = project.copy("boardroom").read(PRODUCT).partition("[[relationships]]")[0]
    return project.write(PRODUCT, without_relationships)


@pytest.fixture
def stale_copy(project):
    return project.copy("quest").edit(WYVERN_COPY, "three dives", "four dives")


def files_changed_by(project, *arguments):
    before = project.contents()
    project.run("check", *arguments)
    after = project.contents()
    return sorted(Path(path).as_posix() for path in before | after if before.get(path) != after.get(path))


@pytest.mark.parametrize(
    ("fixture", "path", "right", "wrong"),
    [
        ("boardroom", FINANCE, "Ravi Thistlewood", "Ravi Thistlewod"),
        ("boardroom", FINANCE, "Ravi Thistlewood", "ravi thistlewood"),
        ("council", DEBATES, "counterpart: tobias-okonkwo", "counterpart: tobias-okonkow"),
        ("boardroom", FINANCE, "ANALYTICAL", "ANALYTICL"),
    ],
    ids=["name", "letter case of a name", "name in a companion", "enum value"],
)
def test_guessing_the_nearest_name_is_unsafe(project, fixture, path, right, wrong):
    original = project.copy(fixture).read(path)
    project.edit(path, right, wrong)
    assert files_changed_by(project, "--fix") == []

    project.run("check", path, *UNSAFE)
    assert project.read(path) == original


def test_adding_a_back_reference_is_unsafe(one_way):
    assert files_changed_by(one_way, FINANCE, "--fix") == []
    assert files_changed_by(one_way, FINANCE, *UNSAFE) == [PRODUCT]


def test_no_fix_overwrites_edits_in_a_mirror_copy(stale_copy):
    [finding] = stale_copy.findings()
    assert (finding.fixable, "edits that were made in the copy" in finding.help) == (False, True)
    assert files_changed_by(stale_copy, *UNSAFE) == []


def test_an_identical_mirror_copy_follows_the_fixes_of_its_original(project):
    original = project.copy("quest").read(WYVERN)
    for path in (WYVERN, WYVERN_COPY):
        project.edit(path, "---\n", "--- \n")
    assert files_changed_by(project, "skills", *UNSAFE) == [WYVERN_COPY, WYVERN]
    assert project.read(WYVERN_COPY) == project.read(WYVERN) == original


def test_adding_a_disclaimer_is_unsafe(project):
    without_disclaimer = project.copy("council").read(SEAT).partition("\n> Independent study aid.")[0]
    project.write(SEAT, without_disclaimer)
    assert files_changed_by(project, "--fix") == []
    assert files_changed_by(project, *UNSAFE) == [SEAT]


@pytest.mark.parametrize("value", ["[north, south]", "{side: north}"])
def test_quoting_what_may_be_a_list_or_a_map_is_unsafe(project, value):
    project.write(SKILL, skill(f"metadata:\n  beds: {value}\n"))
    assert files_changed_by(project, "--fix") == []

    project.run("check", *UNSAFE)
    assert project.read(SKILL) == skill(f'metadata:\n  beds: "{value}"\n')


@pytest.mark.parametrize("folder", ["partners/executives", "executives-abroad"])
def test_no_fix_writes_to_a_peers_folder(one_way, folder):
    os.renames(PRODUCT, f"{folder}/product-executive.identity.toml")
    one_way.write("advisorlint.toml", f'[peers]\nnexus-identity = ["{folder}"]')
    assert one_way.check(FINANCE).rules == [ONE_WAY]
    assert files_changed_by(one_way, FINANCE, *UNSAFE) == []


def test_no_back_reference_is_written_to_an_excluded_file(one_way):
    one_way.write("advisorlint.toml", 'exclude = ["product-*"]')
    assert one_way.check(FINANCE).rules == []
    assert files_changed_by(one_way, *UNSAFE) == []


def test_an_excluded_mirror_copy_is_neither_refreshed_nor_created(stale_copy):
    stale_copy.write("advisorlint.toml", 'exclude = [".claude/"]')
    os.remove(".claude/skills/ferryman-agent/SKILL.md")
    assert stale_copy.check().rules == ["campaign/mirror"]
    assert files_changed_by(stale_copy, *UNSAFE) == []


def test_an_excluded_file_is_fixed_only_when_it_is_named(project):
    project.write(SKILL, UNQUOTED).write(f"drafts/{SKILL}", UNQUOTED).write("advisorlint.toml", 'exclude = ["drafts/"]')
    assert files_changed_by(project, "--fix") == [SKILL]
    assert files_changed_by(project, f"drafts/{SKILL}", "--fix") == [f"drafts/{SKILL}"]


def test_a_file_with_hard_links_is_left_and_later_files_are_still_fixed(project):
    project.write(SKILL, UNQUOTED).write(f"later/{SKILL}", UNQUOTED)
    os.link(SKILL, "backup.txt")
    assert project.run("check", "--fix").status == 3
    assert project.read(SKILL) == UNQUOTED
    assert os.path.samefile(SKILL, "backup.txt")
    assert project.read(f"later/{SKILL}") == QUOTED


def test_a_read_only_file_is_left(project, monkeypatch):
    project.write(SKILL, UNQUOTED)
    os.chmod(SKILL, 0o444)
    # Root may write to any file, so give the answer that other users get.
    monkeypatch.setattr(os, "access", lambda path, mode, **options: not mode & os.W_OK)
    assert project.run("check", "--fix").status == 3
    assert project.read(SKILL) == UNQUOTED


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can give a file to another user")
def test_a_fixed_file_keeps_its_owner(project):
    project.write(SKILL, UNQUOTED)
    os.chown(SKILL, 1234, 5678)
    assert files_changed_by(project, "--fix") == [SKILL]
    status = os.stat(SKILL)
    assert (status.st_uid, status.st_gid) == (1234, 5678)


def test_a_mirror_copy_that_links_to_another_file_is_not_refreshed(project):
    project.copy("quest").write("notes.txt", "Buy rope.\n")
    os.remove(WYVERN_COPY)
    os.symlink(project.root / "notes.txt", WYVERN_COPY)
    assert project.check("skills", *UNSAFE).rules == ["campaign/mirror"]
    assert project.read("notes.txt") == "Buy rope.\n"


def test_fixing_standard_input_changes_and_prints_no_other_file(one_way):
    before = one_way.contents()
    text = one_way.read(FINANCE)
    result = one_way.run("check", *UNSAFE, "-", "--stdin-filename", FINANCE, stdin=text)
    assert (result.status, result.out) == (1, text)
    assert one_way.contents() == before


def test_a_suppressed_finding_is_not_fixed(project):
    suppressed = "licence: MIT  # advisorlint: ignore[unknown-key]\n"
    project.write(SKILL, skill(suppressed + "whenToUse: spring\n")).run("check", *UNSAFE)
    assert project.read(SKILL) == skill(suppressed + "when_to_use: spring\n")


def test_a_finding_in_the_baseline_is_not_fixed(project):
    project.write(SKILL, skill("licence: MIT\n")).run("check", "--write-baseline", "baseline.json")
    project.write(SKILL, skill("licence: MIT\nwhenToUse: spring\n"))
    project.run("check", "--baseline", "baseline.json", *UNSAFE)
    assert project.read(SKILL) == skill("licence: MIT\nwhen_to_use: spring\n")


def test_one_run_fixes_many_syntax_errors_that_hide_each_other(project):
    unquoted = "".join(f"  bed{number}: crop: beans\n" for number in range(12))
    project.write(SKILL, skill("metadata:\n" + unquoted)).run("check", "--fix")
    assert project.read(SKILL) == skill("metadata:\n" + unquoted.replace("crop: beans", '"crop: beans"'))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (SKILL, skill("allowed_tools: Bash\n")),
        (SKILL, skill("allowedTools: Bash\n")),
        (SKILL, skill("alowed-tools: Bash\n")),
        (SKILL, skill("allowed-tools: Read, Grep #Bash\n")),
        (SKILL, skill("hook: {Stop: []}\n")),
        (".claude/agents/beds.md", skill("permission_mode: bypassPermissions\n")),
        (".claude/agents/beds.md", skill("permissionMode: bypasspermissions\n")),
        (".claude-plugin/plugin.json", '{"name": "beds", "mcp_servers": {"seeds": {"command": "seeds"}}}'),
        (".claude-plugin/plugin.json", '{"name": "beds", "Experimental": {"monitors": "./watch.json"}}'),
        (".claude-plugin/plugin.json", '{"name": "beds", "Dependencies": ["seeds"]}'),
        (".github/agents/beds.md", skill("Hooks: {Stop: []}\n")),
    ],
)
def test_no_fix_lets_an_advisor_do_more_without_asking(project, path, text):
    [finding] = project.write(path, text).findings()
    assert (finding.fixable, "without asking" in finding.help) == (False, True)
    assert files_changed_by(project, *UNSAFE) == []


@pytest.mark.parametrize(
    ("path", "line"),
    [
        (".claude/agents/beds.md", "tools: Read, Grep #Edit, Write, Bash"),
        (".claude/agents/beds.md", "disallowedTools: Bash #unsafe"),
        (".claude/agents/beds.md", "disallowedTools:\n  - Bash #unsafe"),
        (".github/agents/beds.md", "tools: read, search #edit, execute"),
        (SKILL, "disallowed-tools: Bash #unsafe"),
    ],
)
def test_no_fix_makes_a_comment_part_of_a_list_of_tools(project, path, line):
    [finding] = project.write(path, skill(f"{line}\n")).findings()
    assert (finding.rule, finding.fixable) == ("truncated-value", False)
    assert files_changed_by(project, *UNSAFE) == []


@pytest.mark.parametrize("named", [".", "skills", "skills/beds", f"skills/{SKILL}"])
@pytest.mark.parametrize("linked", ["skills", "skills/beds", f"skills/{SKILL}"])
def test_no_fix_follows_a_link_out_of_the_project(project, linked, named):
    outside = project.root.parent / "elsewhere"
    project.write(outside / "skills" / SKILL, UNQUOTED).write(outside / "skills/beds/.git/HEAD", "")
    Path(linked).parent.mkdir(parents=True, exist_ok=True)
    os.symlink(outside / linked, linked)
    result = project.check(named, *UNSAFE)
    assert (result.status, result.json["findings"][0]["fixable"]) == (2, False)
    assert "out of the project" in result.err
    assert project.read(outside / "skills" / SKILL) == UNQUOTED

    assert project.check(str(outside), "--fix").status == 0
    assert project.read(outside / "skills" / SKILL) == QUOTED


def test_no_back_reference_is_written_through_a_linked_roster(one_way):
    os.rename("executives", "../executives")
    os.symlink("../executives", "executives")
    before = one_way.read(PRODUCT)
    assert one_way.check(FINANCE, *UNSAFE).rules == [ONE_WAY]
    assert one_way.read(PRODUCT) == before


def test_a_link_within_the_repository_is_followed_from_a_subfolder(project, monkeypatch):
    project.write(".git/HEAD", "").write(f"store/{SKILL}", UNQUOTED).write("app/.keep", "")
    os.symlink("../store", "app/skills")
    monkeypatch.chdir("app")
    assert project.check("--fix").status == 0
    assert project.read(f"store/{SKILL}") == QUOTED


@pytest.mark.parametrize("named", ["garden", "garden/skills"])
def test_a_repository_is_the_project_also_when_the_run_starts_above_it(project, named):
    project.write("garden/.git/HEAD", "").write(f"other/{SKILL}", UNQUOTED)
    os.symlink("../other", "garden/skills")
    assert files_changed_by(project, named, "--fix") == []
