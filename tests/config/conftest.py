import pytest


@pytest.fixture
def accepted(with_findings):
    assert with_findings.run("check", "--write-baseline", "ci/baseline.json").status == 0
    return with_findings.write("advisorlint.toml", 'baseline = "ci/baseline.json"')
