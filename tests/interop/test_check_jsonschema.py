"""With the editor schema alone, check-jsonschema finds what the engine finds in real identity files."""

import json
import re

import pytest
from toolbox import CORPUS, PYTHON_TOOLS, ROOT, run

from advisorlint.readers.keys import camel

NEXUS = CORPUS / "nexus"


def pointer(json_path):
    """From `$.skills.domains[0].level` as written to a JSON Pointer into the camelCase data."""
    return "".join(f"/{camel(step)}" for step in re.findall(r"\w+", json_path))


@pytest.mark.skipif(not NEXUS.is_dir(), reason="the corpus is not beside the checkout")
def test_the_same_errors_in_the_nexus_corpus():
    files = sorted(path.relative_to(NEXUS) for path in NEXUS.glob("**/*.identity.toml"))
    schema = ROOT / "schemas/editor/nexus-identity.schema.json"
    theirs = json.loads(
        run(PYTHON_TOOLS / "check-jsonschema", "--schemafile", schema, "-o", "json", *files, cwd=NEXUS).stdout
    )
    ours = json.loads(run("advisorlint", "check", "--schema-only", "--format", "json", ".", cwd=NEXUS).stdout)
    errors = sorted((one["path"], one["pointer"]) for one in ours["findings"] if one["severity"] == "error")
    assert theirs["parse_errors"] == []
    assert sorted((one["filename"], pointer(one["path"])) for one in theirs["errors"]) == errors
    assert len(errors) == 17
