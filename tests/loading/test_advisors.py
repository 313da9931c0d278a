"""What a loaded advisor has."""

import copy
import json
import pickle
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest
from workbench import DEBATES, FINANCE, PRODUCT, SEAT, SKILL, VALID, skill

import advisorlint
from advisorlint import Link, Section, load, load_all

SAFETY = "executives/safety-executive.identity.toml"


def sections_of(project, body):
    project.write(SKILL, skill(body=body))
    return load(SKILL).sections


def test_data_is_what_convert_prints_in_every_format(project):
    advisors = load_all(VALID)
    assert {advisor.format for advisor in advisors} == {
        path.parent.name for path in VALID.glob("../../schemas/*/schema.json")
    }
    assert [advisor.path for advisor in advisors] == [file.path for file in advisorlint.check_paths(VALID).files]
    for advisor in advisors:
        assert advisor.data == project.run("convert", advisor.path, "--to", "json", "--defaults").json


def test_data_has_defaults_and_dates_as_text_and_no_unknown_keys(project):
    project.copy("boardroom").edit(PRODUCT, "[soul]", "mood = 3\n[metadata]\nhired_on = 2024-05-06\n[soul]")
    executive = load(PRODUCT)
    assert executive.data["metadata"] == {"hired_on": "2024-05-06"}
    assert executive.data["relationships"][1]["tensionDomains"] == []
    assert "mood" not in executive.data
    assert [(finding.rule, finding.severity) for finding in executive.findings] == [("unknown-key", "warning")]
    assert (executive.body, executive.sections, executive.companions) == ("", (), ())


def test_a_seat_has_its_body_sections_and_companions(project):
    project.copy("council")
    seat = load("skills/ingrid-solvang")
    assert (seat.format, seat.path, seat.findings) == ("chiron-seat", SEAT, ())
    assert seat.body == project.read(SEAT).split("---\n", 2)[2]
    assert [section.title for section in seat.sections] == [
        "Priors",
        "Heuristics",
        "Refusals",
        "Voice",
        "Further reading",
    ]
    assert seat.section("Refusals").entries[0] == "Does not approve a schedule that works only in fair weather."
    assert set(seat.companions) == {path.as_posix() for path in Path(SEAT).parent.rglob("*.md")} - {SEAT}


@pytest.mark.parametrize(
    ("markdown", "entries"),
    [
        ("- one\n* two\n\n10) three", ("one", "two", "three")),
        ("- one\n  wrapped\nlazily", ("one\nwrapped\nlazily",)),
        ("1. one\n   - inner\n     - innermost\n\n   more", ("one\n- inner\n  - innermost\n\nmore",)),
        ("  -   one\n      wrapped\n  -   two", ("one\nwrapped", "two")),
        ("-\tone\n\twrapped", ("one\nwrapped",)),
        ("-\n  one\n  wrapped", ("one\nwrapped",)),
        ("- [ ] **one** <!-- why -->\n- `<!-- two -->`", ("[ ] **one**", "`<!-- two -->`")),
        ("- one\n\n### Later\n\n- två", ("one", "två")),
        ("```\n- code\n```\n\n> - quoted\n\n<!--\n- hidden\n-->", ()),
    ],
)
def test_entries(project, markdown, entries):
    assert sections_of(project, f"## Steps\n\n{markdown}\n\n# Appendix\n\n- other\n") == (
        Section(title="Steps", text=markdown, entries=entries),
    )


@pytest.mark.parametrize("heading", ["## 2. Priors (revised)", "## 🧭 **priors**", "Priors\n------"])
def test_a_heading_is_matched_as_the_rules_match_it(project, heading):
    project.copy("council").edit(SEAT, "## Priors", heading)
    assert len(load(SEAT).section("Priors").entries) == 5


