"""Reads YAML 1.2 into JSON values."""

from advisorlint.base.source import Source, Span
from advisorlint.readers.parsed import KnowsKey, Parsed
from advisorlint.readers.yaml.simple import simple_map


def read_yaml(source: Source, region: Span, knows_key: KnowsKey, *, several_documents: bool = False) -> Parsed:
    """Parse the part of `source` in `region`. If it holds no value, the data is None.

    With `several_documents`, a text that has more than one document gives a list of records. Empty ones do not count.
    """

    def in_full() -> Parsed:
        from advisorlint.readers.yaml.full import read_in_full

        return read_in_full(source, region, knows_key, several_documents=several_documents)

    data = simple_map(source[region])
    if data is None:
        return in_full()
    return Parsed(data, positions=lambda: in_full().positions())
