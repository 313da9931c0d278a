"""From a manifest's data to a format."""

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from advisorlint.checks import CHECKS
from advisorlint.checks.summary import Link, Step
from advisorlint.readers.line_reader import LineGrammar
from advisorlint.schema.documents import BUNDLED, uri_of
from advisorlint.schema.loading import Schema
from advisorlint.setup.formats import Format, Rule, Scope

MANIFEST = "format.toml"
BASE = "common"  # What a format extends when it names nothing else.
SCHEMA_OPTIONS = ("when", "schema", "part")
_LITERAL_OPTIONS = ("answer",)
_HANDLED_APART = ("version", "extends", "uses", "schema", "line", "collection", "links", "rules")


def schema_uri(folder: str, data: Mapping[str, Any]) -> str | None:
    path = os.path.join(folder, data.get("schema", "schema.json"))
    return uri_of(os.path.abspath(path)) if "schema" in data or os.path.exists(path) else None


def build(folder: str, data: Mapping[str, Any], find: Callable[[str], Format]) -> Format:
    """`data` is a valid manifest. `find` gives the formats that it names."""
    name, own_uri = os.path.basename(folder), schema_uri(folder, data)
    parent = Format() if name == BASE else find(data.get("extends", BASE))
    plain: dict[str, Any] = {"title": name, "standard": parent.standard if parent.depth > 1 else ""} | {
        key.replace("-", "_"): tuple(value) if isinstance(value, list) else value
        for key, value in data.items()
        if key not in _HANDLED_APART
    }
    # A bundled schema refers to its parent's itself, so that it is whole without the manifest.
    inherited = () if own_uri and os.path.dirname(folder) == BUNDLED else parent.schema.uris
    format = replace(
        parent,
        **plain,
        id=name,
        folder=folder,
        depth=parent.depth + 1,
        schema=Schema(*filter(None, [own_uri]), *inherited),
        line=LineGrammar(**data["line"]) if "line" in data else parent.line,
        collection=Scope(name, **data["collection"]) if "collection" in data else parent.collection,
        links={**parent.links, **{key: _link(key, table) for key, table in data.get("links", {}).items()}},
    )
    rules = {**parent.rules, **{id: find(other).rules[id] for other, ids in data.get("uses", {}).items() for id in ids}}
    for id, table in data.get("rules", {}).items():
        rules[id] = _rule(rules.get(id) or Rule(id=id, standard=format.standard), table, format)
    return replace(format, rules=rules)


def _link(name: str, table: Mapping[str, Any]) -> Link:
    return Link(**{"name": name, "noun": "other file", **table, "to": tuple(Step(**step) for step in table["to"])})


def _rule(rule: Rule, table: Mapping[str, Any], format: Format) -> Rule:
    def prepared(key: str, value: Any) -> Any:
        if key in SCHEMA_OPTIONS:
            return Schema(format.schema.uris[0] + value)
        if key == "link":
            return format.links[value]
        if isinstance(value, dict) and key not in _LITERAL_OPTIONS:
            return {inner.replace("-", "_"): prepared(inner, item) for inner, item in value.items()}
        return [prepared(key, item) for item in value] if isinstance(value, list) else value

    changes = {key: prepared(key, value) if key in ("when", "options") else value for key, value in table.items()}
    if "check" in table:
        changes = {"options": {}, **changes, "check": CHECKS[table["check"]]}
    if isinstance(table.get("severity"), str):
        changes["severity"] = dict.fromkeys(("standard", "strict"), table["severity"])
    return replace(rule, **changes)
