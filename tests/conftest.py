import pytest
from hypothesis import HealthCheck, settings
from workbench import FINANCE, SEAT, Project

pytest.register_assert_rewrite("lsp_editor")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path, capsys, monkeypatch):
    root = tmp_path.resolve() / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    return Project(root, capsys, monkeypatch)


@pytest.fixture
def with_findings(project):
    """One warning in a seat and one in an identity."""
    project.copy("council").copy("boardroom")
    return project.edit(SEAT, "Dry, patient", "I know. Dry").edit(FINANCE, "verbosity", "verbosty")
