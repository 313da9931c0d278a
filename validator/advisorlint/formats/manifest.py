"""From a manifest's data to a format."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from advisorlint.base.paths import FilePath
from advisorlint.checks.cross_file.link import Link, Lookup, Mark
from advisorlint.checks.folder.written_paths import Entries
from advisorlint.checks.options import AnyLink
from advisorlint.disk.files import Files
from advisorlint.disk.globs import Glob
from advisorlint.formats.format import Format, Guard, Listing, Misplacement, Scope
from advisorlint.formats.rule import Rule
from advisorlint.readers.lines import LineGrammar
from advisorlint.schema.loading.files import BUNDLED, uri_of
from advisorlint.schema.schema import Schema

MANIFEST = "format.toml"
MANIFEST_SCHEMA = Schema(uri_of(BUNDLED.child("manifest.schema.json")))
BASE = "common"  # What a format extends when it names nothing else.
BARE = "schema"  # The format that a schema given on its own stands for.
_NOT_INHERITED = {"fallback": False, "default_for_json": False}
_STRUCTURED_KEYS = {
    "version",
    "extends",
    "uses",
    "schema",
    "line",
    "collection",
    "misplaced",
    "lists",
    "links",
    "rules",
}

FindFormat = Callable[[str], Format]
_Borrowed = dict[str, Format]  # The format that lends each rule, by the rule's id.


def own_schema_uri(folder: FilePath, manifest: Mapping[str, Any], files: Files) -> str | None:
    path = folder.resolve(manifest.get("schema", "schema.json"))
    return uri_of(path) if "schema" in manifest or files.exists(path) else None


def parent_format(name: str, manifest: Mapping[str, Any], find_format: FindFormat) -> Format:
    return Format() if name == BASE else find_format(manifest.get("extends", BASE))


def build_format(folder: FilePath, manifest: Mapping[str, Any], files: Files, find_format: FindFormat) -> Format:
    """`manifest` is valid. `find_format` gives the formats that it names."""
    name = folder.name
    parent = parent_format(name, manifest, find_format)
    fields: dict[str, Any] = {"title": name, "standard": parent.standard if parent.depth > 1 else "", **_NOT_INHERITED}
    for key, value in manifest.items():
        if key not in _STRUCTURED_KEYS:
            fields[key.replace("-", "_")] = tuple(value) if isinstance(value, list) else value
    uses = manifest.get("uses", {})
    borrowed = {rule_id: find_format(lender) for lender, rule_ids in uses.items() for rule_id in rule_ids}
    links = {**_borrowed_links(borrowed), **parent.links}
    for link_name, table in manifest.get("links", {}).items():
        links[link_name] = _build_link(link_name, table)
    format = parent.replace(
        **fields,
        id=name,
        folder=folder,
        parent=None if name == BASE else parent,
        schema=_build_schema(folder, manifest, parent, files),
        line=_build_line_grammar(manifest["line"]) if "line" in manifest else parent.line,
        collection=_build_scope(name, manifest["collection"]) if "collection" in manifest else parent.collection,
        misplaced=(*(_build_misplacement(name, table) for table in manifest.get("misplaced", ())), *parent.misplaced),
        lists=(*map(_build_listing, manifest.get("lists", ())), *parent.lists),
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
        for link in _links_of(lender.rules[rule_id]) if lender.links else ():
            links[link.name] = link._replace(search_project=True, lender=None if link.format else lender.id)
    return links


def _links_of(rule: Rule) -> list[Link]:
    return [link for clause in rule.clauses for link in clause.option_values(AnyLink)]


def _with_own_link(rule: Rule, links: Mapping[str, Link]) -> Rule:
    """An inherited or borrowed rule follows this format's link of the same name."""
    may_have_other_link = rule.links and rule.links is not links
    if not may_have_other_link or all(links[link.name] == link for link in _links_of(rule)):
        return rule
    return rule.replace(links=links)


def _build_schema(folder: FilePath, manifest: Mapping[str, Any], parent: Format, files: Files) -> Schema:
    own_uri = own_schema_uri(folder, manifest, files)
    if own_uri is None:
        return parent.schema
    return Schema(own_uri, *parent.schema.uris, read_from=files)


def _build_scope(family: str, table: Mapping[str, Any]) -> Scope:
    under = table.get("under")
    return Scope(family, table["members"], under and under.strip("/"))  # A folder is often written with its slash.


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


def _build_listing(table: Mapping[str, Any]) -> Listing:
    entries = {key.replace("-", "_"): value for key, value in table.get("entries", {}).items()}
    return Listing(
        field=table.get("field"),
        entries=Entries(**entries) if entries else None,
        files=tuple(table.get("files", ())),
        format=table.get("format"),
    )


def _build_link(name: str, table: Mapping[str, Any]) -> Link:
    lookups = tuple(Lookup(**lookup) for lookup in table["to"])
    roots = tuple(table.get("roots", ()))
    marks = tuple(Mark(label, **mark) for label, mark in table.get("marks", {}).items())
    fields = {key.replace("-", "_"): value for key, value in table.items()}
    return Link(**{"name": name, "noun": "other file", **fields, "to": lookups, "roots": roots, "marks": marks})


def _build_rule(inherited: Rule, table: Mapping[str, Any], format: Format) -> Rule:
    changes = _clause_fields(table, format)
    if "check" in table or "also" in table:  # The further checks were written to go with the inherited one.
        changes["also"] = [_clause_fields(clause, format) for clause in table.get("also", ())]
    if table.keys() & {"check", "options", "also"}:
        changes["links"] = format.links
    return inherited.replace(**changes)


def _clause_fields(table: Mapping[str, Any], format: Format) -> dict[str, Any]:
    fields = {key: value for key, value in table.items() if key not in ("check", "options", "guard", "also")}
    if "check" in table:
        fields["check_name"] = table["check"]
    if "check" in table or "options" in table:
        fields.update(written_options=table.get("options", {}), schema=format.schema)
    if isinstance(table.get("severity"), str):
        fields["severity"] = dict.fromkeys(("standard", "strict"), table["severity"])
    if "when" in table:
        fields["when"] = format.schema.part(table["when"])
    return fields
