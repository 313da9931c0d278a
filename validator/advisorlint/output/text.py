"""Reports for people."""

from collections import Counter
from collections.abc import Iterator

from advisorlint.base.diagnostics import SEVERITIES, Diagnostic
from advisorlint.base.escaping import one_line, without_bracket_commands
from advisorlint.base.wording import format_count, join_words
from advisorlint.engine.run import Run

_ANSI_STYLES = {"error": "1;31", "warning": "1;33", "info": "1;36", "frame": "1;34", "strong": "1"}


def full_report(result: Run, *, colour: bool) -> str:
    findings = "".join(with_excerpt(diagnostic, colour=colour) for diagnostic in result.listing.diagnostics)
    lines = [f"{one_line(note)}\n" for note in result.listing.notes]
    if len(result.diagnostics) > 1:
        lines += [*_counts_by_rule(result.diagnostics, colour=colour), "", *_advice(result)]
    lines += _totals(result)
    return findings + _join_lines(lines)


def concise_report(result: Run, *, colour: bool) -> str:
    lines = [concise_line(diagnostic, colour=colour) for diagnostic in result.listing.diagnostics]
    return _join_lines([*lines, *map(one_line, result.listing.notes), *_totals(result)])


def concise_line(diagnostic: Diagnostic, *, colour: bool) -> str:
    return f"{position(diagnostic)}: {_label(diagnostic, colour=colour)}: {one_line(with_help(diagnostic, '; '))}"


def statistics(result: Run, *, colour: bool) -> str:
    """A count for each rule, the largest first."""
    lines = []
    for group in by_rule(result.diagnostics):
        severity = min((diagnostic.severity for diagnostic in group), key=SEVERITIES.index)
        line = f"{len(group):>5}  {_paint(f'{severity:<7}', severity, colour=colour)}  {_rule_name(group[0])}"
        fixable_count = sum(diagnostic.is_fixable for diagnostic in group)
        lines.append(f"{line}, {fixable_count:,} fixable" if fixable_count else line)
    if advice := _advice(result):
        lines += ["", *advice]
    return _join_lines([*lines, *_totals(result)])


def by_rule(diagnostics: list[Diagnostic]) -> list[list[Diagnostic]]:
    """The diagnostics of each rule, the largest group first."""
    groups: dict[str, list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        groups.setdefault(diagnostic.rule, []).append(diagnostic)
    return sorted(groups.values(), key=lambda group: (-len(group), group[0].rule))


def with_help(diagnostic: Diagnostic, separator: str = "\n") -> str:
    return f"{diagnostic.message}{separator}{diagnostic.help}" if diagnostic.help else diagnostic.message


def position(diagnostic: Diagnostic) -> str:
    """`path:line:column`"""
    region = diagnostic.region
    return f"{one_line(region.path.display)}:{region.start.line}:{region.start.column}"


def with_excerpt(diagnostic: Diagnostic, *, colour: bool) -> str:
    def frame(text: str) -> str:
        return _paint(text, "frame", colour=colour)

    line_number = f"{diagnostic.region.start.line:>2}"
    margin = " " * len(line_number)
    message = _paint(one_line(diagnostic.message), "strong", colour=colour)
    lines = [f"{_label(diagnostic, colour=colour)}: {message}", f"{margin}{frame('-->')} {position(diagnostic)}"]
    if diagnostic.region.excerpt:
        before, marked, after = (_displayed(part) for part in diagnostic.region.excerpt)
        carets = _paint("^" * max(1, _width(marked)), diagnostic.severity, colour=colour)
        lines.append(f"{margin} {frame('|')}")
        lines.append(f"{frame(line_number + ' |')} {before}{marked}{after}".rstrip())
        lines.append(f"{margin} {frame('|')} {' ' * _width(before)}{carets}")
    if diagnostic.help:
        lines.append(f"{margin} {frame('=')} help: {one_line(diagnostic.help)}")
    return _join_lines([*lines, ""])


def _displayed(part: str) -> str:
    """Escaped here, so that the carets line up."""
    return without_bracket_commands(one_line(part.replace("\t", "    ")))


def _counts_by_rule(diagnostics: list[Diagnostic], *, colour: bool) -> Iterator[str]:
    for severity in SEVERITIES:
        counts = Counter(_rule_name(diagnostic) for diagnostic in diagnostics if diagnostic.severity == severity)
        label = _paint(f"{severity:<7}", severity, colour=colour)
        for name in sorted(counts, key=lambda name: (-counts[name], name)):
            yield f"{counts[name]:>5}  {label}  {name}"


def _rule_name(diagnostic: Diagnostic) -> str:
    return f"{diagnostic.rule} ({one_line(diagnostic.code)})" if diagnostic.code else diagnostic.rule


def _advice(result: Run) -> list[str]:
    if not any(diagnostic.rejected_choice for diagnostic in result.diagnostics):
        return []
    from advisorlint.output.extra_values import extra_values_advice

    return extra_values_advice(result)


def _totals(result: Run) -> Iterator[str]:
    counts = Counter(diagnostic.severity for diagnostic in result.diagnostics)
    totals = ", ".join(format_count(counts[severity], severity) for severity in SEVERITIES if counts[severity])
    checked = f"Checked {format_count(len(result.checked), 'file')}"
    if result.baselined:
        accepted_count = result.count_as_reported(result.baselined)
        yield f"{checked}: {totals or 'no new findings'}. The baseline accepts {accepted_count:,}."
    elif result.comparison:
        yield f"{checked}: {totals or 'no new findings'}."
    else:
        yield f"{checked}: {totals or 'no findings'}."
    fixes = [diagnostic.fix for diagnostic in result.diagnostics if diagnostic.fix and diagnostic.is_fixable]
    safe_count = sum(fix.safe for fix in fixes)
    counts_by_flags = {"--fix": safe_count, "--fix --unsafe-fixes": len(fixes) - safe_count}
    ways = [f"{count:,} with {flags}" for flags, count in counts_by_flags.items() if count]
    if ways:
        yield f"Fixable: {join_words(ways)}."


def _label(diagnostic: Diagnostic, *, colour: bool) -> str:
    return _paint(f"{diagnostic.severity}[{diagnostic.rule}]", diagnostic.severity, colour=colour)


def _paint(text: str, style: str, *, colour: bool) -> str:
    return f"\x1b[{_ANSI_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def _width(text: str) -> int:
    """The number of terminal cells that a text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _join_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
