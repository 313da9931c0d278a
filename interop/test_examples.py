"""The examples print what `advisorlint convert` prints, and refuse what it refuses."""

import json

import pytest
from toolbox import CORPUS, IDENTITIES, ROOT, edited, run

IDENTITY = next(path for path in IDENTITIES if path.name.startswith("finance")).read_text(encoding="utf-8")


@pytest.fixture
def loaded(typescript_build):
    """The data that each loader prints for a file, or None where it exits with 2 and prints none."""

    def load(*command):
        result = run(*command)
        if result.returncode == 2 and not result.stdout.strip().startswith("{"):
            return None
        assert result.returncode == 0, result.stdout + result.stderr
        return json.loads(result.stdout)

    return lambda path: {
        "engine": load("advisorlint", "convert", path, "--to", "json", "--defaults"),
        "typescript": load("node", typescript_build / "load.js", path),
        "ruby": load("ruby", ROOT / "examples/ruby/load.rb", path),
    }


def variant(folder, old, new):
    path = folder / "finance.identity.toml"
    path.write_text(edited(IDENTITY, old, new), encoding="utf-8")
    return path


def everywhere(data):
    return {"engine": data, "typescript": data, "ruby": data}


@pytest.mark.parametrize("path", IDENTITIES, ids=lambda path: path.name)
def test_valid_fixture(loaded, path):
    found = loaded(path)
    assert found["engine"]
    assert found == everywhere(found["engine"])


def test_an_unlisted_key_is_dropped_and_the_default_stands(loaded, tmp_path):
    found = loaded(variant(tmp_path, "verbosity", "verbosty"))
    assert found["engine"]["voice"]["verbosity"] == 0.5
    assert "verbosty" not in found["engine"]["voice"]
    assert found == everywhere(found["engine"])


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
def test_invalid_identity(loaded, tmp_path, old, new):
    assert loaded(variant(tmp_path, old, new)) == everywhere(None)


@pytest.mark.parametrize("path", sorted(CORPUS.glob("nexus*/**/*.identity.toml")), ids=lambda path: path.name)
def test_real_identity(loaded, path):
    found = loaded(path)
    assert found == everywhere(found["engine"])
