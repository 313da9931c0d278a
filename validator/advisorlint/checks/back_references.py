"""The edit that makes one TOML file name another in return."""

from typing import Any

from advisorlint.base.diagnostics import Fix
from advisorlint.base.files import display
from advisorlint.base.pointers import maps, segments, select
from advisorlint.base.similarity import Names
from advisorlint.base.source import Edit, Source, Span
from advisorlint.base.wording import format_value
from advisorlint.checks.summary import FileSummary, Link, Peer
from advisorlint.readers.document import Document


def answer_fix(peer: Peer, link: Link, other: FileSummary, fields: dict[str, Any]) -> Fix | None:
    """Add an entry to `other`, for a link from a key of a top-level list of tables."""
    import tomli_w

    name, targets, route = peer.member.name(link), peer.around.targets(peer.member, link), segments(link.field or "")
    own = [text for step in link.to for text in peer.member.texts(step.field)]
    strays = (text for text in other.texts(link.field or "") if not targets.resolve(link, text)[1])
    if len(route) != 3 or any(targets.suggestions(link).correct_typo(text) in own for text in strays):
        return None  # The answer may be there already, misspelt.
    document = peer.around.open(other)
    if document.failure or document.notation.syntax != "toml" or _has_slips(document, route, own):
        return None
    entry = tomli_w.dumps({document.spelling((), route[2]): name, **fields})
    edit = _appended(document, str(document.as_written(route[:1])[0]), entry) or _inserted(document, route[0], entry)
    return (
        Fix(f"Name {format_value(name)} in {display(other.path)}", (edit,), safe=False, path=other.path)
        if edit
        else None
    )


def _has_slips(document: Document, route: tuple[str, ...], names: list[str]) -> bool:
    """The answer may also be under a header that is misspelt or lost, or in an entry with a misspelt key."""
    listing, _, field = route
    headers = any(key != listing and Names([listing]).correct_typo(key) for key in document.data)
    strays = any(path and path[0] != listing and one.get(field) in names for path, one in maps(document.data))
    return (
        headers or strays or any(not select(entry, f"/{field}") for _, entry in select(document.data, f"/{listing}/*"))
    )


def _appended(document: Document, key: str, entry: str) -> Edit | None:
    text = document.source.text
    addition = "\n" * (1 if text.endswith("\n") else 2) + f"[[{key}]]\n{entry}"
    broken = Document(Source("", text + addition), document.notation).failure
    return None if broken else Edit(Span(len(text), len(text)), addition)


def _inserted(document: Document, key: str, entry: str) -> Edit | None:
    """TOML allows no further table once a list is written in brackets."""
    place = document.entry((key,))
    if place is None or not isinstance(document.data[key], list):
        return None
    start = place.value.start + 1
    table = "{ " + ", ".join(entry.rstrip("\n").split("\n")) + " },"
    return Edit(Span(start, start), f"\n  {table}" if document.source.text[start] == "\n" else f"{table} ")
