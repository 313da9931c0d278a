"""`advisorlint check`."""

import sys
from argparse import Namespace

from advisorlint.base import limits
from advisorlint.base.errors import CheckError
from advisorlint.base.paths import FilePath
from advisorlint.cli import console
from advisorlint.cli.check.reporting import print_change_counts, print_report, print_stale_entries
from advisorlint.cli.flags import check_settings, note_unused_configurations, paths_from
from advisorlint.disk.files import Files
from advisorlint.engine.checking.workers import usable_cores
from advisorlint.engine.run import run

_UNNAMED_INPUT = "<stdin>"


def main(arguments: Namespace) -> int:
    if arguments.stdin_filename and not arguments.paths:
        arguments.paths = ["-"]
    if problem := _input_problem(arguments) or _flags_problem(arguments):
        raise CheckError(problem)
    if arguments.watch:
        from advisorlint.cli.check.watch import watch

        return watch(arguments)
    return _check_once(arguments)


def _check_once(arguments: Namespace) -> int:
    files = Files(tracking=arguments.fix or arguments.diff)
    settings = check_settings(arguments, files)
    if arguments.git_tracked:
        from advisorlint.cli.check.git_index import hide_untracked_files

        hide_untracked_files(files)
    is_piped = arguments.paths == ["-"]
    paths = [_read_standard_input(arguments, files)] if is_piped else paths_from(arguments)
    if is_piped:
        settings = settings.replace(piped_path=paths[0])
    note_unused_configurations(arguments, paths, settings, files)
    jobs = arguments.jobs or usable_cores()
    earlier = None
    if arguments.since is not None:
        from advisorlint.cli.check.since import findings_at_merge_base

        earlier = findings_at_merge_base(arguments, paths, settings, jobs)
    previous, all_written = None, True
    if arguments.fix or arguments.diff:
        from advisorlint.cli.check.fix import fix

        previous, all_written = fix(arguments, paths, settings, files, earlier)
    result = run(paths, settings, files, jobs=jobs, previous=previous, progress=console.with_progress, earlier=earlier)
    for path in result.skipped:
        console.note(f"{path.display} is in no known format, so it was not checked")
    if arguments.write_baseline:
        from advisorlint.cli.check.baselines import write_baseline

        result = write_baseline(FilePath.from_argument(arguments.write_baseline), result, settings, files)
    stream = sys.stderr if arguments.diff or (arguments.fix and is_piped) else sys.stdout
    if not arguments.diff:
        print_report(result, arguments, settings, stream)
        print_stale_entries(result, paths, arguments, settings, files, stream)
    print_change_counts(result, arguments, stream)
    return console.exit_status(result.diagnostics, settings.fail_on) if all_written else console.COULD_NOT_CHECK


def _input_problem(arguments: Namespace) -> str | None:
    is_piped = "-" in arguments.paths
    if is_piped and len(arguments.paths) > 1:
        return 'standard input ("-") cannot be checked together with paths'
    if is_piped and not (arguments.stdin_filename or arguments.forced or arguments.schema):
        return "standard input needs --stdin-filename or --as"
    if arguments.stdin_filename and not is_piped:
        return '--stdin-filename is for standard input, which is "-"'
    if is_piped and arguments.watch:
        return "--watch cannot watch standard input"
    if is_piped and arguments.since is not None and not arguments.stdin_filename:
        return "--since needs --stdin-filename to know which file standard input is"
    return None


def _flags_problem(arguments: Namespace) -> str | None:
    if arguments.watch and arguments.git_tracked:
        return "--watch and --git-tracked cannot be used together"
    if arguments.since is not None and (arguments.watch or arguments.write_baseline):
        return "--since cannot be used with --watch or --write-baseline"
    if arguments.statistics and (arguments.diff or arguments.format not in ("text", "concise", "json")):
        return "--statistics prints text or JSON, and cannot be used with --diff or another --format"
    if arguments.unsafe_fixes and not (arguments.fix or arguments.diff):
        return "--unsafe-fixes needs --fix or --diff"
    if arguments.baseline and arguments.no_baseline:
        return "--baseline and --no-baseline cannot be used together"
    if arguments.schema and arguments.forced:
        return "--schema and --as cannot be used together"
    return None


def _read_standard_input(arguments: Namespace, files: Files) -> FilePath:
    path = FilePath.from_argument(arguments.stdin_filename or _UNNAMED_INPUT)
    max_size = -1 if arguments.fix else limits.FILE_BYTES + 1  # With --fix the text is passed on, so all is read.
    files.set_unsaved(path, sys.stdin.buffer.read(max_size))
    return path
