"""What reading a file and applying its schema found."""

from collections.abc import Iterator
from itertools import filterfalse

from advisorlint.base.diagnostics import Fault, Place
from advisorlint.base.pointers import DataPath, maps
from advisorlint.base.similarity import Names
from advisorlint.checks.context import Subject
from advisorlint.checks.registry import check
from advisorlint.readers.keys import camel, snake
from advisorlint.schema import fixes as remedies
from advisorlint.schema import unknown_keys as keys
from advisorlint.schema.loading import Schema


@check("reading", public=False)
def reading(subject: Subject, kind: str) -> Iterator[Fault]:
    yield from (fault for found, fault in subject.document.remarks if found == kind)
    for companion in subject.companions:
        if companion.failure and companion.failure.kind == kind:
            fault = companion.failure.fault
            yield fault._replace(source=fault.source or companion.source)


@check("schema")
def schema(subject: Subject, part: Schema | None = None) -> Iterator[Fault]:
    for violation in subject.violations:
        owner = next(
            (one for one in subject.profile.owned_parts if one.subschemas.intersection(violation.origins)), None
        )
        if owner is part:
            yield violation.fault


@check("schema", public=False)
def unknown_key(subject: Subject) -> Iterator[Fault]:
    document, schema = subject.document, subject.profile.schema
    for base, record in document.records():
        unlisted = list(keys.unlisted(record, schema.shape))
        lost = {str(path[-1]) for path, _ in unlisted}
        for path, present in unlisted:
            parent, written = path[:-1], str(document.as_written((*base, *path))[-1])
            if (*base, *path) in subject.flawed or not schema.shape_at(record, parent).lists_every_key:
                continue
            shape = schema.shape.at(parent)
            slip = Names(document.spelling(parent, key) for key in shape.keys).near_miss(written)
            if slip or parent or not subject.profile.open_top_level or subject.level == "strict":
                fault = keys.unknown_key(document, (*base, *path), present, shape)
                yield fault if slip else fault._replace(help=_misplaced(subject, path, lost) or fault.help)


def _misplaced(subject: Subject, path: DataPath, lost: set[str]) -> str | None:
    """One line too low in TOML, or one indent out in YAML, and a key lands in the wrong map."""
    document, root = subject.document, subject.profile.schema.shape
    above = [path[:length] for length in reversed(range(len(path) - 1))]
    beside = [(*path[:length], key) for length in reversed(range(len(path))) for key in root.at(path[:length]).keys]
    homes = {one: root.at(one).keys or root.at((*one, 0)).keys for one in above + beside}
    # A header that is lost leaves all of its keys behind, so the home that knows most of them is the one.
    fitting = (one for one, known in homes.items() if path[-1] in known)
    home = max(fitting, key=lambda one: len(lost.intersection(homes[one])), default=None)
    if home is None:
        return None
    if not root.at(home).keys:
        return f"move it into an entry of {document.name(home)}"
    return f"move it {keys.destination(document, home)}"


@check("schema", public=False)
def key_case(subject: Subject) -> Iterator[Fault]:
    document = subject.document

    for written, present in maps(document.written) if document.notation.convert_keys else ():
        for key in filterfalse(str.islower, present):
            parent, name = tuple(camel(step) if isinstance(step, str) else step for step in written), camel(key)
            is_known = document.notation.converts(parent) and name in subject.profile.schema.shape.at(parent).keys
            if is_known and key != snake(name):
                fix = remedies.rename(document, (*parent, name), snake(name))
                message = f"{document.name((*parent, name))} is not in snake_case"
                yield Fault(message, Place((*parent, name), key=True), f"write {snake(name)}", fix)
