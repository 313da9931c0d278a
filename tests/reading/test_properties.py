"""What holds for any input."""

import io
import json
import re
import sys
import tomllib
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import tomli
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st
from workbench import INVALID, ROOT, VALID

from advisorlint.base.pointers import children
from advisorlint.base.source import Source
from advisorlint.cli import main
from advisorlint.formats.catalogue import bundled
from advisorlint.lsp.cursor.locate import cursor_at
from advisorlint.readers.document import Document, Notation
from advisorlint.readers.keys import KeyCollisionError, to_camel, to_snake
from advisorlint.schema.schema import Schema

SAMPLES = sorted(
    path
    for folder in (VALID, *INVALID)
    for path in folder.rglob("*")
    if path.suffix in (".md", ".toml", ".yaml", ".dispatches") and "references" not in path.parts
    if path.name != "evals.md"
)
PIECES = [*"\n\r\t :#-[]{}\"'*&!|>=,.\\`“é🙂\x00\x85\u2028", "---\n", "```", "## ", "- ", '"""', "<!--", ": ", "\ufeff"]


@st.composite
def damaged(draw):
    path = draw(st.sampled_from(SAMPLES))
    content = path.read_bytes()
    for _ in range(draw(st.integers(1, 4))):
        at, lost = draw(st.integers(0, min(len(content), draw(st.sampled_from([400, 4000]))))), draw(st.integers(0, 12))
        piece = draw(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=2))
        content = content[:at] + piece + content[at + lost :]
    return path, content


def findings_in(content, path):
    """Check bytes as if they were saved at a path."""
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(content))), redirect_stdout(io.StringIO()) as output:
        main(["check", "--level", "strict", "--format", "json", "--stdin-filename", str(path)])
    findings = json.loads(output.getvalue())["findings"] if output.getvalue() else []
    return [SimpleNamespace(**to_snake(finding)) for finding in findings]


@given(damaged() | st.tuples(st.sampled_from(SAMPLES), st.binary()))
@settings(max_examples=400)
def test_any_bytes_give_findings_that_lie_inside_their_file(sample):
    path, content = sample
    for finding in findings_in(content, path):
        assert finding.rule != "internal-error", finding.message
        saved = content if Path(finding.path).resolve() == path.resolve() else Path(finding.path).read_bytes()
        lines = re.split(r"\r\n|\r|\n", saved.decode("utf-8-sig", "replace"))
        assert (1, 1) <= (finding.line, finding.column) <= (finding.end_line, finding.end_column)
        assert 1 <= finding.column <= len(lines[finding.line - 1]) + 1
        assert finding.end_column <= len(lines[finding.end_line - 1]) + 1


@given(damaged(), st.sampled_from(["toml", "yaml", "frontmatter"]), st.integers(0, 500))
def test_the_word_at_any_cursor_touches_it(sample, syntax, offset):
    source = Source("", sample[1].decode(errors="replace"))
    offset = min(offset, len(source.text))
    cursor = cursor_at(Document(source, Notation(syntax)), offset)
    assert cursor is None or cursor.word.span.start <= offset <= cursor.word.span.end


TEXT = st.text("ab _-.#:,[]{}\"'\\\né🙂庭", max_size=8)
SCALARS = TEXT | st.integers(-99, 99) | st.booleans() | st.sampled_from([0.5, -1.25])


def tables(keys=TEXT, leaves=SCALARS):
    values = st.recursive(
        leaves, lambda v: st.lists(v, max_size=3) | st.dictionaries(keys, v, max_size=3), max_leaves=10
    )
    return st.dictionaries(keys, values, min_size=1, max_size=4)


def everything(value, path=()):
    for key, child in children(value):
        yield (*path, key), child
        yield from everything(child, (*path, key))


def quoted(value):
    return json.dumps(value, ensure_ascii=False)


def inline_toml(value, gap=" "):
    if isinstance(value, dict):
        return "{" + gap + "".join(f"{quoted(k)} = {inline_toml(v, gap)},{gap}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + "".join(f"{inline_toml(item, gap)},{gap}" for item in value) + "]"
    return f"'''\n{value}'''" if isinstance(value, str) and "'" not in value and gap != " " else quoted(value)


def dotted_toml(table, prefix=""):
    return "".join(
        dotted_toml(v, f"{prefix}{quoted(k)} . ")
        if v and isinstance(v, dict)
        else f"{prefix}{quoted(k)}={inline_toml(v)}\n"
        for k, v in table.items()
    )


