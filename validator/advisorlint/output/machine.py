"""Reports for programs: JSON, SARIF, GitHub annotations and JUnit XML."""

import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from advisorlint.base.diagnostics import Finding, Report
from advisorlint.base.version import __version__
from advisorlint.output import rule_docs
from advisorlint.output.escaping import lines, one_line
from advisorlint.output.text import with_help
from advisorlint.setup.formats import Rule

_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}


def as_json(report: Report) -> str:
    files = [{"path": file.path, "format": file.format, "status": file.status} for file in report.files]
    findings = [
        {
            "path": finding.path,
            "line": finding.line,
            "column": finding.column,
            "endLine": finding.end_line,
            "endColumn": finding.end_column,
            "rule": finding.rule,
            "code": finding.code,
            "severity": finding.severity,
            "message": finding.message,
            "help": finding.help,
            "pointer": finding.pointer,
            "fixable": finding.fixable,
        }
        for finding in report.findings
    ]
    counts = {"errors": report.count("error"), "warnings": report.count("warning"), "infos": report.count("info")}
    summary = {"files": len(files), **counts}
    return json.dumps({"version": 1, "files": files, "findings": findings, "summary": summary}, indent=2) + "\n"


def as_sarif(report: Report, rules: Iterable[Rule]) -> str:
    used = {finding.rule for finding in report.findings}
    described = {rule.id: rule for rule in reversed(list(rules)) if rule.id in used}
    order = {id: index for index, id in enumerate(sorted(described))}
    driver = {"name": "advisorlint", "version": __version__, "rules": [_sarif_rule(described[id]) for id in order]}
    results = [_sarif_result(finding, order[finding.rule]) for finding in report.findings]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _sarif_rule(rule: Rule) -> dict[str, Any]:
    summary = rule.summary or rule.id
    return {
        "id": rule.id,
        "shortDescription": {"text": summary},
        "fullDescription": {"text": rule.why or summary},
        "help": {"text": f"{summary}. {rule.why}".strip(), "markdown": rule_docs.explanation(rule)},
    }


def _sarif_result(finding: Finding, index: int) -> dict[str, Any]:
    region = {
        "startLine": finding.line,
        "startColumn": finding.column,
        "endLine": finding.end_line,
        "endColumn": finding.end_column,
    }
    file = {"uri": quote(finding.path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {
        "ruleId": finding.rule,
        "ruleIndex": index,
        "level": _SARIF_LEVELS[finding.severity],
        # Even in plain text, SARIF reads [text](target) as a link.
        "message": {"text": lines(with_help(finding)).replace("](", "\\] (")},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
    }


def as_github(report: Report) -> str:
    def data(text: str) -> str:
        return one_line(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))

    def command(finding: Finding) -> str:
        fields: dict[str, object] = {"file": finding.path, "line": finding.line, "endLine": finding.end_line}
        if finding.line == finding.end_line:  # GitHub refuses columns on a range of lines.
            fields |= {"col": finding.column, "endColumn": finding.end_column}
        fields["title"] = f"advisorlint ({finding.rule})"
        pairs = (f"{key}={data(str(value)).replace(':', '%3A').replace(',', '%2C')}" for key, value in fields.items())
        return f"::{finding.severity.replace('info', 'notice')} {','.join(pairs)}::{data(with_help(finding))}\n"

    return "".join(map(command, report.findings))


def as_junit(report: Report, fail_on: str) -> str:
    """A case for each finding, and one for each file that has none."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    root = Element("testsuites", name="advisorlint")
    suite = SubElement(root, "testsuite", name="advisorlint")
    faulty = {finding._owner for finding in report.findings}
    for file in report.files:
        if file.path not in faulty:
            SubElement(suite, "testcase", classname=one_line(file.path), name=one_line(file.format))
    for finding in report.findings:
        path, place = one_line(finding.path), f"{finding.line}:{finding.column}"
        case = SubElement(suite, "testcase", classname=path, name=f"{finding.rule} at {place}", file=path)
        if finding.severity in ("error", fail_on):
            detail = SubElement(case, "failure", type=finding.severity, message=one_line(finding.message))
        else:
            detail = SubElement(case, "system-out")
        detail.text = f"{path}:{place}: {lines(with_help(finding))}"
    for element in (root, suite):
        element.attrib |= {"tests": str(len(suite)), "failures": str(len(suite.findall("*/failure"))), "errors": "0"}
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