def test_sections_with_one_name_are_joined_as_the_rules_count_them(project):
    whole = load_all(project.copy("council").root)[0].section("Priors")
    project.edit(SEAT, "- Customers", "\n## Priors, continued\n\n- Customers")
    joined = load(SEAT).section("Priors")
    assert (joined.title, joined.entries) == ("Priors", whole.entries)
    assert joined.text == whole.text.replace("- Customers", "\n## Priors, continued\n\n- Customers")


def test_a_section_is_found_under_the_other_title_that_its_format_allows(project):
    [path, *_] = (advisor.path for advisor in load_all(project.copy("quest").root / "skills"))
    project.edit(path, "## Foundation", "## Core Philosophy")
    assert load(path, ignore="campaign/mirror").section("foundation").title == "Core Philosophy"


def test_a_missing_section_names_the_others(project):
    project.write(SKILL, skill(body="## Priorsmith\n\nText.\n\n### Priors\n"))
    with pytest.raises(KeyError, match='no section "Priors"; it has "Priorsmith"'):
        load(SKILL).section("Priors")


def test_a_file_saved_on_windows_loads_the_same(project):
    clean = load_all(project.copy("council").copy("boardroom").root)
    for path, content in project.contents().items():
        project.write(path, content.replace(b"\n", b"\r\n"))
    assert load_all(".") == clean


def test_links_of_a_seat(project):
    project.copy("council").edit(DEBATES, "outsourcing maintenance", "who mends (and who pays) <!-- draft -->")
    assert load(SEAT).links == (
        Link(
            name="counterpart",
            text="tobias-okonkwo",
            label="spare capacity; stock; recovery from failure",
            targets=("skills/tobias-okonkwo/SKILL.md",),
        ),
        Link(name="counterpart", text="external: Marit Quenneville", label="who mends (and who pays)", targets=()),
    )


def test_a_topic_is_taken_only_from_its_own_entry(project):
    project.copy("council").edit(DEBATES, "topic: spare capacity; stock; recovery from failure\n", "")
    project.edit(DEBATES, "topic: outsourcing maintenance\n", "")
    project.edit(DEBATES, "counterpart: external", "**Topic:** repairs\ncounterpart: external")
    assert [link.label for link in load(SEAT).links] == [None, "repairs"]


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        ("who mends\n  and who pays\n(in winter)\n", "who mends and who pays (in winter)"),
        ("who mends\nstatus: open\n", "who mends"),
        ("who mends\n**Note:** open\n", "who mends"),
        ("who mends\n1. first\n", "who mends"),
        ("who mends\\\nLater.\n", "who mends"),
        ("who mends\n---\n", "who mends"),
    ],
)
def test_a_topic_may_be_wrapped(project, lines, label):
    project.copy("council").edit(DEBATES, "outsourcing maintenance\n", lines)
    assert load(SEAT).links[1].label == label


def test_a_topic_above_a_paragraph_that_dashes_turn_into_a_heading(project):
    project.copy("council").edit(DEBATES, "topic: outsourcing maintenance", "---")
    project.edit(DEBATES, "counterpart: external", "topic: repairs\n\ncounterpart: external")
    assert load(SEAT).links[1].label == "repairs"


def test_a_title_leads_to_all_its_other_holders(project):
    project.copy("boardroom").write("executives/deputy.identity.toml", project.read(SAFETY))
    project.edit("executives/deputy.identity.toml", "Caspian Vornholt", "Wren Aldous")
    project.edit(SAFETY, "Odile Marchbank", "Chief Safety Officer").edit(FINANCE, "Ravi Thistlewood", "Nobody")
    assert [link.targets for link in load(FINANCE).links] == [(), ("executives/deputy.identity.toml", SAFETY)]
    assert load(SAFETY, schema_only=True).links[1].targets == ("executives/deputy.identity.toml",)


def test_an_excluded_file_is_a_target_only_if_no_other_has_the_name(project):
    project.copy("boardroom").write("executives/old/safety.identity.toml", project.read(SAFETY))
    project.write("advisorlint.toml", 'exclude = ["old/", "product-*"]')
    assert [link.targets for link in load(FINANCE, config="advisorlint.toml").links] == [(PRODUCT,), (SAFETY,)]


