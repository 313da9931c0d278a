"""Reads a list of {schema, values}, and prints for each whether a generated model accepts each value.

The arguments are flags for datamodel-codegen. The models are written to the current folder.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

from datamodel_code_generator.__main__ import main as generate
from pydantic import ValidationError


def load_model(schema):
    module = Path(schema).name.partition(".")[0].replace("-", "_")
    status = generate(["--input", schema, "--output", f"{module}.py", "--class-name", "Root", *sys.argv[1:]])
    assert status == 0
    return import_module(module).Root


def accepts(model, value):
    try:
        model.model_validate_json(json.dumps(value), strict=True)
    except ValidationError:
        return False
    return True


if __name__ == "__main__":
    sys.path.insert(0, ".")
    verdicts = []
    for request in json.load(sys.stdin):
        model = load_model(request["schema"])
        verdicts.append([accepts(model, value) for value in request["values"]])
    json.dump(verdicts, sys.stdout)
