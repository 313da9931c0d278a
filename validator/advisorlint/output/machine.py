"""Reports for programs: JSON, GitHub annotations and JUnit XML."""

import json
from collections import Counter

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.escaping import lines, one_line, without_bracket_commands
from advisorlint.engine.run import Run
from advisorlint.output.fix_edits import FixEdits, PlacedEdit
from advisorlint.output.repository_paths import repository_paths
from advisorlint.output.text import by_rule, position, with_help
from advisorlint.readers.keys import to_camel

_GITHUB_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}


def json_report(result: Run) -> str:
    counts = Counter(diagnostic.severity for diagnostic in result.diagnostics)
    fix_edits = FixEdits(result)
    change_counts = result.change_counts()
    listed = result.listing.diagnostics
    omitted_count = result.listing.omitted_counts.total()
    data = {
        "version": 1,
        "files": [status._asdict() for status in result.statuses()],
        "findings": [_json_finding(diagnostic, fix_edits.of(diagnostic)) for diagnostic in listed],
        "summary": {
            "files": len(result.checked),
            "errors": counts["error"],
            "warnings": counts["warning"],
            "infos": counts["info"],
            **({"omitted": omitted_count} if omitted_count else {}),
            **(change_counts._asdict() if change_counts else {}),
        },
    }
    return json.dumps(data, indent=2) + "\n"


def _json_finding(diagnostic: Diagnostic, edits: list[PlacedEdit]) -> dict[str, object]:
    fix = None
    if diagnostic.fix and edits:
        fix = {"title": diagnostic.fix.title, "safe": diagnostic.fix.safe, "edits": list(map(_json_edit, edits))}
    return {**to_camel(diagnostic.finding_fields()), "fix": fix}


def _json_edit(edit: PlacedEdit) -> dict[str, object]:
    return {
        "path": edit.path.display,
        "line": edit.start.line,
        "column": edit.start.column,
        "endLine": edit.end.line,
        "endColumn": edit.end.column,
        "byteOffset": edit.byte_offset,
        "byteLength": edit.byte_length,
        "text": edit.text,
    }


def json_statistics(result: Run) -> str:
    rows = [
        {"rule": group[0].rule, "count": len(group), "fixable": sum(diagnostic.is_fixable for diagnostic in group)}
        for group in by_rule(result.diagnostics)
    ]
    return json.dumps(rows, indent=2) + "\n"


def github_report(result: Run) -> str:
    listed = result.listing.diagnostics
    paths = repository_paths(diagnostic.region.path for diagnostic in listed)
    return "".join(_github_command(diagnostic, paths[diagnostic.region.path]) for diagnostic in listed)


def _github_command(diagnostic: Diagnostic, path: str) -> str:
    region = diagnostic.region
    properties: dict[str, object] = {"file": path, "line": region.start.line, "endLine": region.end.line}
    if region.start.line == region.end.line:  # GitHub rejects columns on a range of lines.
        properties |= {"col": region.start.column, "endColumn": region.end.column}
    properties["title"] = f"advisorlint ({diagnostic.rule})"
    pairs = ",".join(f"{name}={_github_property(str(value))}" for name, value in properties.items())
    # The job log shows only the text, and GitHub displays only the first few annotations.
    text = f"{path}:{region.start.line}:{region.start.column}: {with_help(diagnostic)}"
    return f"::{_GITHUB_COMMANDS[diagnostic.severity]} {pairs}::{_github_data(text)}\n"


def _github_data(text: str) -> str:
    return without_bracket_commands(one_line(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")))


def _github_property(text: str) -> str:
    return _github_data(text).replace(":", "%3A").replace(",", "%2C")


def junit_report(result: Run, fail_on: str) -> str:
    """A test case for each finding, and one for each file that has none."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    root = Element("testsuites", name="advisorlint")
    suite = SubElement(root, "testsuite", name="advisorlint")
    with_findings = {owner.display for owner in {diagnostic.owner for diagnostic in result.diagnostics}}
    for file in result.statuses():
        if file.path not in with_findings:
            SubElement(suite, "testcase", classname=one_line(file.path), name=one_line(file.format))
    name_counts: Counter[tuple[str, str]] = Counter()
    for diagnostic in result.listing.diagnostics:
        path, start = one_line(diagnostic.region.path.display), diagnostic.region.start
        name = f"{diagnostic.rule} at {start.line}:{start.column}"
        name_counts[path, name] += 1
        if name_counts[path, name] > 1:  # CI systems keep only one test of each name.
            name += f" ({name_counts[path, name]})"
        case = SubElement(suite, "testcase", classname=path, name=name, file=path)
        if diagnostic.severity in ("error", fail_on):
            detail = SubElement(case, "failure", type=diagnostic.severity, message=one_line(diagnostic.message))
        else:
            detail = SubElement(case, "system-out")
        detail.text = f"{position(diagnostic)}: {lines(with_help(diagnostic))}"
    totals = {"tests": str(len(suite)), "failures": str(len(suite.findall("*/failure"))), "errors": "0"}
    root.attrib |= totals
    suite.attrib |= totals
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
