"""Maps of a user's format whose keys are left as they are written."""

import json
import tomllib

import pytest

GLOSSARY = {"type": "object", "required": ["leaf_mould"], "propertyNames": {"pattern": "^[a-z_]+$"}}
VOICE = {"type": "object", "properties": {"readingAge": {"type": "integer"}, "wordList": GLOSSARY}}
FERN = "gardeners/fern.toml"
WORDS = {"leaf_mould": "rotted leaves", "hard_pan": {"see_also": "clay"}}


def set_up(project, free_form, properties, text):
    project.write("advisorlint.toml", 'formats = ["own"]').write(FERN, text)
    project.write("own/gardener/format.toml", f'version = 1\nfiles = ["gardeners/*.toml"]\nfree-form = ["{free_form}"]')
    project.write("own/gardener/schema.json", json.dumps({"type": "object", "properties": properties}))


@pytest.mark.parametrize("free_form", ["/voice/wordList", "/voice/word_list", "voice.word_list", "voice/wordList"])
def test_a_map_below_the_top_level_keeps_its_keys(project, free_form):
    text = '[voice]\nreading_age = 9\n[voice.word_list]\nleaf_mould = "rotted leaves"\nhard_pan.see_also = "clay"\n'
    set_up(project, free_form, {"voice": VOICE}, text)
    assert project.check().rules == []

    converted = project.run("convert", FERN, "--to", "json")
    assert converted.json == {"voice": {"readingAge": 9, "wordList": WORDS}}
    written_back = project.run("convert", "-", "--to", "toml", "--as", "gardener", stdin=converted.out)
    assert tomllib.loads(written_back.out) == tomllib.loads(text)

    voice = project.run("schema", "gardener", "--editor").json["properties"]["voice"]["properties"]
    assert (list(voice), voice["word_list"]["required"]) == (["reading_age", "word_list"], ["leaf_mould"])


def test_a_star_names_the_map_in_each_entry_of_a_list(project):
    text = '[[voices]]\nreading_age = 9\nword_list.leaf_mould = "a"\n[[voices]]\nword_list.leafMould = "b"\n'
    set_up(project, "/voices/*/wordList", {"voices": {"type": "array", "items": VOICE}}, text)
    assert {finding["line"] for finding in project.check().json["findings"]} == {5}


def test_a_top_level_map_may_be_named_as_it_is_written(project):
    set_up(project, "word_list", {"wordList": GLOSSARY}, '[word_list]\nleaf_mould = "rotted leaves"\n')
    assert project.check().status == 0
