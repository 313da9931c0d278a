"""What a format means comes from its manifest, and not from where it lies."""

import json
import shutil

import pytest
from manifest_reference import example_formats
from workbench import INVALID, ROOT, VALID

from advisorlint.api import to_report
from advisorlint.base.paths import FilePath
from advisorlint.config.settings import Options, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.run import run
from advisorlint.formats.catalogue import Catalogue, bundled, find_manifests
from advisorlint.formats.manifest_loader import ManifestLoader

TOOLS = "agents/quaymaster/tools.yaml"
EXAMPLES = [format.id for format in example_formats()]


@pytest.fixture
def samples(project):
    """Every fixture, and the files on which a copy once differed from its original."""
    for fixture in (*VALID.iterdir(), *INVALID):
        project.copy(fixture, f"samples/{fixture.parent.name}-{fixture.name}")
    tools = project.copy("harbour", "samples/documents").read(f"samples/documents/{TOOLS}")
    project.write(f"samples/documents/{TOOLS}", f"{tools}---\n{tools}")
    people = project.copy("almanac", "samples/no-people").root / "samples/no-people/knowledge/entities/people"
    for person in people.iterdir():
        person.unlink()
    return project


def copy_format(project, name):
    shutil.copytree(ROOT / "schemas" / name, project.root / "formats/house")
    return project.write("advisorlint.toml", 'formats = ["formats"]')


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_copy_of_an_example_in_the_manual_finds_what_the_original_does(samples, name):
    original = samples.check("samples", "--level", "strict").json
    copied = copy_format(samples, name).check("samples", "--level", "strict").json
    assert copied["findings"] == original["findings"]
    in_original = [file["path"] for file in original["files"] if file["format"] == name]
    assert [file["path"] for file in copied["files"] if file["format"] == "house"] == in_original != []


@pytest.mark.parametrize("name", sorted(set(bundled().names) - set(EXAMPLES)))
def test_a_copy_of_another_format_says_how_to_have_its_rules(project, name):
    result = copy_format(project, name).run("rules")
    assert (result.status, "is an internal check" in result.err, "extends or uses" in result.err) == (3, True, True)


def test_all_the_formats_mean_the_same_in_another_folder(samples):
    folder = FilePath.absolute(shutil.copytree(ROOT / "schemas", samples.root / "elsewhere"))
    files = Files()
    copies = Catalogue(ManifestLoader({}, find_manifests(folder, files), files, allow_private=True).load(), recipe=())

    def report(catalogue):
        settings = Settings(catalogue=catalogue, flags=Options(level="strict"))
        return to_report(run([FilePath.absolute("samples")], settings, Files()))

    assert report(copies) == report(bundled())
    for name in bundled().names:
        assert copies.format(name).exported(for_editors=True) == bundled().format(name).exported(for_editors=True)


@pytest.mark.parametrize(("setting", "rules"), [("", []), ("several-documents = false", ["syntax"])])
def test_a_manifest_says_whether_a_file_may_have_several_documents(project, setting, rules):
    project.write("formats/log/format.toml", f'version = 1\nfiles = ["*.yaml"]\n{setting}')
    project.write("advisorlint.toml", 'formats = ["formats"]').write("a.yaml", "a: 1\n---\na: 2\n")
    assert project.check().rules == rules


def test_a_manifest_says_which_format_exported_json_is_in(project):
    manifest = 'version = 1\nfiles = ["*.crew.toml"]\n'
    project.write("advisorlint.toml", 'formats = ["formats"]').write("a.json", '{"shipName": "Tern"}')
    assert project.write("formats/crew/format.toml", manifest).run("convert", "a.json", "--to", "toml").status == 2

    project.write("formats/crew/format.toml", manifest + "default-for-json = true")
    assert project.run("convert", "a.json", "--to", "toml").out == 'ship_name = "Tern"\n'


def test_a_parents_schema_applies_although_an_ignored_keyword_names_it(project):
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$ref": "#/definitions/anything",
        "allOf": [{"$ref": "../agent-skill/schema.json"}],  # Draft 7 ignores what stands beside a $ref.
        "definitions": {"anything": {}},
    }
    project.write("formats/house/format.toml", 'version = 1\nextends = "agent-skill"')
    project.write("formats/house/schema.json", json.dumps(schema)).write("advisorlint.toml", 'formats = ["formats"]')
    assert project.write("beds/SKILL.md", "---\nname: beds\n---\n").check().rules == ["schema"]
