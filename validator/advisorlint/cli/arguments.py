"""The commands and their flags. Each command names the function that runs it, so only that one is imported."""

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NoReturn

from advisorlint.base.version import __version__
from advisorlint.cli import console

_HELP_WIDTH = 80  # Asking the terminal would make every run import shutil.
_LEVELS = ("standard", "strict")
_OUTPUT_FORMATS = ("text", "concise", "json", "sarif", "github", "junit")
_JOBS_HELP = "the most processes to use; the default is one for each core"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **keywords: Any) -> None:
        super().__init__(
            allow_abbrev=False,  # An abbreviation would break with the next new flag.
            formatter_class=partial(argparse.HelpFormatter, width=_HELP_WIDTH),
            **keywords,
        )

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        if not args:
            self.print_help()
            raise SystemExit(console.COULD_NOT_CHECK)  # A script that has lost its command must not pass.
        arguments, rest = self.parse_known_args(args, namespace)
        # argparse stops taking paths at the first flag that follows one.
        if rest and hasattr(arguments, "paths") and not any(word.startswith("-") and word != "-" for word in rest):
            arguments.paths += rest
        elif rest:
            arguments.parser.error(f"unrecognized arguments: {' '.join(rest)}")
        return arguments

    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        console.note(f"{self.prog}: {message}")
        raise SystemExit(self.get_default("usage_status") or console.COULD_NOT_CHECK)


def _rules(text: str) -> list[str]:
    if not (rules := text.replace(",", " ").split()):
        raise argparse.ArgumentTypeError("name at least one rule")
    return rules


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("write a whole number from 1")
    return int(text)


def _command(commands: Any, name: str, run: str, summary: str, *, configured: bool = True) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
    )
    command.set_defaults(run=run, parser=command)
    if configured:
        command.add_argument("--config", metavar="FILE", help="use this configuration instead of the nearest one")
    return command


def parser(argv: Sequence[str] = ()) -> argparse.ArgumentParser:
    """A parser for these arguments. Without any, it has every command."""
    top = _Parser(
        prog="advisorlint",
        description="Check the files that define AI advisors.",
        epilog="Exit status: 0 pass, 1 warnings only, 2 errors, 3 could not check.",
    )
    top.add_argument("--version", action="version", version=f"advisorlint {__version__}")
    commands = top.add_subparsers(metavar="COMMAND", required=True)
    _check(_command(commands, "check", "check.main:main", "check files and folders"))
    if "check" not in argv[:1]:  # Setting up the other commands takes as long as checking a few files.
        _other_commands(commands)
    return top


def _other_commands(commands: Any) -> None:
    _command(commands, "rules", "describe:rules", "list the rules")
    explain = _command(commands, "explain", "describe:explain", "explain a rule, a format or a check")
    explain.add_argument("rule", help="a rule's id or code, such as L7; a format, such as chiron-seat; or a check")
    schema = _command(commands, "schema", "describe:schema", "print a format's self-contained schema")
    schema.add_argument("format", help="such as chiron-seat or nexus-identity")
    schema.add_argument("--editor", action="store_true", help="with keys as authors write them")
    convert = _command(commands, "convert", "convert:main", "print a valid file's data in another syntax")
    convert.add_argument("file", help='a file, or "-" for JSON on standard input')
    convert.add_argument("--to", choices=("json", "toml"), required=True)
    convert.add_argument("--defaults", action="store_true", help="fill in the schema's defaults")
    convert.add_argument("--as", dest="forced", metavar="FORMAT", help="treat the file as this format")
    _load(_command(commands, "load", "load:main", "print the advisors that have no error, as JSON"))
    _command(commands, "init", "init:main", "write a configuration and editor schemas in this folder", configured=False)
    new = _command(commands, "new", "new:main", "create the files of a new advisor")
    new.add_argument("format", help="such as chiron-seat, nexus-identity, campaign-skill or agent-skill")
    new.add_argument("name", help="words or kebab-case; the files are written under the working folder")
    graph = _command(commands, "graph", "graph:main", "draw the references between advisors")
    graph.add_argument("paths", nargs="*", metavar="PATH")
    graph.add_argument("--format", choices=("mermaid", "svg"), default="mermaid")
    graph.add_argument("--around", metavar="NAME", help="draw only this advisor and its neighbours")
    rename = _command(commands, "rename", "rename.main:main", "change an advisor's name or title, and its references")
    rename.add_argument("old", metavar="OLD", help="a name, a title or a seat's id")
    rename.add_argument("new", metavar="NEW")
    rename.add_argument("path", nargs="?", default=".", metavar="PATH", help='where to look; the default is "."')
    rename.add_argument("--diff", action="store_true", help="show the changes, and write nothing")
    hook = _command(commands, "hook", "hook.main:main", "check what a coding agent has edited", configured=False)
    hook.epilog = "It reads the JSON of an after-edit hook on standard input."
    hook.set_defaults(usage_status=console.WARNINGS)  # Status 2 would reach the model.
    lsp = _command(commands, "lsp", "serve:main", "run the language server on standard I/O", configured=False)
    lsp.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # Many clients pass it.
    lsp.add_argument("--clientProcessId", type=_count, metavar="PID", help="exit when this process ends")
    _chiron(commands.add_parser("chiron", help="replace Chiron's lint and registry scripts"))


