"""The committed files that are made from others. Run it to write them; a test fails when they are stale."""

import json
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from bundle_manifests import BUNDLE, bundle
from schema_files import schema_files

from advisorlint.base.files import Files
from advisorlint.base.paths import FilePath
from advisorlint.checks import CHECKS
from advisorlint.output import graph_svg, rule_docs
from advisorlint.output.graph import build_graphs
from advisorlint.schema.shape import Shape
from advisorlint.setup.catalogue import bundled
from advisorlint.setup.format_errors import MANIFEST_SCHEMA, options_schema
from advisorlint.setup.settings import Options, Settings

ROOT = Path(__file__).resolve().parent.parent
_NOTICE = "<!-- Made by `make generate` from schemas/. -->"


def generated() -> dict[str, str]:
    """Texts by path from the top of the repository."""
    files = {"docs/rules.md": _rules(), "docs/manifest.md": _manifest(), "docs/relationships.svg": _picture()}
    files[BUNDLE] = bundle()
    return files | schema_files(map(bundled().format, bundled().names))


def _rules() -> str:
    variants = rule_docs.by_id(bundled())
    rules = [first for first, *_ in variants.values()]
    rows = (
        f"| [{rule.id}](#{rule.id.replace('/', '')}) | {rule_docs.codes(variants[rule.id])} "
        f"| {rule_docs.severities(rule)} | {rule.summary} |"
        for rule in rules
    )
    opening = [
        f"{_NOTICE}\n# Rules\n",
        "`advisorlint explain RULE` prints the same text. Two severities are for the standard and the strict level.",
        "An example shows only what its rule looks at, and a line that ends in `[× N]` stands for N such lines.\n",
        "| Rule | Code | Severity | Finds |\n|---|---|---|---|",
    ]
    return "\n".join([*opening, *rows, "", *(rule_docs.explanation(rule, bundled()) for rule in rules)])


def _keys(shape: Shape, prefix: str = "") -> Iterator[str]:
    """A table row for each key, and for each key below it."""
    branches = shape.given(lambda _: True), shape.given(lambda _: False)
    for key in shape.keys:
        child = shape.child(key)
        choices = [f"One of {', '.join(f'`{one}`' for one in values)}." for values in child.keyword_values("enum")]
        default = [f"Default: `{json.dumps(value)}`." for value in child.keyword_values("default")]
        needed = ["Required."] * all(any(key in keys for keys in one.keyword_values("required")) for one in branches)
        is_plain = not child.keyword_values("anyOf")  # A value of several forms is best left to its description.
        yield f"| `{prefix}{key}` | {' '.join([child.description, *choices * is_plain, *default, *needed])} |"
        if is_plain:
            yield from _keys(child, f"{prefix}{key}.")
            yield from _keys(child.child(0), f"{prefix}{key}[].")
            yield from _keys(child.child("<name>"), f"{prefix}{key}.<name>.")


def _manifest() -> str:
    rows = [
        f"{_NOTICE}\n# Manifests and checks\n",
        "The reference for `format.toml`. [Your own formats](own-formats.md) shows how the parts fit together.\n",
        "- A *field* is a JSON Pointer into the camelCase data, in which `*` stands for every entry: `/crew/*/name`.",
        "- A *part* is a piece of the format's own schema: `#/definitions/draft`.",
        "- A *template* is text in which `{/pointer}` stands for that field's value.",
        "- A *glob* has `*` and `?` within a name, and `**` for any number of folders.\n",
        "## Keys\n\n| Key | Meaning |\n|---|---|",
        *_keys(MANIFEST_SCHEMA.shape),
        "\n## Checks\n",
        "Every format already has `syntax`, `schema`, `unknown-key`, `key-case`, `placeholder` and the other rules of",
        "`schemas/common/format.toml`. The bundled manifests are examples of what follows; a few of their checks are",
        "too particular to be offered here.",
    ]
    for check in sorted(name for name in CHECKS if CHECKS[name].public):
        shape = options_schema(check).shape
        table = ["\n| Option | Meaning |\n|---|---|", *_keys(shape)] if shape.keys else []
        rows += [f"\n### {check}\n\n{shape.description}", *table]
    return "\n".join(rows) + "\n"


def _picture() -> str:
    with chdir(ROOT / "fixtures/invalid/nexus-relationships"):
        return graph_svg.svg(
            build_graphs([FilePath.absolute("executives")], Settings(flags=Options(select=())), Files())
        )


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).parent.mkdir(exist_ok=True)
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
