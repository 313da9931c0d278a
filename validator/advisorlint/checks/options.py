"""The types of a check's options. A check's signature is the only declaration of them.

The engine goes by these types to turn a manifest's values into arguments, and to find the fields, parts and links that
a rule uses. `formats/option_schemas.py` turns them into JSON Schema. An option may also be a `bool`, a `str`, a
`Literal` of texts, a `Sequence` or a `Table`, and is optional if it has a default.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from advisorlint.base.pointers import DataPath
from advisorlint.base.records import Record
from advisorlint.checks.cross_file.link import Link
from advisorlint.schema.schema import Schema

_Item = TypeVar("_Item")

NonEmpty = Annotated[Sequence[_Item], "non-empty"]
Text = Annotated[str, "text"]
Count = Annotated[int, "count"]
Regex = Annotated[str, "regex"]
Field = Annotated[str, "pointer"]
TextField = Annotated[Field, "has-text"]  # A manifest is rejected if no file could have a text there.
Scope = Annotated[str | Sequence[str], "scope"]  # See `prose/passages.py`.
FolderField = Annotated[TextField, "names-folder"]  # A rename of its value also renames the file's folder.
PersonField = Annotated[Field, "names-person"]  # A rename of the folder lists where their surname is left.
FileNameTemplate = Annotated[Text, "names-file"]  # A rename of one of its fields also renames the file.
Entry = Annotated[Mapping[str, Any], "entry"]  # Keys and values of a checked file, which stay as they are written.

# A manifest gives the name of these, and the check gets the thing itself.
Part = Annotated[Schema, "part"]
SeparatePart = Annotated[Part, "separate"]  # Its errors have its URI as their kind, so the `schema` rule omits them.
OwnPart = Annotated[SeparatePart, "own"]  # Its errors are all that the rule reports.
AnyLink = Annotated[Link, "link"]
FieldLink = Annotated[AnyLink, "from-field"]  # A manifest is rejected if this link's references are not in a field.


class Table(Record):
    """An option with keys of its own. Its fields and its docstring declare them, as a check's do."""


class OptionType(Record):
    base: Any
    marks: frozenset[str]
    item: "OptionType | None"  # For a list, the type of its items.

    def is_a(self, other: "OptionType") -> bool:
        """Whether it is the other type, or is built on it."""
        return other.base is self.base and other.marks <= self.marks

    @property
    def is_table(self) -> bool:
        return isinstance(self.base, type) and issubclass(self.base, Table)


@cache
def option_type(annotation: Any) -> OptionType:
    if get_origin(annotation) in (Union, UnionType):  # None only stands for an option that is left out.
        members = [member for member in get_args(annotation) if member is not NoneType]
        annotation = members[0] if len(members) == 1 else annotation
    base, *marks = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    item = option_type(get_args(base)[0]) if get_origin(base) is Sequence else None
    return OptionType(base=base, marks=frozenset(marks), item=item)


def manifest_key(name: str) -> str:
    """A name that is a Python keyword has a final underscore, which its key lacks."""
    return name.rstrip("_").replace("_", "-")


class Argument(Record):
    """One value of a rule's options, at any depth."""

    path: DataPath  # From the rule's `options`.
    type: OptionType
    value: Any


def of_type(arguments: Iterable[Argument], annotation: object) -> list[Argument]:
    wanted = option_type(annotation)
    return [argument for argument in arguments if argument.type.is_a(wanted)]


class Arguments:
    """A valid table of options, as a check takes it. `resolvers` give the part or the link for a name, by its class."""

    def __init__(
        self, annotations: Mapping[str, Any], table: Mapping[str, Any], resolvers: Mapping[type, Callable[[str], Any]]
    ) -> None:
        self._resolvers = resolvers
        self.values: list[Argument] = []
        self.keywords = self._convert_table(annotations, table, ())

    def _convert_table(
        self, annotations: Mapping[str, Any], table: Mapping[str, Any], path: DataPath
    ) -> dict[str, Any]:
        keywords = {}
        for name, annotation in annotations.items():
            key = manifest_key(name)
            if key in table:
                keywords[name] = self._convert(option_type(annotation), table[key], (*path, key))
        return keywords

    def _convert(self, value_type: OptionType, value: Any, path: DataPath) -> Any:
        if value_type.item:
            return [self._convert(value_type.item, item, (*path, index)) for index, item in enumerate(value)]
        if value_type.is_table:
            converted = value_type.base(**self._convert_table(value_type.base.__annotations__, value, path))
        elif value_type.base in self._resolvers:
            converted = self._resolvers[value_type.base](value)
        else:
            converted = value
        self.values.append(Argument(path=path, type=value_type, value=converted))
        return converted
