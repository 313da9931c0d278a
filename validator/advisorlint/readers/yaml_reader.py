"""Reads YAML 1.2 into JSON values."""

import re

from _ruamel_yaml import CParser
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from advisorlint.base.diagnostics import ReadError
from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import Parsed
from advisorlint.readers.yaml_builder import Builder
from advisorlint.readers.yaml_scalars import OLD_LINE_BREAKS, TAB_STAND_IN, TO_STAND_INS

_BLANKS = r"(?m)(?P<indent>^[ \t]++(?=[^\n#]))|(?P<inner>(?<=[^\s:,\[{-])[ \t]++(?=[^\n#,\]}]))|[ \t]++"


def read_yaml(source: Source, region: Span) -> Parsed:
    """Parse the part of `source` in `region`. If it holds no value, the data is None."""
    text = source[region]
    has_stand_ins = any(line_break in text for line_break in OLD_LINE_BREAKS)
    if has_stand_ins:
        text = text.translate(TO_STAND_INS)
    try:
        return Builder(source, region, iter(CParser(text).get_event, None), has_stand_ins=has_stand_ins).build()
    except (YAMLError, UnicodeError) as error:
        c_parser_error = error
    # The C parser rejects some valid YAML, such as `[a:b]`, so the Python parser decides.
    if "\t" in text:
        text = re.sub(_BLANKS, _replace_tabs, text)
    try:
        return Builder(source, region, iter(YAML(typ="safe", pure=True).parse(text)), has_stand_ins=True).build()
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        from advisorlint.readers.yaml_errors import explain

        raise ReadError("syntax", explain(source, region, c_parser_error, error)) from None


def _replace_tabs(blanks: re.Match[str]) -> str:
    """Keep only the tabs that indent. YAML allows the others, but the Python parser rejects most of them."""
    if blanks["indent"]:
        return blanks[0]
    return blanks[0].replace("\t", TAB_STAND_IN if blanks["inner"] else " ")
