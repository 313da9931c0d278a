"""`advisorlint graph`."""

import re
from xml.etree import ElementTree

import pytest
from workbench import DEBATES, FINANCE, PRODUCT, ROOT

CONFIG = "advisorlint.toml"
SAFETY = "executives/safety-executive.identity.toml"
DEPUTY = "executives/deputy.identity.toml"
JURY = "formats/jury/format.toml"


def arrows(project, *arguments):
    """Each arrow of the flowchart, with the first name of each of its nodes."""
    output = project.run("graph", *arguments).out
    names = dict(re.findall(r'(g\d+n\d+)[(\[{]+"([^,"]*)', output))
    lines = re.findall(r'(g\d+n\d+) ([<=.>x-]+)(?:\|"?(.*?)"?\|)? (g\d+n\d+)', output)
    return [(names[start], arrow, label, names[end]) for start, arrow, label, end in lines]


def matrix(project, *arguments):
    return ElementTree.fromstring(project.run("graph", "--format", "svg", *arguments).out)


def cells(project, *arguments):
    """The text that each marked cell shows, by its tip."""
    groups = matrix(project, *arguments).findall(".//{*}g[{*}title]")
    return {group.findtext("{*}title"): group.findtext("{*}text") for group in groups}


def texts(project, *arguments):
    return [text.text for text in matrix(project, *arguments).findall(".//{*}text")]


@pytest.fixture
def shared_title(project):
    """Two executives are Chief Safety Officer, and the product executive names that role in vain."""
    project.copy("boardroom").write(DEPUTY, project.read(SAFETY).replace("Caspian Vornholt", "Wren Aldous"))
    return project.edit(PRODUCT, "Benedikta Oyelaran", "Chief Safety Officer")


@pytest.fixture
def jury(project):
    page = (ROOT / "docs/own-formats.md").read_text(encoding="utf-8")
    project.write(JURY, re.search(rf"`{JURY}`:\n\n```toml\n(.*?)```", page, re.DOTALL)[1])
    project.write(CONFIG, 'formats = ["formats"]').write("juries/bo.yaml", "name: bo").write(
        "juries/cy.yaml", "name: cy"
    )
    stances = "[{towards: bo, attitude: doubts}, {towards: cy, attitude: fears}, {towards: al}]"
    return project.write("juries/al.yaml", f"name: al\nstances: {stances}")


def test_arrows_have_affinities_and_are_merged_only_if_those_agree(project):
    drawn = arrows(project.copy("boardroom"))
    assert drawn[:2] == [
        ("Odile Marchbank", "<-->", "CHALLENGER", "Ravi Thistlewood"),
        ("Odile Marchbank", "-->", "ALLY", "Caspian Vornholt"),
    ]
    assert ("Caspian Vornholt", "-->", "STRONG_ALLY", "Odile Marchbank") in drawn
    assert len(drawn) == 7


@pytest.mark.parametrize("flags", [[], ["--around", "Caspian Vornholt"]])
def test_each_arrow_has_the_colour_that_the_legend_gives_its_label(shared_title, flags):
    project = shared_title.copy("boardroom", to="west").copy("council", to="middle")
    output = project.run("graph", *flags).out
    legend = dict(re.findall(r'mark\d\["(\w+)"\]\n.*fill:(#\w+)', output))
    styles = re.findall(r"linkStyle (\S+) stroke:(\S+)", output)
    colours = {int(number): colour for numbers, colour in styles for number in numbers.split(",")}
    labels = [label.partition(",")[0] for _, _, label, _ in arrows(project, *flags)]
    assert len(set(legend.values())) == 5
    assert colours == {number: legend[label] for number, label in enumerate(labels) if label in legend}


def test_the_matrix_shows_affinity_without_colour(project):
    drawn = cells(project.copy("boardroom"))
    assert {tip.rpartition(": ")[2]: symbol for tip, symbol in drawn.items()} == {
        "STRONG_ALLY": "+2",
        "ALLY": "+1",
        "NEUTRAL": "0",
        "CHALLENGER": "−1",
        "STRONG_CHALLENGER": "−2",
    }
    assert len(drawn) == 8
    assert texts(project)[1:5] == ["+2", "STRONG_ALLY", "+1", "ALLY"]


