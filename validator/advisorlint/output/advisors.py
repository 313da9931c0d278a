"""Loaded advisors as JSON. schemas/load.schema.json describes it."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from advisorlint.base.escaping import lines
from advisorlint.loading.advisor import Advisor
from advisorlint.readers.keys import to_camel
from advisorlint.schema.runtime_data import to_json


def advisors_json(advisors: Iterable[Advisor[Any]]) -> str:
    output = {"version": 1, "advisors": list(map(_as_data, advisors))}
    return lines(to_json(output, indent=2)) + "\n"


def _as_data(advisor: Advisor[Any]) -> dict[str, Any]:
    return {
        "format": advisor.format,
        "path": advisor.path,
        "data": advisor.data,
        "body": advisor.body,
        "sections": list(map(asdict, advisor.sections)),
        "companions": advisor.companions,
        "links": list(map(asdict, advisor.links)),
        "findings": [to_camel(asdict(finding)) for finding in advisor.findings],
    }
