"""Damage to the keys that mark a format never turns a file into a plain skill."""

import pytest
from workbench import SKILL, skill

SEAT_KEYS = "display_name: Beds Lens\nmode: persona\nprovenance: {living: true, license: none}\n"


def indented(text):
    return "".join(f"  {line}" for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    ("frontmatter", "format"),
    [
        (SEAT_KEYS, "chiron-seat"),
        ("mode: corpus\ndomains: [soil]\n", "chiron-seat"),
        ("council:\n" + indented(SEAT_KEYS), "chiron-seat"),
        ("metadata:\n" + indented(SEAT_KEYS), "chiron-seat"),
        ("compatibility: >\n  Any host.\n" + indented(SEAT_KEYS), "chiron-seat"),
        ('seat: {mode: "original", domains: [soil]}\n', "chiron-seat"),
        ("framework: Six-Animal Model\n", "six-animals-skill"),
        ("metadata:\n  Framework: Six-Animal Model\n", "six-animals-skill"),
        ("metadata:\n  framework: Six Animal Model\n", "six-animals-skill"),
        ("metdata:\n  framework: Six-Animal Model\n", "six-animals-skill"),
        ("metadata:\n  framwork: 'Campaign Mode'  # the marker\n", "campaign-skill"),
        ("framework: Campaign Mode\n", "campaign-skill"),
    ],
)
def test_a_damaged_marker_keeps_its_format_and_fails(project, frontmatter, format):
    [file] = project.write(SKILL, skill(frontmatter)).check().json["files"]
    assert (file["format"], file["status"]) == (format, "fail")


@pytest.mark.parametrize(
    "text",
    [
        skill("mode: interactive\ndomains: [soil]\n"),
        skill("mode: original\n"),
        skill("metadata:\n  framework: Django\n  topic: Campaign Mode\n"),
        skill(body="```yaml\n" + SEAT_KEYS + "framework: Campaign Mode\n```\n"),
    ],
)
def test_a_plain_skill_with_similar_keys_stays_one(project, text):
    [file] = project.write(SKILL, text).check().json["files"]
    assert file["format"] == "agent-skill"
