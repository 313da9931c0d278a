"""Generate the reference pages and the derived schemas. A test fails when the committed ones are stale."""

import json
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from bundle_manifests import BUNDLE, bundle
from schema_files import schema_files

from advisorlint.base.paths import FilePath
from advisorlint.checks import all_checks
from advisorlint.config.settings import Options, Settings
from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import bundled
from advisorlint.formats.manifest_errors import MANIFEST_SCHEMA, options_schema
from advisorlint.output import graph_svg, rule_docs
from advisorlint.output.graph import build_graphs
from advisorlint.schema.shape import Shape

ROOT = Path(__file__).resolve().parent.parent
_NOTICE = "<!-- Generated from schemas/ by `make generate`. Do not edit. -->"


def generated() -> dict[str, str]:
    """Return each generated file's text, by its path from the top of the repository."""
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
        "To learn why a finding was reported, look up its rule here or run `advisorlint explain RULE`, as in",
        "`advisorlint explain unknown-key`.\n",
        "Where two severities are shown, the first applies at the standard level and the second at the strict level.",
        "Examples show only the parts of a file that the rule checks. A line that ends in `[× N]` stands for N copies",
        "of that line.\n",
        "| Rule | Code | Severity | Reports |\n|---|---|---|---|",
    ]
    return "\n".join([*opening, *rows, "", *(rule_docs.explanation(rule, bundled()) for rule in rules)])


def _keys(shape: Shape, prefix: str = "") -> Iterator[str]:
    """Yield a table row for each key, including nested keys."""
    branches = shape.given(lambda _: True), shape.given(lambda _: False)
    for key in shape.keys:
        child = shape.child(key)
        choices = [f"One of {', '.join(f'`{one}`' for one in values)}." for values in child.keyword_values("enum")]
        default = [f"Default: `{json.dumps(value)}`." for value in child.keyword_values("default")]
        needed = ["Required."] * all(any(key in keys for keys in one.keyword_values("required")) for one in branches)
        is_plain = not child.keyword_values("anyOf")  # A value with several forms is explained by its description.
        yield f"| `{prefix}{key}` | {' '.join([child.description, *choices * is_plain, *default, *needed])} |"
        if is_plain:
            yield from _keys(child, f"{prefix}{key}.")
            yield from _keys(child.child(0), f"{prefix}{key}[].")
            yield from _keys(child.child("<name>"), f"{prefix}{key}.<name>.")


def _manifest() -> str:
    rows = [
        f"{_NOTICE}\n# Manifests and checks\n",
        "Use this page to look up a key or a check when you write a `format.toml`. For a worked example, see",
        "[Your own formats](own-formats.md). The tables use these terms:\n",
        "- A *field* is a JSON Pointer into the camelCase data, such as `/crew/*/name`. `*` matches every entry.",
        "- A *part* is a subschema of the format's schema, such as `#/definitions/draft`.",
        "- A *template* is text in which `{/pointer}` is replaced by that field's value.",
        "- In a *glob*, `*` and `?` match within a name, and `**` matches any number of folders.\n",
        "## Keys\n\n| Key | Meaning |\n|---|---|",
        *_keys(MANIFEST_SCHEMA.shape),
        "\n## Checks\n",
        "Every format already has `syntax`, `schema`, `unknown-key`, `key-case`, `placeholder` and the other rules of",
        "`schemas/common/format.toml`. Your rules can use the checks below. The bundled manifests are examples.",
        "They also use a few internal checks, which are not available to other formats.",
    ]
    for check in sorted(name for name, check in all_checks().items() if check.public):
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
