"""`advisorlint load`."""

from argparse import Namespace

from advisorlint.base.wording import format_count
from advisorlint.cli import console
from advisorlint.cli.flags import nearest_settings, note_unused_configurations, paths_from, rule_flags
from advisorlint.disk.files import Files
from advisorlint.engine.checking.workers import usable_cores
from advisorlint.engine.filters.overflow import split_off_overflow
from advisorlint.engine.run import run
from advisorlint.loading.roster import Roster
from advisorlint.output.advisors import advisors_json


def main(arguments: Namespace) -> int:
    """Warnings leave the exit status at 0, as everything has loaded."""
    files = Files()
    settings = nearest_settings(arguments.config, files, rule_flags(arguments)).replace(keeps_contents=True)
    paths = paths_from(arguments)
    note_unused_configurations(arguments, paths, settings, files)
    result = run(paths, settings, files, jobs=arguments.jobs or usable_cores(), progress=console.with_progress)
    for path in result.skipped:
        console.note(f"{path.display} is in no known format, so it was not loaded")
    roster = Roster(result, settings, files)
    listing = split_off_overflow(roster.reported)
    console.print_diagnostics(listing.diagnostics)
    for note in listing.notes:
        console.note(note)
    if roster.failed:
        console.note(f"{format_count(len(roster.failed), 'file')} did not load.")
    console.write(advisors_json(roster.advisors))
    return console.exit_status(roster.reported, fail_on="error")