def test_a_link_to_a_role_is_drawn_once(shared_title):
    assert [arrow for arrow in arrows(shared_title) if arrow[0] == "Ravi Thistlewood"] == [
        ("Ravi Thistlewood", "==>", "ALLY, one-way", "Chief Safety Officer")
    ]
    assert "held by Wren Aldous and Caspian Vornholt" in shared_title.run("graph").out
    assert len(cells(shared_title)) == 10
    assert "Chief Safety Officer ×2" in texts(shared_title)
    assert "Wren Aldous" not in texts(shared_title)


def test_one_way_is_stressed_for_each_finding_even_in_the_baseline(shared_title):
    count = shared_title.rules().count("nexus/one-way-relationship")
    shared_title.run("check", "--write-baseline", "accepted.json")
    shared_title.write(CONFIG, 'baseline = "accepted.json"')
    assert sum(tip.endswith("one-way") for tip in cells(shared_title)) == count == 2
    assert sum(arrow == "==>" for _, arrow, _, _ in arrows(shared_title)) == count


def test_it_is_not_stressed_where_the_rule_is_ignored(shared_title):
    shared_title.write(CONFIG, 'ignore = ["nexus/one-way-relationship"]')
    assert "one-way" not in shared_title.run("graph").out + shared_title.run("graph", "--format", "svg").out


def test_seats_have_topics_and_none_needs_an_answer(project):
    project.copy("council").edit(DEBATES, "external: Marit Quenneville", "night-porter")
    drawn = arrows(project)
    assert ("ingrid-solvang", "-->", "outsourcing maintenance", "night-porter") in drawn
    assert "one-way" not in project.run("graph").out
    number = cells(project)["ingrid-solvang names night-porter: outsourcing maintenance"]
    assert texts(project)[texts(project).index("outsourcing maintenance") - 1] == number


def test_two_disagreements_with_one_seat_both_show(project):
    project.copy("council").edit(DEBATES, "external: Marit Quenneville", "tobias-okonkwo")
    assert len([arrow for arrow in arrows(project) if arrow[0] == "ingrid-solvang"]) == 2
    assert "spare capacity; stock; recovery from failure / outsourcing maintenance" in texts(project)


def test_names_that_lead_to_no_file(project):
    project.copy("council").copy("boardroom").edit(FINANCE, "Ravi Thistlewood", "Nobody")
    assert ("Odile Marchbank", "-.-x", "CHALLENGER, unresolved", "Nobody") in arrows(project)
    assert ("ingrid-solvang", "-.->", "outsourcing maintenance", "external#58; Marit Quenneville") in arrows(project)
    assert cells(project)["Odile Marchbank names Nobody: CHALLENGER: names nobody"] is None


def test_a_file_with_errors_is_drawn_as_far_as_it_can_be_read(project):
    project.copy("boardroom").edit(FINANCE, '"ALLY"', '"PAL"').write(PRODUCT, "[broken")
    assert ("Odile Marchbank", "-->", "", "Caspian Vornholt") in arrows(project)
    assert "product-executive.identity.toml (not readable)" in texts(project)


def test_a_name_that_a_broken_file_may_have_is_not_called_unresolved(project):
    project.copy("boardroom").edit(FINANCE, "[soul]", "[soul").edit(PRODUCT, "Benedikta Oyelaran", "Nobody")
    assert ("Caspian Vornholt", "-.->", "STRONG_ALLY, unchecked", "Odile Marchbank") in arrows(project)
    assert [tip for tip in cells(project) if "names nobody" in tip] == [
        "Ravi Thistlewood names Nobody: ALLY: names nobody"
    ]
    assert "Odile Marchbank (unchecked)" in texts(project)
    assert project.run("graph", "--around", "Odile Marchbank").err.startswith(f"{FINANCE} cannot be read")


def test_one_way_is_not_stressed_while_a_broken_holder_of_the_title_may_answer(shared_title):
    shared_title.edit(DEPUTY, "Odile Marchbank", "Ravi Thistlewood").edit(DEPUTY, "[soul]", "[soul")
    assert ("Ravi Thistlewood", "-->", "ALLY", "Caspian Vornholt") in arrows(shared_title, PRODUCT)
    shared_title.write(CONFIG, 'ignore = ["syntax"]')
    assert ("Ravi Thistlewood", "-->", "ALLY", "Caspian Vornholt") in arrows(shared_title, PRODUCT)


