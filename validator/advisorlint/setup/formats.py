"""A format and its rules."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from advisorlint.base import paths as globs
from advisorlint.checks.context import Profile
from advisorlint.checks.registry import Check
from advisorlint.checks.summary import Link
from advisorlint.readers.document import Notation, Syntax, syntax_of
from advisorlint.readers.line_reader import LineGrammar
from advisorlint.schema.loading import Schema

Example = str | Mapping[str, str]  # Files by path, or words for what files cannot show.


@dataclass(frozen=True, kw_only=True, eq=False)
class Rule:
    id: str
    check: Check | None = None  # None for the few that the engine reports itself.
    options: Mapping[str, Any] = field(default_factory=dict)
    when: Schema | None = None
    severity: Mapping[str, str] = field(default_factory=lambda: {"standard": "error", "strict": "error"})
    code: str | None = None
    locked: bool = False
    message: str | None = None
    help: str | None = None
    summary: str = ""
    why: str = ""
    standard: str = ""
    bad: Example = ""
    good: Example = ""

    def is_exactly(self, selector: str) -> bool:
        return selector == self.id or (self.code is not None and selector.upper() == self.code.upper())

    def is_named(self, selector: str) -> bool:
        """Whether a selector means it: its id, its code, or the part of its id before the slash."""
        prefix = selector.removesuffix("*").removesuffix("/") + "/"
        return self.is_exactly(selector) or self.id.startswith(prefix)


class Scope(NamedTuple):
    """Which files are checked against each other."""

    family: str  # The format that declared it. Those that extend that format share its collections.
    members: str
    under: str | None = None

    def root(self, path: str) -> str:
        before, found, _ = path.rpartition(f"{os.sep}{self.under}{os.sep}") if self.under else ("", "", "")
        return before + found[:-1] if found else globs.above(path, self.members)


@dataclass(frozen=True, kw_only=True, eq=False)
class Format:
    """Its fields are the keys of a manifest, with all that `extends` brings."""

    id: str = ""
    folder: str = ""
    depth: int = 0  # How many formats it extends.
    title: str = ""
    standard: str = ""
    schema: Schema = field(default_factory=Schema)
    syntax: Syntax | None = None
    line: LineGrammar = LineGrammar("", "")  # noqa: RUF009  Immutable.
    convert_keys: bool = True
    free_form: tuple[str, ...] = ()
    open_top_level: bool = False
    files: tuple[str, ...] = ()
    not_files: tuple[str, ...] = ()
    any_case: bool = False
    installed_in: tuple[str, ...] = ()
    detect: tuple[Mapping[str, Any], ...] = ()
    priority: int = 0
    companions: tuple[str, ...] = ()
    section_aliases: Mapping[str, list[str]] = field(default_factory=dict)
    protected: tuple[str, ...] = ()
    private: bool = False
    collection: Scope | None = None
    links: Mapping[str, Link] = field(default_factory=dict)
    rules: Mapping[str, Rule] = field(default_factory=dict)

    def notation(self, path: str) -> Notation:
        syntax = self.syntax or syntax_of(path) or "yaml"
        return Notation(syntax, self.convert_keys, frozenset(self.free_form), self.line)

    def takes(self, path: str) -> bool:
        """Whether its files may have this path."""
        named = globs.ending(*self.files, any_case=self.any_case)(path)
        return named and not globs.ending(*self.not_files, any_case=True)(path)

    def exported(self, for_editors: bool) -> str:
        """Its schema as one self-contained JSON text."""
        from advisorlint.schema import export

        notation = self.notation("")
        schema = (
            export.for_editors(self.schema, notation, self.open_top_level)
            if for_editors
            else export.for_programs(self.schema)
        )
        return json.dumps(schema, indent=2, ensure_ascii=False, default=str) + "\n"

    @cached_property
    def profile(self) -> Profile:
        parts = [rule.options["part"] for rule in self.rules.values() if "part" in rule.options]
        return Profile(self.schema, parts, self.open_top_level, self.companions, self.section_aliases)

    @cached_property
    def scope(self) -> Scope:
        """Without a `collection`, it is the files of this format in one folder."""
        return self.collection or Scope(self.id, "*")
