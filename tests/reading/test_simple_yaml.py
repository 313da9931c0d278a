"""The quick reader for simple YAML takes only what the full reader would read alike, and without a diagnostic."""

import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisorlint.base.paths import FilePath
from advisorlint.base.source import Source, Span
from advisorlint.readers.yaml.full import read_in_full
from advisorlint.readers.yaml.parsers import HAS_C_PARSER, c_events
from advisorlint.readers.yaml.simple import simple_map

pytestmark = pytest.mark.skipif(not HAS_C_PARSER, reason="without the C parser, the full reader reads everything")

PLAIN_VALUES = ["", "beds", "é 🙂", "1", "-0.5e3", "0x1F", ".nan", "~", "true", "'1'", '"a #1"', "[1, {b: c}]", "{}"]
ODD_VALUES = [
    *("a #b", "a # b", '"a"#b', 'a - "b #c"', '"a #\\"', '"\\ud83d\\ude42"', '"\\ud83d"', "[a:b]", "a: b"),
    *("&x a", "*x", "!!str 1", "! 1", "!other a", "|", ">-", "|\n  a: b", "a\n  - b", '"a\nb"', "[a,\nb]", "{a: b\n}"),
    *(
        "a\u2028b",
        "a\x85b",
        "\n  a:\u00a0b",
        "\n-\u00a0b",
        "[" * 63 + "]" * 63,
        "[" * 64 + "]" * 64,
        "a\n---",
        "a\n...",
    ),
]
KEYS = [*"abcdefgh", "1", '"a"', "<<", "&y k", "!!str i", "[j]", "? k\n"]


def maps(values):
    lines = st.tuples(st.sampled_from(KEYS), values).map(": ".join)
    return st.lists(lines, min_size=1, max_size=3).map("\n".join)


def nested(values):
    lists = st.lists(values.map("- {}".format), min_size=1, max_size=2).map("\n".join)
    return (maps(values) | lists).map(lambda text: f"\n{text}".replace("\n", "\n  "))


def assert_read_alike(text):
    data = simple_map(text)
    if data is not None:
        parsed = read_in_full(Source(FilePath("/a.yaml"), text), Span(0, len(text)), lambda *_: True)
        assert (repr(parsed.data), parsed.has_records) == (repr(data), False)
        assert [*parsed.diagnostics, *parsed.diagnose(lambda *_: True)] == []


@given(maps(st.recursive(st.sampled_from(PLAIN_VALUES * 6 + ODD_VALUES), nested, max_leaves=4)))
@settings(max_examples=600)
def test_the_two_readers_agree(text):
    assert_read_alike(text + "\n")


@pytest.mark.parametrize("value", ODD_VALUES)
@pytest.mark.parametrize("ending", ["", "\n", "\nb: c\n"])
def test_they_agree_on_each_odd_value(value, ending):
    assert_read_alike(f"a: {value}{ending}")


def test_ordinary_frontmatter_is_simple():
    text = 'name: beds\nmetadata:\n  rows: 4\n  crops: [kale, leek]\n  sources:\n    - "Almanac #12"\n'
    metadata = {"rows": 4, "crops": ["kale", "leek"], "sources": ["Almanac #12"]}
    assert simple_map(text) == {"name": "beds", "metadata": metadata}


def test_the_c_parser_is_freed_without_a_garbage_collection():
    list(c_events("name: beds"))  # The first use leaves garbage of its own.
    while gc.collect():  # Freeing what earlier tests have left can make more garbage.
        pass
    gc.disable()
    try:
        assert len(list(c_events("name: beds"))) == 8
        assert gc.collect() == 0
    finally:
        gc.enable()
