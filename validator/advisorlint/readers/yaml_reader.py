"""Reads YAML 1.2 into JSON values."""

from ruamel.yaml.error import YAMLError

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.source import Source, Span
from advisorlint.readers import yaml_events
from advisorlint.readers.parsed import Parsed
from advisorlint.readers.yaml_builder import Builder
from advisorlint.readers.yaml_scalars import OLD_LINE_BREAKS, TO_STAND_INS


def read_yaml(source: Source, region: Span) -> Parsed:
    """Parse the part of `source` in `region`. If it holds no value, the data is None."""
    text = source[region]
    has_stand_ins = any(line_break in text for line_break in OLD_LINE_BREAKS)
    if has_stand_ins:
        text = text.translate(TO_STAND_INS)
    if yaml_events.HAS_C_PARSER:
        # The C parser rejects some valid YAML, such as `[a:b]`, and is optional. So the other reports syntax errors.
        try:
            return Builder(source, region, yaml_events.c_events(text), has_stand_ins=has_stand_ins).build()
        except (YAMLError, UnicodeError):
            pass
        except ReadError as error:
            if error.kind != "syntax":
                raise
    try:
        return Builder(source, region, yaml_events.python_events(text), has_stand_ins=True).build()
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        from advisorlint.readers.yaml_errors import explain

        raise ReadError("syntax", explain(source, region, error)) from None
