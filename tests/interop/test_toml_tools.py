"""tombi and taplo apply the editor schema to identity files. `taplo lsp` is left out: it cannot be kept offline."""

import pytest
from editor import CURSOR, editing
from toolbox import IDENTITIES, PYTHON_TOOLS, edited, line_of, output, run

IDENTITY = next(path for path in IDENTITIES if path.name.startswith("finance")).read_text(encoding="utf-8")
NAME = "executives/finance.identity.toml"
NO_CATALOGUE = "\n[schema.catalog]\npaths = []\n"
# taplo's command line uses a catalogue only when it is given one.
LINT = {"tombi": ["lint", "--offline", "--error-on-warnings"], "taplo": ["lint"]}

every_linter = pytest.mark.parametrize("tool", LINT)


@pytest.fixture
def wired(project):
    """A folder that `advisorlint init` has set up."""
    folder = project.with_name("wired")
    folder.mkdir()
    (folder / "first.identity.toml").write_text(IDENTITY, encoding="utf-8")
    output("advisorlint", "init", cwd=folder)
    (folder / "tombi.toml").write_text((folder / "tombi.toml").read_text() + NO_CATALOGUE)
    return folder


def tombi(folder):
    return editing(folder, [str(PYTHON_TOOLS / "tombi"), "lsp", "--offline"], {})


def assert_only_a_typo_is_refused(tool, folder, text):
    def lint(contents):
        (folder / NAME).write_text(contents, encoding="utf-8")
        return run(PYTHON_TOOLS / tool, *LINT[tool], NAME, cwd=folder)

    (folder / NAME).parent.mkdir(exist_ok=True)
    sound, faulty = lint(text), lint(edited(text, "verbosity", "verbosty"))
    assert sound.returncode == 0, sound.stderr
    assert faulty.returncode == 1
    assert "verbosty" in faulty.stderr


@every_linter
def test_a_configuration_file_attaches_the_schema(wired, tool):
    assert_only_a_typo_is_refused(tool, wired, IDENTITY)


@every_linter
def test_a_directive_attaches_the_schema(project, tool):
    (project / "tombi.toml").write_text(NO_CATALOGUE)
    assert_only_a_typo_is_refused(tool, project, f"#:schema ../.advisorlint/nexus-identity.schema.json\n\n{IDENTITY}")


async def test_tombi_is_silent_on_valid_identities(wired):
    async with tombi(wired) as editor:
        found = [await editor.diagnostics(path.name, path.read_text(encoding="utf-8")) for path in IDENTITIES]
    assert found == [[]] * len(IDENTITIES)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        pytest.param("verbosity", "verbosty", '"verbosty" is not allowed', id="unknown key"),
        pytest.param("red_lines", "redLines", '"redLines" is not allowed', id="camelCase key"),
        pytest.param("tension_domains", "tensions", '"tensions" is not allowed', id="unknown key in a list"),
        pytest.param('"ANALYTICAL"', '"BLUNT"', 'one of ["ANALYTICAL", "DIRECTIVE"', id="bad enum"),
        pytest.param("0.45", "1.45", "≤ 1", id="out of range"),
        pytest.param('"2026-03-09T08:30:00Z"', "2026-03-09T08:30:00Z", "String", id="native date"),
    ],
)
async def test_tombi_points_at_a_fault(wired, old, new, says):
    async with tombi(wired) as editor:
        [(line, message)] = await editor.diagnostics(NAME, edited(IDENTITY, old, new))
    assert line == line_of(IDENTITY, old)
    assert says in message


async def test_tombi_completes_keys_as_authors_write_them(wired):
    async with tombi(wired) as editor:
        offered = await editor.completions(NAME, f"[soul]\n{CURSOR}\n")
    assert offered == {"mission", "core_values", "red_lines", "worldview"}


async def test_tombi_completes_an_enum(wired):
    async with tombi(wired) as editor:
        offered = await editor.completions(NAME, f"[voice]\nstyle = {CURSOR}\n")
    assert offered == {'"ANALYTICAL"', '"DIRECTIVE"', '"COLLABORATIVE"', '"VISIONARY"', '"PRAGMATIC"'}


@pytest.mark.parametrize(
    ("key", "says"),
    [
        ("verbosity", "from 0 (terse)"),
        ("evidence_threshold", "Default: `0.6`"),
        ("affinity", "NEUTRAL: has no leaning"),
    ],
)
async def test_tombi_explains_on_hover(wired, key, says):
    async with tombi(wired) as editor:
        assert says in await editor.hover(NAME, edited(IDENTITY, key, key[:2] + CURSOR + key[2:]))
