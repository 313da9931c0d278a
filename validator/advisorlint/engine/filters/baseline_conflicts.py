"""Recovering the entries of a baseline that a merge has left with conflict markers."""

import json
import re
from collections import Counter

from advisorlint.base.lazy_regex import lazy_regex
from advisorlint.base.paths import FilePath
from advisorlint.engine.filters.baseline import BASELINE_SCHEMA, Baseline, EntryKey

_COMMON_ANCESTOR = lazy_regex(r"^\|{7}.*?(?=^={7})", re.MULTILINE | re.DOTALL)
_MARKER_LINE = lazy_regex(r"^(?:<{7}|={7}|>{7}).*", re.MULTILINE)
_ENTRY = lazy_regex(r'\{(?:"(?:[^"\\]|\\.)*+"|[^"{}\[\]])++\}')
# All that is left of a baseline without its entries. Either side of a conflict may repeat a part of it.
_FRAME = lazy_regex(r'(?=.*"version"\s*:\s*1\b)(?:[\s,{}\]]|"version"\s*:\s*1\b|"findings"\s*:\s*\[)*+', re.DOTALL)


def recover_baseline(path: FilePath, text: str) -> Baseline | None:
    """A baseline with the entries of both sides. None if the text has anything else in it, which would be lost."""
    text = _MARKER_LINE.sub("", _COMMON_ANCESTOR.sub("", text))
    try:
        entries = [json.loads(entry) for entry in _ENTRY.findall(text)]
    except ValueError:
        return None
    if not _FRAME.fullmatch(_ENTRY.sub("", text)) or not BASELINE_SCHEMA.accepts({"version": 1, "findings": entries}):
        return None
    counts: Counter[EntryKey] = Counter()
    for entry in entries:
        key = EntryKey(entry["path"], entry["rule"], entry["fingerprint"])
        counts[key] = max(counts[key], int(entry["count"]))
    return Baseline(path.parent, counts)
