"""Findings for a coding agent, which should get the worst ones and little else."""

from advisorlint.base.diagnostics import SEVERITIES, Diagnostic
from advisorlint.base.wording import format_count, shorten
from advisorlint.output.text import concise_line

_MOST_FINDINGS = 15
_LONGEST_LINE = 500


def feedback_for_agent(own: list[Diagnostic], elsewhere: list[Diagnostic]) -> str:
    """`own` are the findings of the edited files, and `elsewhere` the new ones in others. Empty if there are none."""
    if not own and not elsewhere:
        return ""
    counts = [f"{format_count(len(own), 'finding')} in what was edited"] if own else []
    counts += [f"{format_count(len(elsewhere), 'new finding')} in other files"] if elsewhere else []
    # Some hosts put this text in place of the tool's own result.
    lines = [f"The edit was saved. advisorlint has {' and '.join(counts)}:"]
    # What is elsewhere is known to be new, and the agent would not come across it.
    worst_first = sorted([*elsewhere, *own], key=lambda diagnostic: SEVERITIES.index(diagnostic.severity))
    for diagnostic in worst_first[:_MOST_FINDINGS]:
        lines.append(shorten(concise_line(diagnostic, colour=False), _LONGEST_LINE))
    if len(worst_first) > _MOST_FINDINGS:
        lines.append(f"... and {len(worst_first) - _MOST_FINDINGS:,} more, which `advisorlint check` lists.")
    return "".join(f"{line}\n" for line in lines)
