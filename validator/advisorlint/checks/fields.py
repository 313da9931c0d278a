"""Checks on the values of fields."""

import re
from collections.abc import Iterator
from typing import Any

from advisorlint.base.diagnostics import Fault, Place
from advisorlint.base.wording import shown
from advisorlint.checks.context import Subject
from advisorlint.checks.registry import check
from advisorlint.schema import fixes as remedies
from advisorlint.schema.messages import kind_of


@check()
def satisfies(subject: Subject, expect: list[dict[str, Any]]) -> Iterator[Fault]:
    for wanted in expect:
        for base, record in subject.document.records():
            if not wanted["schema"].accepts(record):
                there = (path for path, _ in subject.values(wanted.get("at", "")) if path[: len(base)] == base)
                at = Place(next(there, base), key=True)
                yield Fault(
                    wanted["message"], at, wanted.get("help"), about=[wanted["schema"].uris[0].partition("#")[2]]
                )


@check()
def text_values(subject: Subject, fields: list[str]) -> Iterator[Fault]:
    document = subject.document
    for field in fields:
        for path, value in subject.values(field):
            if value is not None and not isinstance(value, str):
                message = f"{document.name(path)} is read as {kind_of(value, document)}, not as text"
                yield Fault(message, Place(path), *remedies.quoting(document, path, value))


@check()
def has_token(subject: Subject, field: str, token: str) -> Iterator[Fault]:
    if (wanted := subject.filled(token)) is None:
        return
    for path, text in subject.texts(field):
        if not re.search(rf"(?<![\w/-]){re.escape(wanted)}(?![\w/-]|\.\w)", text):
            message = f"{subject.document.name(path)} does not mention {shown(wanted)}"
            yield Fault(message, Place(path), f"add {wanted} to it, as a word of its own")
