"""The reference page for manifests, and the part of their schema that comes from the checks."""

import json
import tomllib
from pathlib import Path

from advisorlint.formats.catalogue import bundled
from advisorlint.formats.format import Format
from advisorlint.formats.manifest import MANIFEST, MANIFEST_SCHEMA
from advisorlint.formats.option_schemas import options_schema
from advisorlint.output.check_docs import described_keys, options_shape, public_checks
from advisorlint.schema.shape import Shape


def with_check_options(schema_text: str) -> str:
    """Return the manifest schema, with the options of today's checks in its definitions."""
    schema = json.loads(schema_text)
    schema["definitions"]["options"] = {
        "$comment": "The options of each check. `make generate` writes this definition from the checks' signatures.",
        "properties": {check.name: options_schema(check) for check in public_checks()},
    }
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def example_formats() -> list[Format]:
    """Return the bundled formats whose manifests set up only public checks, so that a copy of one loads."""
    return [format for format in map(bundled().format, bundled().names) if not _sets_up_private_check(format)]


def _sets_up_private_check(format: Format) -> bool:
    tables = tomllib.loads(Path(format.folder, MANIFEST).read_text(encoding="utf-8")).get("rules", {})
    set_up = []
    for rule_id, table in tables.items():
        own_clause, *further_clauses = format.rules[rule_id].clauses
        if table.keys() & {"check", "options"}:
            set_up.append(own_clause.check)
        if "also" in table:
            set_up += [clause.check for clause in further_clauses]
    return any(check and not check.public for check in set_up)


def _keys(shape: Shape) -> list[str]:
    return [f"| `{key}` | {meaning} |" for key, meaning in described_keys(shape)]


def reference_page() -> str:
    examples = [f"[{format.id}](../schemas/{format.id}/{MANIFEST})" for format in example_formats()]
    rows = [
        "# Manifests and checks\n",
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
        "`schemas/common/format.toml`. Your rules can use the checks below.\n",
        "These bundled manifests are examples that you can copy into a folder of another name:",
        f"{', '.join(examples)}.",
        "The others also set up internal checks, which your formats cannot.",
        "To have their rules, use `extends` or `uses`.",
    ]
    for check in public_checks():
        shape = options_shape(check)
        table = ["\n| Option | Meaning |\n|---|---|", *_keys(shape)] if shape.keys else []
        rows += [f"\n### {check.name}\n\n{shape.description}", *table]
    return "\n".join(rows) + "\n"
