"""A format as its authors need to know it: its files, fields, sections and rules."""

import json
from collections.abc import Iterator
from typing import Any

from advisorlint.base.pointers import DataPath
from advisorlint.base.wording import format_count, join_words
from advisorlint.checks.body.sections import RequiredSection
from advisorlint.formats.format import Format
from advisorlint.output import rule_docs
from advisorlint.readers.document import Notation
from advisorlint.readers.keys import snake
from advisorlint.schema.shape import Shape

_TYPE_NAMES = {"string": "text", "integer": "whole number", "boolean": "true or false", "array": "list"}
_ANY_NAME = "<name>"
_MAX_DEPTH = 6  # A schema may contain itself.


def explanation(format: Format) -> str:
    notation = format.notation(format.files[0])
    lines = [f"## {format.id}", "", f"{format.title}. {format.schema.shape.description}".strip(), ""]
    lines.append(f"- Files: {join_words(format.files, 'or')}")
    if format.companions:
        lines.append(f"- Beside it: {join_words(format.companions)}")
    if format.standard:
        lines.append(f"- Source: {format.standard}")
    groups = {
        "Fields": list(_fields(format.schema.shape, (), notation, {})),
        "Sections": list(_sections(format)),
        "Rules": rule_docs.table([[rule] for rule in format.rules.values()]).splitlines(),
    }
    for heading, group in groups.items():
        if group:
            lines += ["", f"### {heading}", "", *group]
    return "\n".join(lines) + "\n"


def _fields(shape: Shape, path: DataPath, notation: Notation, explained: dict[int, str]) -> Iterator[str]:
    """`explained` has the first field with each set of keys, so that a map which recurs is described once."""
    if shape.keys and path:
        name = _field_name(path, notation)
        first_name = explained.setdefault(id(shape.keyword_values("properties")[0]), name)
        if first_name != name:
            yield f"    It has the keys of {first_name}."
            return
    branches = [shape.given(lambda _: True), shape.given(lambda _: False)]
    for key in shape.keys:
        field, field_path = shape.child(key), (*path, key)
        facts = _value_facts(field, notation)
        if all(_requires(branch, key) for branch in branches):
            facts.insert(0, "required")
        elif _requires(shape, key):
            facts.insert(0, "required in some files")
        name = _field_name(field_path, notation)
        yield f"{name}  ({'; '.join(facts)})" if facts else name
        yield from (f"    {line}" for line in field.description.splitlines() if line)
        if len(field_path) < _MAX_DEPTH:
            yield from _fields(field, field_path, notation, explained)
            yield from _fields(field.child(0), (*field_path, 0), notation, explained)
            yield from _fields(field.child(_ANY_NAME), (*field_path, _ANY_NAME), notation, explained)


def _requires(shape: Shape, key: str) -> bool:
    return any(key in keys for keys in shape.keyword_values("required"))


def _field_name(path: DataPath, notation: Notation) -> str:
    name = ""
    for depth, segment in enumerate(path):
        if isinstance(segment, int):
            name += "[]"
        else:
            name += "." + (snake(segment) if notation.converts(path[:depth]) else segment)
    return name.removeprefix(".")


def _value_facts(field: Shape, notation: Notation) -> list[str]:
    facts = []
    types = [name for said in field.keyword_values("type") for name in ([said] if isinstance(said, str) else said)]
    if field.keyword_values("enum") or field.keyword_values("const"):
        facts.append(join_words(map(_as_typed, field.choices), "or", most=50))
    elif types:
        names = {**_TYPE_NAMES, "object": "table" if notation.syntax == "toml" else "map"}
        facts.append(join_words([names.get(name, name) for name in dict.fromkeys(types) if name != "null"], "or"))
    facts += [f"default {json.dumps(default, ensure_ascii=False)}" for default in field.keyword_values("default")[:1]]
    return facts


def _as_typed(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _sections(format: Format) -> Iterator[str]:
    for rule in format.rules.values():
        for section in rule.option_values(RequiredSection):
            facts = [f"or {alias}" for alias in format.section_aliases.get(section.name, ())]
            if section.min_entries:
                facts.append(f"at least {format_count(section.min_entries, 'entry', 'entries')}")
            if section.when or rule.when:
                facts.append("only in some files")
            yield f"- {section.name} ({'; '.join(facts)})" if facts else f"- {section.name}"
