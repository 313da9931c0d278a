"""From a manifest's data to a format."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from advisorlint.base.paths import FilePath
from advisorlint.checks.cross_file.link import Link, Lookup
from advisorlint.disk.files import Files
from advisorlint.disk.globs import Glob
from advisorlint.formats.format import Format, Guard, Misplacement, Rule, Scope
from advisorlint.readers.lines import LineGrammar
from advisorlint.schema.loading.files import BUNDLED, uri_of
from advisorlint.schema.schema import Schema

MANIFEST = "format.toml"
BASE = "common"  # What a format extends when it names nothing else.
BARE = "schema"  # The format that a schema given on its own stands for.
SCHEMA_OPTIONS = ("when", "schema", "part")  # Options whose value names a part of the format's schema.
_LITERAL_OPTIONS = ("answer",)  # Options whose keys are a file's own, and so are left as written.
_STRUCTURED_KEYS = ("version", "extends", "uses", "schema", "line", "collection", "misplaced", "links", "rules")

FindFormat = Callable[[str], Format]
_Borrowed = dict[str, Format]  # The format that lends each rule, by the rule's id.


def own_schema_uri(folder: FilePath, manifest: Mapping[str, Any], files: Files) -> str | None:
    path = folder.resolve(manifest.get("schema", "schema.json"))
    return uri_of(path) if "schema" in manifest or files.exists(path) else None


def build_format(folder: FilePath, manifest: Mapping[str, Any], files: Files, find_format: FindFormat) -> Format:
    """`manifest` is valid. `find_format` gives the formats that it names."""
    name = folder.name
    parent = Format() if name == BASE else find_format(manifest.get("extends", BASE))
    fields: dict[str, Any] = {"title": name, "standard": parent.standard if parent.depth > 1 else "", "fallback": False}
    for key, value in manifest.items():
        if key not in _STRUCTURED_KEYS:
            fields[key.replace("-", "_")] = tuple(value) if isinstance(value, list) else value
    uses = manifest.get("uses", {})
    borrowed = {rule_id: find_format(lender) for lender, rule_ids in uses.items() for rule_id in rule_ids}
    links = {**_borrowed_links(borrowed), **parent.links}
    for link_name, table in manifest.get("links", {}).items():
        links[link_name] = _build_link(link_name, table)._replace(searches_project=folder.parent != BUNDLED)
    format = parent.replace(
        **fields,
        id=name,
        folder=folder,
        several_documents=folder.parent != BUNDLED,
        parent=None if name == BASE else parent,
        schema=_build_schema(folder, manifest, parent, files),
        line=_build_line_grammar(manifest["line"]) if "line" in manifest else parent.line,
        collection=Scope(name, **manifest["collection"]) if "collection" in manifest else parent.collection,
        misplaced=(*(_build_misplacement(name, table) for table in manifest.get("misplaced", ())), *parent.misplaced),
        links=links,
        locks=_build_locks(manifest, parent, borrowed),
    )
    return format.replace(build_rules=partial(_build_rules, format, parent, borrowed, manifest))


def _build_rules(format: Format, parent: Format, borrowed: _Borrowed, manifest: Mapping[str, Any]) -> dict[str, Rule]:
    rules = dict(parent.rules)
    for rule_id, lender in borrowed.items():
        rules[rule_id] = lender.rules[rule_id]
    for rule_id, table in manifest.get("rules", {}).items():
        inherited = rules.get(rule_id) or Rule(id=rule_id, standard=format.standard)
        rules[rule_id] = _build_rule(inherited, table, format)
    return {rule_id: _with_own_link(rule, format.links) for rule_id, rule in rules.items()}


def _build_locks(manifest: Mapping[str, Any], parent: Format, borrowed: _Borrowed) -> dict[str, Guard | None]:
    locks = {rule_id: lender.locks[rule_id] for rule_id, lender in borrowed.items() if rule_id in lender.locks}
    for rule_id, table in manifest.get("rules", {}).items():
        if table.get("locked") and parent.id:  # The base format locks only a rule that the engine reports itself.
            locks[rule_id] = Guard(**table["guard"]) if "guard" in table else None
    return {**locks, **parent.locks}


def _borrowed_links(borrowed: _Borrowed) -> dict[str, Link]:
    """A rule that is borrowed with `uses` brings its link along."""
    links = {}
    for rule_id, lender in borrowed.items():
        if lender.links and (link := lender.rules[rule_id].options.get("link")):
            links[link.name] = link._replace(searches_project=True, lender=None if link.format else lender.id)
    return links


def _with_own_link(rule: Rule, links: Mapping[str, Link]) -> Rule:
    """An inherited or borrowed rule follows this format's link of the same name."""
    link = rule.options.get("link")
    if link is None or links[link.name] == link:
        return rule
    return rule.replace(options={**rule.options, "link": links[link.name]})


def _build_schema(folder: FilePath, manifest: Mapping[str, Any], parent: Format, files: Files) -> Schema:
    own_uri = own_schema_uri(folder, manifest, files)
    if own_uri is None:
        return parent.schema
    # A bundled schema refers to its parent's itself, so that it is whole without the manifest.
    inherited_uris = () if folder.parent == BUNDLED else parent.schema.uris
    return Schema(own_uri, *inherited_uris, read_from=files)


def _build_line_grammar(table: Mapping[str, Any]) -> LineGrammar:
    return LineGrammar(table["pattern"], table["shape"], tuple(table.get("may-be-empty", ["*"])))


def _build_misplacement(format_id: str, table: Mapping[str, Any]) -> Misplacement:
    return Misplacement(
        format_id=format_id,
        files=Glob(*table["files"], any_case=True),
        not_files=Glob(*table.get("not-files", ()), any_case=True),
        detect=tuple(table.get("detect", [{}])),
        belongs_at=table["belongs-at"],
    )


def _build_link(name: str, table: Mapping[str, Any]) -> Link:
    lookups = tuple(Lookup(**lookup) for lookup in table["to"])
    return Link(**{"name": name, "noun": "other file", **table, "to": lookups})


def _build_rule(inherited: Rule, table: Mapping[str, Any], format: Format) -> Rule:
    changes = {key: value for key, value in table.items() if key != "guard"}
    if "check" in table:
        changes["check_name"] = changes.pop("check")
        changes["options"] = {}
    for key in ("when", "options"):
        if key in table:
            changes[key] = _prepare_option(key, table[key], format)
    if isinstance(table.get("severity"), str):
        changes["severity"] = dict.fromkeys(("standard", "strict"), table["severity"])
    return inherited.replace(**changes)


def _prepare_option(key: str, value: Any, format: Format) -> Any:
    """Turn an option as a manifest has it into the argument that a check takes."""
    if key in SCHEMA_OPTIONS:
        return format.schema.part(value)
    if key == "link":
        return format.links[value]
    if isinstance(value, dict) and key not in _LITERAL_OPTIONS:
        return {name.replace("-", "_"): _prepare_option(name, inner, format) for name, inner in value.items()}
    if isinstance(value, list):
        return [_prepare_option(key, item, format) for item in value]
    return value
