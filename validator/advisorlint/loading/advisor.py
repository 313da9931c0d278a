"""The values that `load` and `load_all` return, and the error that they raise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from advisorlint.base.errors import CheckError
from advisorlint.base.results import Finding
from advisorlint.base.wording import format_count, format_value, join_words
from advisorlint.readers.markdown.outline import title_has_name

if TYPE_CHECKING:
    import typing_extensions

    _Data = typing_extensions.TypeVar("_Data", default=Any)
else:
    _Data = TypeVar("_Data")  # It takes no default before Python 3.13.


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Section:
    """A `##` section of a Markdown body."""

    title: str  # Without emphasis or links.
    text: str  # The Markdown under the heading, with any subsections.
    entries: tuple[str, ...]  # Its top-level list items, without their markers, indentation or comments.

    def __repr__(self) -> str:
        return f"<Section {self.title!r}: {format_count(len(self.entries), 'entry', 'entries')}>"


@dataclass(frozen=True, slots=True, kw_only=True)
class Link:
    """One reference from an advisor to others."""

    name: str  # The link's name in the format's manifest.
    text: str  # The reference, as the author wrote it.
    label: str | None  # The value of the link's `labelled-by`.
    targets: tuple[str, ...]  # The paths of the files that it means.


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Advisor(Generic[_Data]):
    """A file that has no error."""

    format: str
    path: str
    data: _Data  # What `convert --to json --defaults` prints. It is read-only.
    body: str
    sections: tuple[Section, ...]
    companions: tuple[str, ...]
    links: tuple[Link, ...]
    findings: tuple[Finding, ...]
    _section_aliases: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)

    def section(self, name: str) -> Section:
        """The section whose title starts with `name`, as the rules match it. Raises `KeyError` if there is none.

        The rules count the entries of every section with that name, so several are joined into one.
        """
        names = self._spellings(name)
        matches = [section for section in self.sections if any(title_has_name(section.title, one) for one in names)]
        if not matches:
            titles = join_words(format_value(section.title) for section in self.sections) if self.sections else "none"
            raise KeyError(f"{self.path} has no section {format_value(name)}; it has {titles}")
        first, *others = matches
        return Section(
            title=first.title,
            text="\n\n".join([first.text, *(f"## {other.title}\n\n{other.text}" for other in others)]).strip("\n"),
            entries=tuple(entry for section in matches for entry in section.entries),
        )

    def _spellings(self, name: str) -> list[str]:
        for usual_name, aliases in self._section_aliases.items():
            if usual_name.lower() == name.lower():
                return [name, *aliases]
        return [name]

    def __repr__(self) -> str:
        """It leaves out the data, which may be long or personal."""
        counted = {"section": self.sections, "companion": self.companions, "link": self.links, "finding": self.findings}
        counts = [format_count(len(values), noun) for noun, values in counted.items() if values]
        return f"<Advisor {self.path!r}: {', '.join([self.format, *counts])}>"

    def __deepcopy__(self, _: object) -> Self:
        return self  # A deep copy of its data could be changed.


class LoadError(CheckError):
    """Some files have errors, so they did not load. `findings` has the warnings too."""

    advisors: tuple[Advisor[Any], ...]  # Those that did load.

    def __init__(
        self, message: str, findings: tuple[Finding, ...] = (), advisors: tuple[Advisor[Any], ...] = ()
    ) -> None:
        super().__init__(message, findings)
        self.advisors = advisors

    def __str__(self) -> str:
        errors = tuple(finding for finding in self.findings if finding.severity == "error")
        return str(CheckError(self.message, errors or self.findings))
