"""The examples print what `advisorlint convert` prints, and reject what it rejects."""

import json

import pytest
from samples import convert, sample_files
from toolbox import DIST, FORMATS, IDENTITIES, INDEX, INTEROP, ROOT, edited, exchange, run

IDENTITY = next(path for path in IDENTITIES if path.name.startswith("finance")).read_text(encoding="utf-8")
READABLE_FORMATS = [name for name in FORMATS if INDEX[name]["syntax"] in ("toml", "json")]
REJECTED = 2


@pytest.fixture(scope="module")
def commands(build_go):
    return {"ruby": ("ruby", ROOT / "examples/ruby/load.rb"), "go": (build_go(ROOT / "examples/go"), DIST)}


def load(command, format_id, path):
    """Return the data that an example prints for a file, or None if it rejects the file."""
    result = run(*command, format_id, path)
    if result.returncode == REJECTED:
        assert result.stderr
        assert "goroutine" not in result.stderr  # A panic in Go has the same status.
        return None
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def files_of(format_id):
    files = [file for file in sample_files() if file.format == format_id]
    assert files
    return files


def edited_identity(folder, old, new):
    path = folder / "finance.identity.toml"
    path.write_text(edited(IDENTITY, old, new), encoding="utf-8")
    return path


@pytest.mark.parametrize("format_id", READABLE_FORMATS)
def test_ruby_prints_the_engines_data(format_id):
    files = files_of(format_id)
    loaded = exchange("ruby", INTEROP / "runners/load.rb", format_id, request=[str(file.path) for file in files])
    assert [file.path for file, data in zip(files, loaded, strict=True) if data != file.converted] == []


@pytest.mark.parametrize("format_id", READABLE_FORMATS)
def test_go_accepts_the_same_files(commands, format_id):
    files = files_of(format_id)
    rejected = [file.path for file in files if load(commands["go"], format_id, file.path) is None]
    assert rejected == [file.path for file in files if file.converted is None]


@pytest.mark.parametrize("path", IDENTITIES, ids=lambda path: path.name)
def test_go_converts_keys(commands, path):
    assert load(commands["go"], "nexus-identity", path) == convert(path)


def test_ruby_drops_an_unknown_key_and_the_default_stands(commands, tmp_path):
    path = edited_identity(tmp_path, "verbosity", "verbosty")
    data = load(commands["ruby"], "nexus-identity", path)
    assert data["voice"]["verbosity"] == 0.5
    assert data == convert(path, "--defaults")


@pytest.mark.parametrize("language", ["ruby", "go"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param('"ANALYTICAL"', '"BLUNT"', id="bad enum"),
        pytest.param("mission =", "purpose =", id="missing key"),
        pytest.param("0.45", "nan", id="nan"),
        pytest.param('"2026-03-09T08:30:00Z"', "2026-03-09T08:30:00Z", id="native date"),
        pytest.param("red_lines =", "redLines = []\nred_lines =", id="two keys that become one"),
        pytest.param("[voice]", "[voice", id="not TOML"),
    ],
)
def test_invalid_identity(commands, tmp_path, language, old, new):
    path = edited_identity(tmp_path, old, new)
    assert convert(path) is None
    assert load(commands[language], "nexus-identity", path) is None
