"""`parseFile` of the npm package agrees with `check --schema-only`."""

import random
import shutil
from contextlib import suppress
from typing import NamedTuple

import pytest
from mutations import mutated
from samples import sample_files
from toolbox import CORPUS, FORMATS, INTEROP, NODE_TOOLS, ROOT, exchange, output

import advisorlint

NODE = ("node", "--disallow-code-generation-from-strings")
MUTATIONS_OF_EACH_FORMAT = 300
KEY_RULES = ("unknown-key", "key-case")
# As the package's README lists them.
ALWAYS_NEED_ANOTHER_FILE = {"astral-reading", "claude-hooks", "theseus-tools"}
MAY_NEED_ANOTHER_FILE = {"astral-person", "chiron-seat", "claude-agent"}


class Result(NamedTuple):
    """Each error and warning is a pointer and a line."""

    format: str
    errors: list[tuple[str, int]]
    warnings: list[tuple[str, int]]


@pytest.fixture(scope="module")
def parse_files(npm_project):
    """Returns a function that gives a list of requests to runners/parse-file.js."""
    runner = shutil.copy(INTEROP / "runners/parse-file.js", npm_project)
    return lambda requests: exchange(*NODE, runner, request=requests)


def samples(format_id):
    """The path and text of each file in a format. `parseFile` knows no suppressions, so they are taken out."""
    for file in sample_files():
        if file.format == format_id:
            with suppress(OSError, UnicodeDecodeError):
                text = file.path.read_bytes().decode()
                top = ROOT if file.path.is_relative_to(ROOT) else CORPUS.resolve()
                yield file.path.relative_to(top).as_posix(), text.replace("advisorlint:", "note:")


def engine_result(path, text, options):
    """Return the result, or None for a file in no format, and whether it has a syntax error."""
    try:
        report = advisorlint.check_text(text, path, schema_only=True, **options)
    except advisorlint.CheckError:
        return None, False
    errors = [finding for finding in report.findings if finding.severity == "error"]
    warnings = [finding for finding in report.findings if finding.severity != "error" and finding.rule in KEY_RULES]
    places = [sorted((finding.pointer or "", finding.line) for finding in found) for found in (errors, warnings)]
    return Result(report.files[0].format, *places), any(finding.rule == "syntax" for finding in errors)


def package_result(result):
    if result is None:
        return None
    assert result["ok"] == ("errors" not in result)
    warnings = [warning for warning in result["warnings"] if "strict YAML parsers" not in warning["message"]]
    places = [
        sorted((finding["pointer"], finding["line"]) for finding in found)
        for found in (result.get("errors", []), warnings)
    ]
    return Result(result["format"], *places)


def compare(parse_files, format_id, files):
    """Yield each file's text, the two results, and whether the engine found a syntax error."""
    requests = [{"path": path, "text": text, "options": {}} for path, text in files]
    if format_id in ALWAYS_NEED_ANOTHER_FILE | MAY_NEED_ANOTHER_FILE:
        requests += [request | {"options": {"format": format_id}} for request in requests]
    for request, result in zip(requests, parse_files(requests), strict=True):
        expected, has_syntax_error = engine_result(**request)
        yield request["text"], package_result(result), expected, has_syntax_error


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    """Here the engine sees no other file either."""
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("format_id", FORMATS)
def test_the_same_formats_as_in_a_whole_project(parse_files, format_id):
    results = parse_files([{"path": path, "text": text} for path, text in samples(format_id)])
    detected = {result and result["format"] for result in results}
    if format_id in ALWAYS_NEED_ANOTHER_FILE:
        assert detected == {None}
    elif format_id in MAY_NEED_ANOTHER_FILE:
        assert format_id in detected
    else:
        assert detected - {None} == {format_id}


@pytest.mark.parametrize("format_id", FORMATS)
def test_the_same_findings_in_every_file(parse_files, format_id, request):
    files = list(samples(format_id))
    request.getfixturevalue("empty_folder")
    assert files
    for text, result, expected, _ in compare(parse_files, format_id, files):
        assert result == expected, text


