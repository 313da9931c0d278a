"""Reports in SARIF 2.1.0, for code scanning."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.escaping import lines
from advisorlint.base.paths import FilePath
from advisorlint.base.version import __version__
from advisorlint.engine.filters.baseline import fingerprint
from advisorlint.formats.rule import Rule
from advisorlint.output import rule_docs
from advisorlint.output.repository_paths import repository_paths
from advisorlint.output.text import with_help

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def sarif_report(diagnostics: list[Diagnostic], rules: Iterable[Rule]) -> str:
    first_variants: dict[str, Rule] = {}
    for rule in rules:
        first_variants.setdefault(rule.id, rule)
    rule_ids = sorted({diagnostic.rule for diagnostic in diagnostics})
    descriptions = [_describe_rule(first_variants[rule_id]) for rule_id in rule_ids]
    paths = repository_paths(diagnostics)
    run = {
        "tool": {"driver": {"name": "advisorlint", "version": __version__, "rules": descriptions}},
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(diagnostic, paths[diagnostic.region.path], rule_ids.index(diagnostic.rule), digest)
            for diagnostic, digest in zip(diagnostics, _fingerprints(diagnostics, paths), strict=True)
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
    start, end = diagnostic.region.start, diagnostic.region.end
    region = {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column}
    return {
        "ruleId": diagnostic.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[diagnostic.severity],
        # Even in plain text, SARIF reads [text](target) as a link.
        "message": {"text": _escape_braces(lines(with_help(diagnostic)).replace("](", "\\] ("))},
        "partialFingerprints": {"advisorlint/v1": digest},
        "locations": [{"physicalLocation": {"artifactLocation": _artifact(path), "region": region}}],
    }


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
