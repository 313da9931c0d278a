"""Reports in SARIF 2.1.0, for code scanning."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.escaping import lines
from advisorlint.base.paths import FilePath
from advisorlint.base.source import Position
from advisorlint.base.version import __version__
from advisorlint.engine.filters.baseline import fingerprint
from advisorlint.engine.run import Run
from advisorlint.formats.rule import Rule
from advisorlint.output import rule_docs
from advisorlint.output.fix_edits import FixEdits, PlacedEdit
from advisorlint.output.repository_paths import repository_paths
from advisorlint.output.text import with_help

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def sarif_report(result: Run) -> str:
    diagnostics = result.listing.diagnostics
    first_variants: dict[str, Rule] = {}
    for rule in result.settings.catalogue.rules:
        first_variants.setdefault(rule.id, rule)
    rule_ids = sorted({diagnostic.rule for diagnostic in diagnostics})
    descriptions = [_describe_rule(first_variants[rule_id]) for rule_id in rule_ids]
    edit_lists = list(map(FixEdits(result).of, diagnostics))
    edited_paths = [edit.path for edits in edit_lists for edit in edits]
    paths = repository_paths([*(diagnostic.region.path for diagnostic in diagnostics), *edited_paths])
    digests = _fingerprints(diagnostics, paths)
    run = {
        "tool": {"driver": {"name": "advisorlint", "version": __version__, "rules": descriptions}},
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(diagnostic, paths[diagnostic.region.path], rule_ids.index(diagnostic.rule), digest)
            | _fixes(diagnostic, edits, paths)
            for diagnostic, edits, digest in zip(diagnostics, edit_lists, digests, strict=True)
        ],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _describe_rule(rule: Rule) -> dict[str, Any]:
    summary = rule.summary or rule.id
    return {
        "id": rule.id,
        "shortDescription": {"text": _escape_braces(summary)},
        "fullDescription": {"text": _escape_braces(rule.why or summary)},
        "help": {
            "text": _escape_braces(f"{summary}. {rule.why}".strip()),
            "markdown": _escape_braces(rule_docs.explanation(rule)),
        },
    }


def _result(diagnostic: Diagnostic, path: str, rule_index: int, digest: str) -> dict[str, Any]:
    region = _region(diagnostic.region.start, diagnostic.region.end)
    return {
        "ruleId": diagnostic.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[diagnostic.severity],
        "message": {"text": _message_text(with_help(diagnostic))},
        "partialFingerprints": {"advisorlint/v1": digest},
        "locations": [{"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}],
    }


def _message_text(text: str) -> str:
    """Even in plain text, SARIF reads [text](target) as a link."""
    return _escape_braces(lines(text).replace("](", "\\] ("))


def _region(start: Position, end: Position) -> dict[str, int]:
    return {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column}


def _fixes(diagnostic: Diagnostic, edits: list[PlacedEdit], paths: dict[FilePath, str]) -> dict[str, Any]:
    if diagnostic.fix is None or not edits:
        return {}
    changes = [
        {"artifactLocation": _artifact(paths[path]), "replacements": list(map(_replacement, edits_of_file))}
        for path, edits_of_file in groupby(edits, key=lambda edit: edit.path)
    ]
    description = {"text": _message_text(diagnostic.fix.title)}
    fix = {"description": description, "artifactChanges": changes, "properties": {"safe": diagnostic.fix.safe}}
    return {"fixes": [fix]}


def _replacement(edit: PlacedEdit) -> dict[str, Any]:
    if edit.start == edit.end and edit.byte_length:  # A byte-order mark has no column.
        return {"deletedRegion": {"byteOffset": edit.byte_offset, "byteLength": edit.byte_length}}
    return {"deletedRegion": _region(edit.start, edit.end), "insertedContent": {"text": edit.text}}


def _artifact(path: str) -> dict[str, str]:
    if os.path.isabs(path):  # It is on another drive.
        return {"uri": Path(path).as_uri()}
    return {"uri": quote(path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}


def _fingerprints(diagnostics: list[Diagnostic], paths: dict[FilePath, str]) -> Iterator[str]:
    """They hold no position, so an alert survives moved lines. Equal findings in one file are numbered."""
    counts: Counter[str] = Counter()
    for diagnostic in diagnostics:
        digest = fingerprint(diagnostic, "\n".join([paths[diagnostic.region.path], *diagnostic.fingerprint_parts]))
        counts[digest] += 1
        yield f"{digest}:{counts[digest]}"


def _escape_braces(text: str) -> str:
    """In SARIF, {0} is a placeholder."""
    return text.replace("{", "{{").replace("}", "}}")