@pytest.mark.parametrize("format_id", FORMATS)
def test_the_same_findings_after_a_slip(parse_files, format_id, request):
    generator = random.Random(format_id)
    originals = generator.choices(list(samples(format_id)), k=MUTATIONS_OF_EACH_FORMAT)
    files = [(path, mutated(text, generator)) for path, text in originals]
    request.getfixturevalue("empty_folder")
    syntax_errors_on_another_line = []
    for text, result, expected, has_syntax_error in compare(parse_files, format_id, files):
        if result != expected and has_syntax_error:
            assert (result.format, len(result.errors)) == (expected.format, len(expected.errors)), text
            syntax_errors_on_another_line.append(text)
        else:
            assert result == expected, text
    # Two parsers can stop at different ends of a mistake that covers several lines.
    assert len(syntax_errors_on_another_line) <= MUTATIONS_OF_EACH_FORMAT // 100


@pytest.mark.parametrize("format_id", FORMATS)
def test_data_and_body_are_those_that_python_loads(parse_files, format_id):
    files = [file for file in sample_files() if file.format == format_id and file.converted is not None]
    requests = [
        {"path": str(file.path), "text": file.path.read_bytes().decode(), "options": {"format": format_id}}
        for file in files
    ]
    pairs = [(file, result) for file, result in zip(files, parse_files(requests), strict=True) if result["ok"]]
    assert pairs
    for file, result in pairs:
        assert result["data"] == file.converted, file.path
    file, result = pairs[0]
    assert result["body"] == advisorlint.load(file.path, format=format_id, schema_only=True).body


def test_extra_values_allow_what_they_do_in_the_configuration(parse_files, tmp_path):
    extra_values = {"agent-skill": {"effort": ["heroic"]}, "chiron-seat": {"x-chiron.provenance.license": ["estate"]}}
    config = tmp_path / "advisorlint.toml"
    config.write_text(
        'version = 1\n[extra-values]\nagent-skill.effort = ["heroic"]\n'
        'chiron-seat."x-chiron.provenance.license" = ["estate"]\n',
        encoding="utf-8",
    )
    seat = (
        "---\nname: ada\ndescription: Reads tides.\neffort: {}\nx-chiron:\n  display_name: Ada\n  mode: {}\n"
        "  domains: [tides]\n  provenance: {{subject: Ada, living: true, license: {}, sources: [A, B, C]}}\n---\n"
    )
    texts = [
        seat.format("heroic", "corpus", "estate"),
        seat.format("epic", "corpus", "state"),
        seat.format("heroic", "persona", "estate"),
    ]
    requests = [{"path": "ada/SKILL.md", "text": text, "options": {"extraValues": extra_values}} for text in texts]
    results = list(map(package_result, parse_files(requests)))
    assert results == [engine_result("ada/SKILL.md", text, {"config": config})[0] for text in texts]
    assert [len(result.errors) for result in results] == [0, 2, 1]


def test_a_browser_bundle_reads_each_syntax_without_node_or_eval(npm_project):
    entry = """import { parseFile } from "advisorlint-schemas/files";
        globalThis.parse = (format, text) => parseFile("file", text, { format });"""
    (npm_project / "files.js").write_text(entry, encoding="utf-8")
    output(NODE_TOOLS / "esbuild", "files.js", "--bundle", "--platform=browser", "--outfile=read.js", cwd=npm_project)
    valid = {format_id: text for format_id in FORMATS for path, text in samples(format_id) if "/valid/" in path}
    del valid["codex-agent"]  # It may be one that another file registers.
    requests = [{"format": format_id, "data": text} for format_id, text in valid.items()]
    requests += [request | {"data": "{ broken"} for request in requests]
    verdicts = exchange(*NODE, INTEROP / "runners/bundle.js", npm_project / "read.js", request=requests)
    assert verdicts == [True] * len(valid) + [False] * len(valid)
