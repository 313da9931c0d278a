"""The tarball of `make npm`, installed in an empty folder, agrees with the engine."""

import json
import random
import shutil
from copy import deepcopy
from pathlib import Path

import pytest
import tomli_w
from samples import as_written, conformance_cases, sample_files
from toolbox import CORPUS, DIST, FORMATS, INDEX, INTEROP, NODE_TOOLS, ROOT, exchange, output, read_json

import advisorlint

TESTS = ROOT / "integrations/npm/test"
NODE = ("node", "--disallow-code-generation-from-strings")
WRITERS = {
    "toml": tomli_w.dumps,
    "json": json.dumps,
    "yaml": lambda data: json.dumps(data, ensure_ascii=False),
    "frontmatter": lambda data: f"---\n{json.dumps(data, ensure_ascii=False)}\n---\n",
}
WRONG_VALUES = (None, True, 7, -0.5, "", "Not this!", "x" * 1100, [], [7], ["a"] * 60, {}, {"other": 1})


@pytest.fixture(scope="module")
def parse_all(npm_project):
    """Returns a function that gives a list of requests to runners/parse.js."""
    runner = shutil.copy(INTEROP / "runners/parse.js", npm_project)
    return lambda requests: exchange(*NODE, runner, request=requests)


@pytest.fixture(scope="module")
def parsed_files(parse_all):
    results = parse_all([{"format": file.format, "path": str(file.path)} for file in sample_files()])
    return list(zip(sample_files(), results, strict=True))


def test_it_brings_no_other_package(npm_project):
    assert [path.name for path in npm_project.glob("node_modules/[!.]*")] == ["advisorlint-schemas"]


