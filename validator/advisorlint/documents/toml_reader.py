"""TOML 1.1 into values. Positions come from a second parser, and only when they are asked for."""

import tomli

from advisorlint.diagnostics import ReadError
from advisorlint.documents import limits
from advisorlint.documents.parsed import Layout, Parsed
from advisorlint.source import Source


def read_toml(source: Source) -> Parsed:
    try:
        data = tomli.loads(source.text)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        from advisorlint.documents.toml_errors import explain

        raise ReadError("syntax", explain(source, error)) from None
    limits.enforce(data)

    def layout() -> Layout:
        from advisorlint.documents.toml_layout import TomlLayout

        return TomlLayout(source.text).layout

    return Parsed(data, layout)