def test_a_note_names_a_companion_whose_references_cannot_be_read(project):
    project.copy("council").write(DEBATES, b"\xff\xfe\xfd").write("skills/night-porter/evals.md", b"\xff\xfe\xfd")
    [note] = project.run("graph").err.splitlines()
    assert note.startswith(f"{DEBATES} cannot be read")


def test_around_keeps_the_references_from_and_to_one_advisor(project):
    project.copy("boardroom")
    assert arrows(project, "--around", "Odile Marchbank") == [
        arrow for arrow in arrows(project) if "Odile Marchbank" in arrow
    ]
    assert arrows(project, "--around", "Chief Financial Officer") == arrows(project, "--around", "Odile Marchbank")
    assert "Benedikta" not in project.run("graph", "--around", "Odile Marchbank", "--format", "svg").out


def test_around_includes_those_who_name_its_role(shared_title):
    drawn = arrows(shared_title, "--around", "Wren Aldous")
    assert ("Ravi Thistlewood", "==>", "ALLY, one-way", "Chief Safety Officer") in drawn
    assert ("Chief Safety Officer", "-.-", "held by", "Wren Aldous") in drawn
    assert "Caspian Vornholt" not in [start for start, *_ in drawn]


def test_around_leaves_out_other_collections_and_draws_a_loner(project):
    project.copy("boardroom").copy("council").write(DEPUTY, 'executive_name = "Wren Aldous"')
    assert "relationships" not in project.run("graph", "--around", "night-porter").out
    assert texts(project, "--around", "Wren Aldous")[-2:] == ["Wren Aldous", "Wren Aldous"]


def test_around_suggests_a_name(project):
    result = project.copy("boardroom").run("graph", "--around", "odile marchbank")
    assert (result.status, result.out) == (3, "")
    assert 'did you mean "Odile Marchbank"?' in result.err


def test_a_users_link_has_marks_and_other_labels_are_written_out(jury):
    assert cells(jury) == {"al names bo: doubts": "?", "al names cy: fears": "1", "al names al": None}


def test_a_label_may_be_a_number(jury):
    assert "al names cy: 0" in cells(jury.edit("juries/al.yaml", "fears", "0"))


def test_the_labels_of_a_private_format_are_not_drawn(jury):
    jury.edit(JURY, "version = 1", "version = 1\nprivate = true")
    assert [label for _, _, label, _ in arrows(jury)] == ["", "", ""]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("#0072b2", 'red\\" onload=\\"x', "colour"),
        ('"/stances/*/attitude"', '"attitude"', "labelled-by"),
        ('"/stances/*/attitude"', '"/stances/*/my_attitude"', "myAttitude"),
        ('labelled-by = "/stances/*/attitude"', "", "labelled-by"),
    ],
)
def test_a_mistake_in_a_label_is_reported(jury, old, new, named):
    result = jury.edit(JURY, old, new).run("graph")
    assert (result.status, named in result.err.partition("\n")[0] + result.err.partition("help")[2]) == (3, True)


def test_text_from_a_file_stays_text(project):
    project.copy("boardroom").edit(FINANCE, "Odile Marchbank", '</text>\\"]-->`x` & _a_ \\u001b')
    project.copy("council").edit(DEBATES, "outsourcing maintenance", '- 1. "| <script>x</script> **a** \x1b')
    labels = re.findall(r'[\[{|]"(.*)"[\]}|]', project.run("graph").out)
    assert [label for label in labels if not re.fullmatch(r"([^\W_]|(?<=\w)[_-](?=\w)|[ ,]|#\d+;)*", label)] == []
    tags = {element.tag.partition("}")[2] for element in matrix(project).iter()}
    assert tags == {"svg", "title", "rect", "g", "circle", "path", "text"}


@pytest.mark.parametrize(("path", "text"), [("advisorlint.toml", 'exclude = ["old/"]'), (".gitignore", "old/")])
def test_it_leaves_out_a_backup_that_is_skipped(project, path, text):
    without_backup = project.copy("boardroom").write(path, text).run("graph").out
    project.write("executives/old/finance.identity.toml", project.read(FINANCE))
    assert project.run("graph").out == without_backup


def test_it_shows_an_excluded_file_that_others_name(project):
    whole = project.copy("boardroom").run("graph").out
    assert project.write("advisorlint.toml", 'exclude = ["finance-*"]').run("graph").out == whole