def test_it_has_the_version_the_licence_and_the_schemas(npm_project):
    package = npm_project / "node_modules/advisorlint-schemas"
    manifest = read_json(package / "package.json")
    assert (manifest["version"], manifest["license"]) == (advisorlint.__version__, "MIT")
    assert (package / "LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()
    assert "import { parse }" in (package / "README.md").read_text(encoding="utf-8")
    for path in ["index.json", *(path for entry in INDEX.values() for path in entry["schemas"].values())]:
        assert read_json(package / "schemas/dist" / path) == read_json(DIST / path)


@pytest.mark.parametrize("format_id", FORMATS)
def test_conformance(parse_all, format_id):
    cases = conformance_cases(format_id)
    results = parse_all([{"format": format_id, "data": as_written(format_id, case.data)} for case in cases])
    assert [case.description for case, result in zip(cases, results, strict=True) if result["ok"] != case.valid] == []


def test_key_conversion(npm_project):
    suite = ROOT / "conformance/key-conversion.json"
    runner = shutil.copy(INTEROP / "runners/conversions.js", npm_project)
    expected = [test.get("converted") for group in read_json(suite) for test in group["tests"]]
    assert json.loads(output(*NODE, runner, suite)) == expected


@pytest.mark.parametrize("format_id", FORMATS)
def test_data_is_what_convert_prints(parsed_files, format_id):
    readable = [(file, results) for file, results in parsed_files if file.format == format_id and results is not None]
    assert any(file.converted is not None for file, _ in readable)
    for file, results in readable:
        if file.converted is not None:
            records = file.converted if INDEX[format_id]["syntax"] == "lines" else [file.converted]
            assert results == [{"ok": True, "data": record} for record in records], file.path


def test_every_valid_fixture_was_read(parsed_files):
    unread = [file.path for file, results in parsed_files if results is None]
    assert [path for path in unread if path.is_relative_to(ROOT / "fixtures/valid")] == []


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not beside the checkout")
def test_the_same_errors_in_the_nexus_corpus(parsed_files):
    folder = (CORPUS / "nexus").resolve()
    errors = [
        (file.path.name, error["pointer"])
        for file, results in parsed_files
        if file.path.is_relative_to(folder)
        for error in results[0].get("errors", [])
    ]
    findings = advisorlint.check_paths(folder, schema_only=True).findings
    expected = [
        (finding.path.rpartition("/")[2], finding.pointer) for finding in findings if finding.severity == "error"
    ]
    assert sorted(errors) == sorted(expected)
    assert (len(errors), len(dict(errors))) == (17, 8)


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not beside the checkout")
def test_load_all_gives_the_same_data_for_the_nexus_corpus(parsed_files):
    folder = (CORPUS / "nexus").resolve()
    parsed = {file.path: results[0] for file, results in parsed_files if file.path.is_relative_to(folder)}
    with pytest.raises(advisorlint.LoadError) as raised:
        advisorlint.load_all(folder)
    loaded = {Path(advisor.path).resolve(): advisor.data for advisor in raised.value.advisors}
    assert loaded == {path: result["data"] for path, result in parsed.items() if result["ok"]}
    assert len(loaded) == 28


def places(value):
    """Yield each container in the data with each of its keys or indexes."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def damaged(data, generator):
    """Return a copy with up to three values replaced or removed."""
    data = deepcopy(data)
    for _ in range(generator.randint(1, 3)):
        container, key = generator.choice(list(places(data)) or [([None], 0)])
        if generator.random() < 0.25:
            del container[key]
        else:
            container[key] = deepcopy(generator.choice(WRONG_VALUES))
    return data


def engine_pointers(format_id, data):
    """Return where the engine finds the schema broken, or None if the format's syntax cannot hold the data."""
    syntax = INDEX[format_id]["syntax"]
    try:
        text = WRITERS[syntax](data)
    except TypeError:
        return None
    name = INDEX[format_id]["files"][0].replace("**/", "").replace("*", "a")
    findings = advisorlint.check_text(text, name, format=format_id, schema_only=True).findings
    return sorted(finding.pointer for finding in findings if finding.severity == "error")


@pytest.mark.parametrize("format_id", [name for name in FORMATS if INDEX[name]["syntax"] in WRITERS])
def test_one_error_for_each_of_the_engines(parse_all, format_id, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    generator = random.Random(1)
    cases = [case for case in conformance_cases(format_id) if isinstance(case.data, dict)]
    fullest = max((case.data for case in cases if case.valid), key=lambda data: len(list(places(data))))
    inputs = [case.data for case in cases if not case.valid] + [damaged(fullest, generator) for _ in range(60)]
    inputs = [as_written(format_id, data) for data in inputs]
    results = parse_all([{"format": format_id, "data": data} for data in inputs])
    differences = []
    for data, result in zip(inputs, results, strict=True):
        pointers = sorted(error["pointer"] for error in result.get("errors", []))
        expected = engine_pointers(format_id, data)
        if expected not in (None, pointers):
            differences.append((data, pointers, expected))
    assert differences == []


@pytest.mark.parametrize("name", sorted(path.name for path in TESTS.glob("*.test.js")))
def test_the_javascript_tests(npm_project, name):
    output(*NODE, shutil.copy(TESTS / name, npm_project))


@pytest.mark.parametrize("module", ["nodenext", "preserve"])
def test_types_under_strict_typescript(npm_project, module):
    flags = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--target", "es2020", "--lib", "es2020"]
    source = shutil.copy(TESTS / "types.ts", npm_project)
    output(NODE_TOOLS / "tsc", *flags, "--module", module, "--typeRoots", "none", source, cwd=npm_project)


def minified(npm_project, entry):
    (npm_project / "entry.js").write_text(entry, encoding="utf-8")
    return output(NODE_TOOLS / "esbuild", "entry.js", "--bundle", "--minify", "--platform=browser", cwd=npm_project)


def test_one_format_is_a_small_bundle(npm_project):
    bundle = minified(npm_project, 'globalThis.nexus = require("advisorlint-schemas/nexus-identity");')
    assert "executiveName" in bundle
    assert len(bundle.encode()) < 80_000


def test_only_the_entry_point_for_files_has_the_readers(npm_project):
    toml_parser_text = "Unterminated inline table"
    assert toml_parser_text in minified(npm_project, 'globalThis.all = require("advisorlint-schemas/files");')
    assert toml_parser_text not in minified(npm_project, 'globalThis.all = require("advisorlint-schemas");')


def test_a_browser_bundle_runs_without_node_or_eval(npm_project):
    entry = 'import { parse } from "advisorlint-schemas"; globalThis.parse = parse;'
    (npm_project / "page.js").write_text(entry, encoding="utf-8")
    output(NODE_TOOLS / "esbuild", "page.js", "--bundle", "--platform=browser", "--outfile=bundle.js", cwd=npm_project)
    cases = [(format_id, case) for format_id in FORMATS for case in conformance_cases(format_id)]
    requests = [{"format": format_id, "data": case.data} for format_id, case in cases]
    verdicts = exchange(*NODE, INTEROP / "runners/bundle.js", npm_project / "bundle.js", request=requests)
    assert verdicts == [case.valid for _, case in cases]
