"""Rules that look at several files."""

from unicodedata import normalize

import pytest
from workbench import FINANCE, PRODUCT, VALID

ONE_WAY = "nexus/one-way-relationship"
ANSWER = 'executive_name = "Chief Financial Officer"'
READING = "knowledge/readings/2026-05-22-mateo-brisendine-natal-vocational.md"
MATEO = "knowledge/entities/people/mateo-brisendine.md"
WYVERN = "skills/wyvern-agent/SKILL.md"


@pytest.fixture
def board(project):
    """Odile names Ravi, who does not answer."""
    return project.copy("boardroom").edit(PRODUCT, ANSWER, 'executive_name = "Caspian Vornholt"')


def test_one_file_consults_its_roster_and_is_reported_on_alone(board):
    [finding] = board.findings(FINANCE)
    assert (finding.rule, finding.path) == (ONE_WAY, FINANCE)
    assert PRODUCT in finding.help


def test_a_roster_reaches_into_subfolders_and_two_rosters_never_mix(project):
    project.copy("boardroom").copy("boardroom", "other").write("executives/deep/.keep", "")
    (project.root / PRODUCT).rename("executives/deep/product.identity.toml")
    assert project.rules() == []


def test_a_peer_that_does_not_parse_may_hold_the_answer(board):
    assert board.edit(PRODUCT, "[soul]", "[soul").rules() == ["syntax"]


def test_a_peer_with_schema_errors_still_counts(board):
    assert board.edit(PRODUCT, "[soul]", "[sole]").rules(FINANCE) == [ONE_WAY]


def test_for_a_role_one_holder_who_answers_is_enough(project):
    project.copy("boardroom").write(
        "executives/second.identity.toml", 'executive_name = "B"\ntitle = "Chief Safety Officer"'
    )
    assert project.rules(FINANCE) == []


def test_a_name_is_suggested_among_thousands(project):
    for number in range(400):
        project.write(f"executives/e{number}.identity.toml", f'executive_name = "Keeper {number * 7919:07}"')
    project.copy("boardroom").edit(FINANCE, "Ravi Thistlewood", "Tavi Thistlewood")
    assert project.findings(FINANCE)[0].help.startswith('did you mean "Ravi Thistlewood"?')


def test_an_invisible_difference_in_a_name_is_shown(project):
    [finding] = project.copy("boardroom").edit(FINANCE, "Ravi Thistlewood", "Ravi\u00a0Thistlewood").findings(FINANCE)
    assert finding.message.startswith('"Ravi\\u00a0Thistlewood" names no')


def test_a_mirror_is_reported_once_at_the_first_line_that_differs(project):
    project.copy("quest").edit(f".claude/{WYVERN}", "three dives", "four dives")
    [(rule, line)] = project.marks()
    assert (rule, line[:34]) == ("campaign/mirror", "An encounter has up to three dives")


def test_a_mirror_may_have_other_line_ends(project):
    assert project.copy("quest").write(WYVERN, project.read(WYVERN).replace("\n", "\r\n")).rules() == []


@pytest.mark.parametrize(
    ("person", "rules"),
    [
        ("mateo-brisendine", []),
        ("MATEO BRISENDINE", []),
        ("bris", []),
        ("Mateo", []),
        ("Tarrant", ["astral/ambiguous-person"]),
        ("Hester", ["astral/file-name", "astral/chart"]),
        ("Quill", ["astral/unknown-person"]),
    ],
)
def test_whom_a_reading_is_for(project, person, rules):
    assert project.copy("almanac").edit(READING, "person: Teo", f"person: {person}").rules() == rules


@pytest.mark.parametrize(
    ("day", "time", "utc", "agrees"),
    [
        ("2021-11-07", "01:30", "08:30", True),  # The hour was repeated.
        ("2021-11-07", "01:30", "09:30", True),
        ("2021-11-07", "01:30", "10:30", False),
        ("2021-03-14", "02:30", "10:30", False),  # The hour was skipped.
        ("2021-07-01", "01:30", "09:30", False),
    ],
)
def test_a_birth_time_goes_by_real_zone_data(project, day, time, utc, agrees):
    project.copy("almanac").edit(MATEO, "1991-11-23", day).edit(MATEO, "21:40:30", time)
    assert project.edit(MATEO, "1991-11-24T05:40:30", f"{day}T{utc}:00").rules() == ([] if agrees else ["astral/birth"])


@pytest.mark.parametrize("zone", ["PST", "Los Angeles", "america/los_angeles"])
def test_a_zone_must_have_its_iana_name(project, zone):
    assert project.copy("almanac").edit(MATEO, "America/Los_Angeles", zone).marks() == [("astral/birth", zone)]


def test_another_wikis_people_are_left_alone(project):
    assert project.write("entities/people/ada.md", "# Ada\n").check().status == 3


@pytest.fixture
def mirrored(project):
    """A skill and its copy both name a tool."""
    project.copy("quest").edit(WYVERN, "three dives", "three Bash dives")
    return project.write(f".claude/{WYVERN}", project.read(WYVERN))