def headed_toml(table, prefix=""):
    plain, headed = "", ""
    for key, value in table.items():
        name = prefix + quoted(key)
        if isinstance(value, dict):
            headed += f"[{name}]  # é\n{headed_toml(value, name + '.')}"
        elif value and isinstance(value, list) and all(isinstance(item, dict) for item in value):
            headed += "".join(f"[[ {name} ]]\n{headed_toml(item, name + '.')}" for item in value)
        else:
            plain += f"{quoted(key)} = {inline_toml(value, ' # 🙂' + chr(10))}\n"
    return plain + headed


@given(tables(), st.sampled_from([tomli_w.dumps, dotted_toml, headed_toml]))
def test_in_toml_the_span_of_each_path_holds_its_value(data, write):
    document = Document(source := Source("", write(data)), Notation("toml"))
    assert document.data == data
    for path, value in everything(data):
        key, span = document.entry(path)
        if key:
            assert tomllib.loads(f"{source[key]} = 0") == {path[-1]: 0}
        if not isinstance(value, dict | list):
            assert tomli.loads(f"value = {source[span]}") == {"value": value}


@pytest.mark.parametrize(
    "value",
    ["1979-05-27 07:32:00-08:00", "07:32", "-1_0.5e+3", "0xFF", "-inf", '""', "''", '"""a"\\\n""""', "'''a\n#'''''"],
)
def test_in_toml_a_span_ends_with_its_value(value):
    source = Source("", f"1.a-b = {value} # c\nlist = [{value},{{ key = {value}}}, {value}]")
    document = Document(source, Notation("toml"))
    paths = [("1", "a-b"), ("list", 0), ("list", 1, "key"), ("list", 2)]
    assert [source[document.entry(path).value] for path in paths] == [value] * 4
    assert [source[span] for span in document.comments()] == ["# c"]


def block_yaml(value, indent=""):
    if not value or not isinstance(value, dict | list):
        if isinstance(value, str) and re.fullmatch(r"[ab][ab ]*[ab]", value):
            return f" {value}\n" if len(value) % 2 else f" |-\n{indent}  {value}\n"
        return f" {quoted(value)}  # 庭\n"
    marks = [f"{quoted(key)}:" for key in value] if isinstance(value, dict) else "-" * len(value)
    entries = zip(marks, children(value), strict=True)
    return "\n" + "".join(f"{indent}{mark}{block_yaml(child, indent + '  ')}" for mark, (_, child) in entries)


@given(tables(leaves=SCALARS | st.text("ab ")), st.sampled_from([quoted, block_yaml]), st.sampled_from(["\n", "\r\n"]))
def test_in_yaml_the_span_of_each_path_holds_its_value(data, write, line_end):
    source = Source("", f"---\n{write(data)}\n---\n".replace("\n", line_end))
    document = Document(source, Notation("frontmatter"))
    assert document.data == data
    for path, value in everything(data):
        key, span = document.entry(path)
        assert key is None or json.loads(source[key]) == path[-1]
        alone = " " * (source.position(span.start).column - 1) * isinstance(value, dict | list) + source[span]
        assert Document(Source("", alone), Notation("yaml")).data == value


@given(tables(keys=st.text("ab_-1", max_size=5)))
def test_key_conversion_goes_there_and_back(data):
    assert to_snake(to_camel(data)) == data


@given(tables(keys=st.text("aA_", max_size=3)))
def test_key_conversion_keeps_every_value_or_fails(data):
    def leaves(value):
        return [child for _, child in everything(value) if not isinstance(child, dict | list)]

    try:
        assert leaves(to_camel(data)) == leaves(data)
    except KeyCollisionError as collision:
        assert to_camel({collision.first[-1]: 0}) == to_camel({collision.second[-1]: 0})


def schemas_in(value):
    if isinstance(value, Schema):
        yield value
    for _, child in children(value):
        yield from schemas_in(child)


ODD = [None, 0, 1, 1.0, 1.5, -0.0, 10**30, float("nan"), float("inf"), "", " ", "\u00a0", "ab\n", "\ud800", "é" * 64]


@pytest.mark.parametrize("name", bundled().names)
@given(st.data())
def test_the_quick_verdict_is_jsonschemas(name, data):
    format = bundled().format(name)
    groups = json.loads((ROOT / f"conformance/{name}.json").read_text(encoding="utf-8"))
    holder = [data.draw(st.sampled_from([case["data"] for group in groups for case in group["tests"]]))]
    for _ in range(data.draw(st.integers(0, 2))):
        path, old = data.draw(st.sampled_from(list(everything(holder))))
        parent = next((value for at, value in everything(holder) if at == path[:-1]), holder)
        parent[path[-1]] = data.draw(st.sampled_from(ODD) | SCALARS | TEXT.map(str(old).__add__))
    parts = schemas_in([[rule.when, dict(rule.options)] for rule in format.rules.values()])
    for schema in (format.schema, *parts):
        assert schema.accepts(holder[0]) == schema._validator.is_valid(holder[0])
