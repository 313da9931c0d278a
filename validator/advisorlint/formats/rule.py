"""A rule: a check with an id, options, a severity and texts."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from advisorlint.base.records import Record
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.options import Arguments, of_type
from advisorlint.checks.registry import Check, find_check
from advisorlint.schema.schema import Schema

Example = str | Mapping[str, str]  # Files by path, or words for what files cannot show.


class Rule(Record):
    """Its fields come from a `[rules.<id>]` table in a manifest."""

    id: str
    check_name: str | None = None  # None for the few that the engine reports itself.
    written_options: Mapping[str, Any] = {}
    schema: Schema = Schema()  # The one whose parts its options name.
    links: Mapping[str, Link] = {}  # Those that its options may name.
    when: Schema | None = None
    severity: Mapping[str, str] = {"standard": "error", "strict": "error"}
    code: str | None = None
    locked: bool = False
    message: str | None = None
    effect: str | None = None
    help: str | None = None
    summary: str = ""
    why: str = ""
    standard: str = ""
    bad: Example = ""
    good: Example = ""
    also: Sequence[Mapping[str, Any]] = ()  # For each further check, the fields in which its clause differs.

    @cached_property
    def clauses(self) -> list["Rule"]:
        """The rule itself, and then a rule of the same id for each of its further checks."""
        return [self, *(self.replace(also=(), **changes) for changes in self.also)]

    @cached_property
    def check(self) -> Check | None:
        return find_check(self.check_name) if self.check_name else None

    @cached_property
    def _arguments(self) -> Arguments:
        annotations = self.check.options if self.check else {}
        return Arguments(annotations, self.written_options, {Schema: self.schema.part, Link: self.links.__getitem__})

    @cached_property
    def options(self) -> Mapping[str, Any]:
        """The keyword arguments for its check."""
        return self._arguments.keywords

    def option_values(self, option_type: object) -> list[Any]:
        """What it gives to the options of one of the types in `checks/options.py`."""
        return [argument.value for argument in of_type(self._arguments.values, option_type)]

    def has_id_or_code(self, selector: str) -> bool:
        return selector == self.id or (self.code is not None and selector.upper() == self.code.upper())

    def is_selected_by(self, selector: str) -> bool:
        """Whether a selector is its id, its code, or the part of its id before the slash."""
        prefix = selector.removesuffix("*").removesuffix("/") + "/"
        return self.has_id_or_code(selector) or self.id.startswith(prefix)
