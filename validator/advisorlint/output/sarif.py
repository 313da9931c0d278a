"""Reports in SARIF 2.1.0, for code scanning."""

import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.version import __version__
from advisorlint.output import rule_docs
from advisorlint.output.escaping import lines
from advisorlint.output.text import with_help
from advisorlint.setup.formats import Rule

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def sarif_report(diagnostics: list[Diagnostic], rules: Iterable[Rule]) -> str:
    first_variants: dict[str, Rule] = {}
    for rule in rules:
        first_variants.setdefault(rule.id, rule)
    rule_ids = sorted({diagnostic.rule for diagnostic in diagnostics})
    descriptions = [_describe_rule(first_variants[rule_id]) for rule_id in rule_ids]
    run = {
        "tool": {"driver": {"name": "advisorlint", "version": __version__, "rules": descriptions}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(diagnostic, rule_ids.index(diagnostic.rule)) for diagnostic in diagnostics],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _describe_rule(rule: Rule) -> dict[str, Any]:
    summary = rule.summary or rule.id
    return {
        "id": rule.id,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": rule.why or summary},
        "help": {"text": f"{summary}. {rule.why}".strip(), "markdown": rule_docs.explanation(rule)},
    }


def _result(diagnostic: Diagnostic, rule_index: int) -> dict[str, Any]:
    start, end = diagnostic.region.start, diagnostic.region.end
    region = {"startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column}
    file = {"uri": quote(diagnostic.region.path.display, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {
        "ruleId": diagnostic.rule,
        "ruleIndex": rule_index,
        "level": _LEVELS[diagnostic.severity],
        # Even in plain text, SARIF reads [text](target) as a link.
        "message": {"text": lines(with_help(diagnostic)).replace("](", "\\] (")},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
    }