def test_a_link_to_another_format(project):
    project.copy("almanac")
    reading, *_ = load_all("knowledge/readings")
    [link] = reading.links
    assert (link.name, link.label, load(*link.targets).format) == ("person", None, "astral-person")


def test_a_linked_file_loads_once_under_the_path_that_links_give(project):
    project.copy("boardroom").write("executives/store/product.identity.toml", project.read(PRODUCT))
    Path(PRODUCT).unlink()
    Path(PRODUCT).symlink_to("store/product.identity.toml")
    advisors = load_all(".")
    assert len(advisors) == 4
    assert {target for advisor in advisors for link in advisor.links for target in link.targets} == {
        advisor.path for advisor in advisors
    }


def test_a_file_with_two_formats_loads_in_each(project):
    project.write("skills/beds/SKILL.md", skill(body="You plan beds.\n"))
    Path(".claude/agents").mkdir(parents=True)
    Path(".claude/agents/beds.md").symlink_to("../../skills/beds/SKILL.md")
    assert [advisor.format for advisor in load_all(".")] == ["claude-agent", "agent-skill"]


@pytest.mark.parametrize(
    ("fixture", "folder", "format_id"),
    [
        ("council", DEBATES, "chiron-seat"),
        ("harbour", "agents/*", "theseus-agent"),
        ("council", "skills/i*/", "chiron-seat"),
    ],
)
def test_load_finds_the_advisor_of_a_folder_or_a_companion(project, fixture, folder, format_id):
    path = min(project.copy(fixture).root.glob(folder))
    assert load(path).format == format_id


def test_load_does_not_guess_among_several(project):
    project.copy("boardroom")
    with pytest.raises(advisorlint.CheckError, match=f"more than one advisor: {FINANCE}.*1 more.*load_all") as raised:
        load("executives")
    assert not isinstance(raised.value, advisorlint.LoadError)


def test_a_data_file_does_not_stand_for_the_advisors_below_it(project):
    with pytest.raises(advisorlint.CheckError, match="more than one advisor"):
        load(project.copy("harbour").root)


def test_an_advisor_is_a_value(project):
    project.copy("council")
    seat = load(SEAT)
    assert len({seat, load(SEAT), copy.deepcopy(seat), pickle.loads(pickle.dumps(seat))}) == 1
    assert json.loads(json.dumps(seat.data)) == seat.data
    project.edit(SEAT, "planning]", "ferries]")
    assert load(SEAT) != seat


@pytest.mark.parametrize(
    "change",
    [
        "seat.path = ''",
        "seat.sections[0].title = ''",
        "seat.data['name'] = ''",
        "seat.data['x-chiron'].update(mode='persona')",
        "seat.data['x-chiron']['provenance'].pop('living')",
        "seat.data['x-chiron']['domains'].append('')",
        "seat.data['x-chiron']['domains'].sort()",
        "del seat.data['x-chiron']['domains'][0]",
    ],
)
def test_an_advisor_cannot_be_changed(project, change):
    project.copy("council")
    for seat in (load(SEAT), copy.deepcopy(load(SEAT)), pickle.loads(pickle.dumps(load(SEAT)))):
        with pytest.raises((TypeError, FrozenInstanceError)):
            exec(change, {"seat": seat})
        assert seat == load(SEAT)


def test_a_deep_copy_of_the_data_is_plain(project):
    project.copy("council")
    data = copy.deepcopy(load(SEAT).data)
    assert (type(data), type(data["x-chiron"]["domains"]), data) == (dict, list, load(SEAT).data)


def test_printing_an_advisor_shows_no_data(project):
    project.copy("almanac")
    person, *_ = load_all("knowledge/entities")
    assert str(person) == f"<Advisor {person.path!r}: astral-person>"
