"""`advisorlint rename`. tests/lsp/ has the cases that it shares with the language server."""

import os

import pytest
from workbench import DEBATES, FINANCE, PRODUCT, SEAT

DEPUTY = "executives/deputy.identity.toml"
TITLE = "Chief Financial Officer"


@pytest.fixture
def roster(project):
    """Two executives hold one title."""
    project.copy("boardroom")
    deputy = project.read(FINANCE).replace("Odile Marchbank", "Imre Fallowfield")
    return project.write(DEPUTY, deputy[: deputy.index("[[relationships]]")])


def with_replaced(contents, old, new):
    return {path: content.replace(old.encode(), new.encode()) for path, content in contents.items()}


@pytest.mark.parametrize(("old", "places"), [("Odile Marchbank", 2), (TITLE, 3)])
@pytest.mark.parametrize("path", [[], ["executives"], [PRODUCT]])
def test_a_name_or_a_shared_title_changes_with_its_references(roster, old, places, path):
    roster.write(PRODUCT, "\ufeff" + roster.read(PRODUCT).replace("\n", "\r\n"))
    expected = with_replaced(roster.contents(), old, "Zoë Quill")
    result = roster.run("rename", old, "Zoë Quill", *path)
    assert result == (0, f'Renamed "{old}" to "Zoë Quill": {places} places in {places} files.\n', "")
    assert roster.contents() == expected


def test_diff_is_a_patch_and_writes_nothing(roster):
    before = roster.contents()
    result = roster.run("rename", TITLE, "Treasurer", "--diff")
    assert (result.status, roster.contents()) == (0, before)
    assert result.err.startswith("Would rename")
    roster.write("../rename.patch", result.out).git("apply", "../rename.patch")
    assert roster.contents() == with_replaced(before, TITLE, "Treasurer")


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("Odile Marchbanks", "Ida", 'did you mean "Odile Marchbank"?'),
        (TITLE, "Chief Product Officer", f"already a name of {PRODUCT}"),
        (TITLE, "Imre Fallowfield", f"already a name of {DEPUTY}"),
        (TITLE, " ", "one line of text"),
        (TITLE, "a\nb", "one line of text"),
    ],
)
def test_a_refusal_changes_nothing_and_says_why(roster, old, new, says):
    before = roster.contents()
    result = roster.run("rename", old, new)
    assert (result.status, result.out, roster.contents()) == (3, "", before)
    assert result.err.startswith("advisorlint: nothing was renamed: ")
    assert says in result.err


@pytest.mark.parametrize("broken", [PRODUCT, DEPUTY])
def test_a_broken_file_that_has_the_name_stops_it(roster, broken):
    before = roster.edit(broken, "[soul]", "[soul").contents()
    assert f"{broken} has errors" in roster.run("rename", TITLE, "Treasurer").err
    assert roster.contents() == before


def test_two_executives_with_one_name_are_not_one(roster):
    roster.edit(DEPUTY, "Imre Fallowfield", "Odile Marchbank")
    assert "means 2 files" in roster.run("rename", "Odile Marchbank", "Ida").err


def test_two_rosters_need_a_path(project):
    project.copy("boardroom", "north").copy("boardroom", "south")
    assert "north/executives and south/executives" in project.run("rename", TITLE, "Treasurer").err
    assert project.run("rename", TITLE, "Treasurer", "south").status == 0
    assert (TITLE in project.read(f"north/{PRODUCT}"), TITLE in project.read(f"south/{PRODUCT}")) == (True, False)


def test_a_read_only_file_stops_it(roster):
    before = roster.contents()
    os.chmod(PRODUCT, 0o444)
    result = roster.run("rename", TITLE, "Treasurer")
    assert (result.status, f"{PRODUCT} cannot be changed" in result.err, roster.contents()) == (3, True, before)


@pytest.mark.parametrize(("error", "status"), [(OSError(28, "No space left on device"), 3), (KeyboardInterrupt(), 130)])
def test_a_failure_half_way_is_undone(roster, monkeypatch, error, status):
    replace = os.replace

    def fail_for_the_last_file(source, target):
        if str(target).endswith(PRODUCT):
            raise error
        replace(source, target)

    before = roster.contents()
    monkeypatch.setattr(os, "replace", fail_for_the_last_file)
    assert (roster.run("rename", TITLE, "Treasurer").status, roster.contents()) == (status, before)


