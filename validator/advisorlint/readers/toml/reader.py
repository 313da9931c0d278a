"""Reads TOML 1.1 into values. Positions are found only when they are asked for."""

import tomli

from advisorlint.base import limits
from advisorlint.base.diagnostics import Diagnostic, ReadError
from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.source import BOM, Source, Span
from advisorlint.readers.parsed import Parsed, Positions
from advisorlint.readers.toml.versions import newer_syntax

_LONE_CARRIAGE_RETURN = lazy_regex(r"\r(?!\n)")


def read_toml(source: Source) -> Parsed:
    try:
        data = tomli.loads(source.text)
    except RecursionError:
        raise limits.too_deep() from None
    except ValueError as error:
        from advisorlint.readers.toml.errors import explain

        raise ReadError("syntax", explain(source, error)) from None
    limits.enforce(data)

    def positions() -> Positions:
        from advisorlint.readers.toml.positions import TomlLocator

        return TomlLocator(source.text).positions

    return Parsed(data, positions, diagnose=lambda _: list(newer_syntax(source)))


def reject_lone_carriage_return(source: Source) -> None:
    """TOML parsers reject one. `Source.text` has made a line end of it, so `read_toml` would not."""
    if match := _LONE_CARRIAGE_RETURN.search(source.raw):
        offset = len(source.raw[: match.start()].removeprefix(BOM).replace("\r\n", "\n"))
        message = "TOML does not allow a carriage return that is not followed by a line feed"
        raise ReadError("syntax", Diagnostic(message, Span(offset, offset), "save the file with LF or CRLF line ends"))
