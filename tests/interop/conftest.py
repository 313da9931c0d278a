import pytest
from toolbox import INTEROP, ROOT, output

from advisorlint import __version__


@pytest.fixture(scope="session")
def npm_project(tmp_path_factory):
    """A folder in which only the tarball of `make npm` is installed. Other packages are found in its parent."""
    parent = tmp_path_factory.mktemp("npm")
    folder = parent / "project"
    folder.mkdir()
    (folder / "package.json").write_text('{"private": true, "type": "module"}', encoding="utf-8")
    tarball = ROOT / f"build/advisorlint-schemas-{__version__}.tgz"
    output("npm", "install", "--offline", "--no-audit", "--no-update-notifier", tarball, cwd=folder)
    (parent / "node_modules").symlink_to(INTEROP / "node_modules")
    return folder


@pytest.fixture(scope="session")
def build_go(tmp_path_factory):
    """Returns a function that compiles the Go program in a folder against Debian's libraries, with no network."""

    def build(folder):
        program = tmp_path_factory.mktemp("go") / "program"
        settings = ("GO111MODULE=off", "GOPATH=/usr/share/gocode", "GOPROXY=off", "CGO_ENABLED=0")
        output("env", *settings, "go", "build", "-o", program, ".", cwd=folder)
        return program

    return build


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