def test_a_failed_move_undoes_the_edits(project, monkeypatch):
    def refuse(source, target):
        raise PermissionError(13, "Permission denied")

    before = project.copy("council").contents()
    monkeypatch.setattr(os, "rename", refuse)
    result = project.run("rename", "ingrid-solvang", "the-lock-keeper")
    assert "nothing was renamed: skills/ingrid-solvang cannot be changed: permission denied" in result.err
    assert project.contents() == before


def test_no_link_is_followed_out_of_the_project(roster):
    os.rename(PRODUCT, "../product.identity.toml")
    os.symlink("../../product.identity.toml", PRODUCT)
    assert "out of the project" in roster.run("rename", TITLE, "Treasurer").err
    assert TITLE in roster.read(FINANCE)


def test_a_takedown_moves_the_seat_and_lists_what_is_left(project):
    project.copy("council").write("README.md", "# Council\n\nAsk Ingrid\nSolvang. Solvang's tides.\n\nSolvangs.\n")
    os.makedirs("installed")
    os.symlink("../skills/ingrid-solvang", "installed/tides")
    result = project.run("rename", "ingrid-solvang", "the-lock-keeper", "skills")
    moved_seat = SEAT.replace("ingrid-solvang", "the-lock-keeper")
    assert "Moved skills/ingrid-solvang to skills/the-lock-keeper.\n" in result.out
    assert project.rules("skills") == []
    assert not os.path.exists(DEBATES)
    listed = [line.split(":")[:2] for line in result.out.splitlines() if line.startswith("skills/")]
    lines = enumerate(project.read(moved_seat).splitlines(), 1)
    assert [int(line) for path, line in listed if path == moved_seat] == [n for n, text in lines if "Solvang" in text]

    project.run("rename", "the-lock-keeper", "ingrid-solvang", "skills")
    left = project.run("rename", "ingrid-solvang", "the-lock-keeper", "--diff").err
    assert (
        "README.md:3:5: Ask Ingrid\nREADME.md:4:10: Solvang. Solvang's tides.\ninstalled/tides:1:1: a symbolic" in left
    )


def test_private_text_is_not_printed(project):
    person = next(path for path in project.copy("almanac").contents() if "/people/" in path)
    slug = os.path.basename(person).removesuffix(".md")
    project.write(person, project.read(person) + f"\n{slug} fears Zebedee.\n")
    result = project.run("rename", slug, "someone-else", "--diff")
    assert (result.status, result.out) == (0, "")
    assert f"{person}:" in result.err
    assert "Zebedee" not in result.err
    assert "Bris" not in project.run("rename", "Brix", "someone-else").err


def test_a_persons_charts_move_with_their_slug(project):
    assert project.copy("almanac").run("rename", "elowen-tarrant", "elowen-moss").status == 0
    assert project.rules() == []
    assert not any("elowen-tarrant" in name for name in os.listdir("knowledge/charts"))


@pytest.mark.parametrize("old", ["Odile Marchbank", TITLE, "Ravi Thistlewood"])
def test_a_backup_is_neither_changed_nor_in_the_way(roster, old):
    backup = roster.read(FINANCE)
    roster.write(".gitignore", "*.old.*\n").write("executives/finance.old.identity.toml", backup)
    assert roster.run("rename", old, "Ida Quill").status == 0
    assert (roster.read("executives/finance.old.identity.toml"), roster.rules()) == (backup, [])


def test_a_takedown_lists_the_subjects_surname_and_file_names(project):
    project.copy("council").run("rename", "ingrid-solvang", "ingrid")
    project.write("notes.md", "Ask Solvang.\n").write("docs/ingrid.txt", "Tides.\n")
    output = project.run("rename", "ingrid", "the-lock-keeper").out
    assert "docs/ingrid.txt:1:1: the file's name\nnotes.md:1:5: Ask Solvang.\n" in output


def test_a_mention_among_private_files_is_listed_without_its_text(roster):
    roster.copy("almanac").write("knowledge/diary.txt", "Odile Marchbank fears Zebedee.\n")
    output = roster.write("notes.txt", "Ask Odile Marchbank.\n").run("rename", "Odile Marchbank", "Ida").out
    assert output.endswith("knowledge/diary.txt:1:1\nnotes.txt:1:5: Ask Odile Marchbank.\n")
