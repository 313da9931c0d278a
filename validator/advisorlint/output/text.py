"""Reports for people."""

from collections import Counter
from collections.abc import Iterator

from advisorlint.base.diagnostics import Finding, Report, Severity
from advisorlint.base.wording import format_count, join_words
from advisorlint.output.escaping import one_line

_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "frame": "1;34", "strong": "1"}
_SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")


def _paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _label(finding: Finding, colour: bool) -> str:
    return _paint(f"{finding.severity}[{finding.rule}]", finding.severity, colour)


def _place(finding: Finding) -> str:
    return f"{one_line(finding.path)}:{finding.line}:{finding.column}"


def excerpted(finding: Finding, colour: bool) -> str:
    margin = " " * max(2, len(str(finding.line)))

    def frame(text: str) -> str:
        return _paint(text, "frame", colour)

    rows = [
        f"{_label(finding, colour)}: {_paint(one_line(finding.message), 'strong', colour)}",
        f"{margin}{frame('-->')} {_place(finding)}",
    ]
    if finding._excerpt:
        before, marked, after = (one_line(part.replace("\t", "    ")) for part in finding._excerpt)
        carets = _paint("^" * max(1, _width(marked)), finding.severity, colour)
        rows.append(f"{margin} {frame('|')}")
        rows.append(f"{frame(f'{finding.line:>{len(margin)}} |')} {before}{marked}{after}".rstrip())
        rows.append(f"{margin} {frame('|')} {' ' * _width(before)}{carets}")
    if finding.help:
        rows.append(f"{margin} {frame('=')} help: {one_line(finding.help)}")
    return "\n".join(rows) + "\n\n"


def full(report: Report, colour: bool) -> str:
    findings = "".join(excerpted(finding, colour) for finding in report.findings)
    return findings + "".join(f"{row}\n" for row in (*_by_rule(report, colour), *_totals(report)))


def concise(report: Report, colour: bool) -> str:
    rows = (f"{_place(one)}: {_label(one, colour)}: {one_line(with_help(one, '; '))}" for one in report.findings)
    return "".join(f"{row}\n" for row in (*rows, *_totals(report)))


def with_help(finding: Finding, separator: str = "\n") -> str:
    return f"{finding.message}{separator}{finding.help}" if finding.help else finding.message


def _by_rule(report: Report, colour: bool) -> Iterator[str]:
    counts = Counter((_SEVERITIES.index(one.severity), one.rule, one.code or "") for one in report.findings)
    if len(report.findings) > 1:
        for (rank, rule, code), count in sorted(counts.items(), key=lambda pair: (pair[0][0], -pair[1], pair[0])):
            severity = _paint(f"{_SEVERITIES[rank]:<7}", _SEVERITIES[rank], colour)
            yield f"{count:>5}  {severity}  {rule}" + f" ({one_line(code)})" * bool(code)
        yield ""


def _totals(report: Report) -> Iterator[str]:
    found = [format_count(count, severity) for severity in _SEVERITIES if (count := report.count(severity))]
    accepted = f" The baseline accepts {report._baselined:,}." * bool(report._baselined)
    nothing = "no new findings" if accepted else "no findings"
    yield f"Checked {format_count(len(report.files), 'file')}: {', '.join(found) or nothing}.{accepted}"
    fixes = Counter(finding._fix.safe for finding in report.findings if finding._fix)
    ways = [
        f"{fixes[safe]:,} with {flags}"
        for safe, flags in ((True, "--fix"), (False, "--fix --unsafe-fixes"))
        if fixes[safe]
    ]
    if ways:
        yield f"Fixable: {join_words(ways)}."
