import pytest
from toolbox import ROOT, output


@pytest.fixture(scope="session")
def typescript_build():
    """The TypeScript example, compiled against types that are generated from the schema as it is now."""
    example = ROOT / "examples/typescript"
    output("npm", "run", "build", "--no-update-notifier", cwd=example)
    return example / "build"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A folder with the editor schemas in .advisorlint/, where no tool sees the settings of whoever runs it."""
    folder = tmp_path / "project"
    folder.mkdir()
    for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    monkeypatch.setenv("TOMBI_OFFLINE", "true")
    (folder / ".advisorlint").symlink_to(ROOT / "schemas/editor")
    return folder
