"""Copies the bundled manifests into the one JSON file that a run loads. The other generators need it first."""

import json
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUNDLE = "validator/advisorlint/formats/bundled_manifests.json"


def bundle() -> str:
    manifests = {}
    for path in sorted(ROOT.glob("schemas/*/format.toml"), key=lambda path: path.parent.name):
        manifests[path.parent.name] = tomllib.loads(path.read_text(encoding="utf-8"))
    return json.dumps(manifests, indent=1) + "\n"


if __name__ == "__main__":
    (ROOT / BUNDLE).write_text(bundle(), encoding="utf-8", newline="\n")