def _chiron(chiron: argparse.ArgumentParser) -> None:
    commands = chiron.add_subparsers(metavar="COMMAND", required=True)
    lint = _command(commands, "lint", "chiron.lint:main", "check seats against L1 to L12", configured=False)
    lint.add_argument("paths", nargs="*", metavar="SEAT", help="a seat's folder, or its id")
    lint.add_argument("--all", action="store_true", help="every seat in the seats folder")
    lint.add_argument("--seats-dir", metavar="DIR", default="skills", help="the seats folder; the default is skills")
    lint.add_argument("--level", choices=_LEVELS, default="standard")
    lint.add_argument("--format", choices=("text", "json"), default="text")
    lint.add_argument("--explain", action="store_true", help="add each rule's description")
    registry = _command(commands, "registry", "chiron.registry:main", "list the seats", configured=False)
    registry.add_argument(
        "--seats-dir", metavar="DIR", action="append", default=[], help="a folder of seats; a later one wins"
    )
    registry.add_argument("--installed", action="store_true", help="look in every folder that Chiron does")
    registry.add_argument("--domain", metavar="TAG", help="list only seats with this domain")
    registry.add_argument("--json", action="store_true", help="print JSON")
    for command in (chiron, lint, registry):
        command.set_defaults(usage_status=console.ERRORS)


def _rule_flags(add: Callable[..., object]) -> None:
    add("--level", choices=_LEVELS, help="strict raises some severities and turns on more rules")
    add("--select", type=_rules, action="extend", metavar="RULES", help="run only these: ids, codes or prefixes")
    add("--ignore", type=_rules, action="extend", metavar="RULES", default=[], help="do not run these")
    add("--schema-only", action="store_true", help="only parse the files and apply their schemas")


def _load(load: argparse.ArgumentParser) -> None:
    add = load.add_argument
    add("paths", nargs="+", metavar="PATH", help="files or folders")
    add("--as", dest="forced", metavar="FORMAT", help="treat the files as this format")
    _rule_flags(add)
    add("--jobs", type=_count, metavar="N", help=_JOBS_HELP)


def _check(check: argparse.ArgumentParser) -> None:
    check.add_argument(
        "paths", nargs="*", metavar="PATH", help='files or folders; the default is ".", and "-" is standard input'
    )

    add = check.add_argument_group("files").add_argument
    add("--as", dest="forced", metavar="FORMAT", help="treat the files as this format")
    add("--schema", metavar="FILE", help="check the files against this JSON Schema instead of a format")
    add("--stdin-filename", metavar="PATH", help="check standard input as if it were saved at this path")
    add("--git-tracked", action="store_true", help="in folders, see only the files that git tracks or has staged")
    add("--allow-empty", action="store_true", help="pass when there is no file to check")

    add = check.add_argument_group("rules").add_argument
    _rule_flags(add)
    add("--since", metavar="REF", help="report only findings that the merge base with this git revision did not have")
    add("--baseline", metavar="FILE", help="report only findings that are not in this baseline")
    add("--no-baseline", action="store_true", help="also report, and fix, the findings that the baseline accepts")

    add = check.add_argument_group("output").add_argument
    add("--format", choices=_OUTPUT_FORMATS, default="text", help="the default is text")
    add("--statistics", action="store_true", help="print a count for each rule instead of the findings")
    add("--fail-on", choices=("warning", "error"), help="the lowest severity that fails; the default is warning")

    modes = check.add_argument_group("modes")
    add_mode = modes.add_mutually_exclusive_group().add_argument
    add_mode("--fix", action="store_true", help="apply the safe fixes")
    add_mode("--diff", action="store_true", help="show what --fix would change, and write nothing")
    add_mode("--write-baseline", metavar="FILE", help="save the current findings as accepted")
    add_mode("--watch", action="store_true", help="check again whenever a file changes")
    add = modes.add_argument
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff, also apply fixes that guess what was meant")
    add("--jobs", type=_count, metavar="N", help=_JOBS_HELP)
