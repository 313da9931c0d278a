"""Reads TOML 1.1 into values. Positions come from a second parser, and only when they are asked for."""

import tomli

from advisorlint.base import limits
from advisorlint.base.diagnostics import ReadError
from advisorlint.base.source import Source
from advisorlint.readers.parsed import Parsed, Positions


def read_toml(source: Source) -> Parsed:
    try:
        data = tomli.loads(source.text)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        from advisorlint.readers.toml_errors import explain

        raise ReadError("syntax", explain(source, error)) from None
    limits.enforce(data)

    def positions() -> Positions:
        from advisorlint.readers.toml_positions import TomlLocator

        return TomlLocator(source.text).positions

    return Parsed(data, positions)
