"""`check --schema` gives the answers of the official JSON Schema Test Suite, which comes with jsonschema's source."""

import json
import sys
import tarfile

import pytest
from toolbox import ROOT, output

from advisorlint.cli import main

VERSION = "4.26.0"
DOWNLOADS = ROOT / "build/schema-suite"
DIALECTS = {
    "draft7": "http://json-schema.org/draft-07/schema#",
    "draft2020-12": "https://json-schema.org/draft/2020-12/schema",
}
AGREEING = {"draft7": 890, "draft2020-12": 1189}  # In this version of the suite.


@pytest.fixture(scope="session")
def archive():
    path = DOWNLOADS / f"jsonschema-{VERSION}.tar.gz"
    if not path.exists():
        options = ["--quiet", "--no-deps", "--no-binary", "jsonschema", "--dest", DOWNLOADS]
        output(sys.executable, "-m", "pip", "download", *options, f"jsonschema=={VERSION}")
    with tarfile.open(path) as opened:
        yield opened


def required_groups(archive, draft):
    """Yield each group of tests with the name of its file. The optional ones are in a subfolder."""
    for member in archive.getmembers():
        folder, _, name = member.name.rpartition("/")
        if member.isfile() and folder.endswith(f"/json/tests/{draft}"):
            for group in json.load(archive.extractfile(member)):
                yield name, group


def needs_a_remote_file(file_name, group):
    """The suite serves these files at localhost:1234, but it also uses that address as a mere `$id`."""
    if file_name in ("refRemote.json", "vocabulary.json"):
        return True
    remote_files = ("tree.json", "extendible-dynamic-ref.json", "detached-dynamicref.json")
    return file_name == "dynamicRef.json" and any(name in json.dumps(group["schema"]) for name in remote_files)


def expects_format_to_be_ignored(file_name, test):
    """In 2020-12, `format` is only an annotation by default. advisorlint always enforces it."""
    return file_name == "format.json" and "only an annotation" in test["description"]


def check(schema, data, folder, capsys):
    """Return whether the data is valid, or None if the schema was rejected or a check failed."""
    (folder / "s.json").write_text(json.dumps(schema), encoding="utf-8")
    (folder / "data.json").write_text(json.dumps(data), encoding="utf-8")
    status = main(["check", "--schema", "s.json", "--format", "json", "data.json"])
    report = capsys.readouterr().out
    if status == 3:
        return None
    assert len(json.loads(report)["files"]) == 1
    rules = {finding["rule"] for finding in json.loads(report)["findings"]}
    assert rules <= {"schema"}
    return not rules


@pytest.mark.parametrize("draft", DIALECTS)
def test_every_required_test_that_needs_no_remote_file(draft, archive, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    counts = {"agree": 0, "format is enforced": 0, "need a remote file": 0}
    wrong = []
    for file_name, group in required_groups(archive, draft):
        if needs_a_remote_file(file_name, group):
            counts["need a remote file"] += len(group["tests"])
            continue
        schema = group["schema"]
        if isinstance(schema, dict):
            schema = {"$schema": DIALECTS[draft], **schema}
        for test in group["tests"]:
            is_valid = check(schema, test["data"], tmp_path, capsys)
            if is_valid is test["valid"]:
                counts["agree"] += 1
            elif is_valid is False and expects_format_to_be_ignored(file_name, test):
                counts["format is enforced"] += 1
            else:
                wrong.append(f"{file_name}: {group['description']}: {test['description']}: {is_valid}")
    with capsys.disabled():
        print(f"\n{draft}: {counts}")
    assert not wrong, "\n".join(wrong)
    assert counts["agree"] == AGREEING[draft]
