"""Reads JSON into values. JSON is also YAML, so the YAML reader finds its positions."""

import json

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import Parsed, Positions


def read_json(source: Source) -> Parsed:
    try:
        data = json.loads(source.text)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        stop = getattr(error, "pos", 0)
        message = f"this is not valid JSON: {getattr(error, 'msg', 'a number is too long').lower()}"
        help_text = "look for a missing or trailing comma, and put keys and text in double quotes"
        raise ReadError("syntax", Diagnostic(message, Span(stop, min(stop + 1, len(source.text))), help_text)) from None
    limits.enforce(data)

    def positions() -> Positions:
        from advisorlint.readers.yaml_reader import read_yaml

        try:
            return read_yaml(Source(source.path, source.text.replace("\t", " ")), Span(0, len(source.text))).positions()
        except ReadError:  # JSON allows a repeated key, for example. Findings then point at line 1.
            return Positions({})

    return Parsed(data, positions)