def test_a_finding_that_a_copy_shares_is_reported_on_the_original(mirrored):
    assert [finding.path for finding in mirrored.findings()] == [WYVERN]
    assert [finding.path for finding in mirrored.findings(".claude")] == [f".claude/{WYVERN}"]


def test_a_finding_of_the_copy_alone_is_reported_on_it(mirrored):
    mirrored.edit(f".claude/{WYVERN}", "## Overview", "WebFetch\n\n## Overview")
    assert mirrored.marks(ignore="campaign/mirror") == [
        ("campaign/tool-reference", tool) for tool in ("WebFetch", "Bash")
    ]


def test_a_baseline_accepts_a_shared_finding_in_both_files(mirrored):
    mirrored.run("check", "--write-baseline", "baseline.json")
    assert [mirrored.check("--baseline", "baseline.json", path).status for path in (".", ".claude")] == [0, 0]


def test_a_knowledge_base_with_only_people_is_known_by_any_one_of_them(project):
    project.write("entities/people/ada.md", "---\nslug: ada\nname: Ada\n---\n")
    assert project.check().status == 3
    project.write("entities/people/mateo-brisendine.md", (VALID / "almanac" / MATEO).read_bytes())
    assert {(finding.path, finding.rule) for finding in project.findings()} == {("entities/people/ada.md", "schema")}
    assert project.rules("entities/people/ada.md") == ["schema", "schema"]


def test_a_copy_has_the_status_of_the_findings_that_are_reported_on_its_original(mirrored):
    statuses = {file["path"]: file["status"] for file in mirrored.check().json["files"]}
    assert (statuses[WYVERN], statuses[f".claude/{WYVERN}"]) == ("warn", "warn")


@pytest.mark.parametrize(
    ("others", "reported"), [(["Fen"], []), (["Fen", "Moor"], ["0"]), (["Fen", "Fen", "Moor"], [])]
)
def test_a_usual_value_needs_more_than_half_of_the_files(project, others, reported):
    profile = project.copy("night-train", "source").read("source/profile-packs/night-train/cat.md")
    for number, theme in enumerate([*others, "Moor"]):
        project.write(f"profile-packs/mixed/{number}.md", profile.replace("Night Train", theme))
    findings = project.findings("profile-packs", select="profile/theme")
    assert [finding.path for finding in findings] == [f"profile-packs/mixed/{number}.md" for number in reported]


@pytest.mark.parametrize(("in_person", "in_reading"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_name_is_found_however_its_accents_are_encoded(project, in_person, in_reading):
    project.copy("almanac").edit("knowledge/entities/people/mateo-brisendine.md", "Teo", normalize(in_person, "Téo"))
    assert project.edit(READING, "person: Teo", normalize(in_reading, "person: Téo")).rules() == []


def test_a_reading_is_never_for_a_person_in_another_knowledge_base(project):
    project.copy("almanac", "mine").copy("almanac", "theirs")
    for person in (project.root / "mine/knowledge/entities/people").iterdir():
        person.unlink()
    assert project.rules("mine") == ["astral/unknown-person"] * 2


@pytest.mark.parametrize(
    ("name", "is_misfiled"),
    [
        ("hester-tarrant-natal", True),
        ("hester-tarrant", True),
        ("mateo-brisendine-hester-tarrant", False),
        ("natal", False),
    ],
)
def test_a_reading_filed_under_another_person(project, name, is_misfiled):
    (project.copy("almanac").root / READING).rename(f"knowledge/readings/2026-05-22-{name}.md")
    assert project.marks() == [("astral/file-name", "Teo")] * is_misfiled


def test_one_slug_may_be_the_start_of_another(project):
    person = "---\nslug: mateo\nname: Matt Oak\nrelationship: client\nbirth: {date: 1990-01-02}\n---\n"
    assert project.copy("almanac").write("knowledge/entities/people/mateo.md", person).rules() == []


@pytest.mark.parametrize(
    ("content", "is_json"), [("", False), ('{"sun": ', False), (b"\xff", False), ("\ufeff{}", True)]
)
def test_a_chart_must_be_json(project, content, is_json):
    findings = project.copy("almanac").write("knowledge/charts/mateo-brisendine-c495e071.json", content).findings()
    reported = [(finding.rule, "not JSON" in finding.message) for finding in findings]
    assert reported == ([] if is_json else [("astral/chart", True)])


@pytest.mark.parametrize(("day", "agrees"), [("21", False), ("22", True), ("24", True), ("25", False)])
@pytest.mark.parametrize("line", ["  tz: America/Los_Angeles\n", "  time: 21:40:30\n"])
def test_without_a_zone_or_a_time_utc_is_within_a_day(project, line, day, agrees):
    project.copy("almanac").edit(MATEO, line, "").edit(MATEO, "1991-11-24T", f"1991-11-{day}T")
    assert project.rules() == ([] if agrees else ["astral/birth"])
