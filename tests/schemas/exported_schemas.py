"""The generated schemas, with each reference replaced by its target."""

import json

from workbench import ROOT

SCHEMAS = ROOT / "schemas"
FORMATS = sorted(path.parent.name for path in SCHEMAS.glob("*/schema.json"))


def exported(kind, name):
    """The uses of one definition are one object, so a change to it reaches all of them."""
    schema = json.loads((SCHEMAS / kind / f"{name}.schema.json").read_text(encoding="utf-8"))
    definitions = schema.pop("definitions", {})
    for node in (schema, *definitions.values()):
        _link(node, definitions)
    return schema


def _link(node, definitions):
    for key, child in list(node.items() if isinstance(node, dict) else enumerate(node)):
        if isinstance(child, dict) and "$ref" in child:
            node[key] = definitions[child["$ref"].rpartition("/")[2]]
        elif isinstance(child, dict | list):
            _link(child, definitions)
