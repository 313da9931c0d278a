"""The commands and their flags. Each command names the function that runs it, so only that one is imported."""

import argparse
import sys
from typing import Any, NoReturn

from advisorlint.base.version import __version__
from advisorlint.cli import console

_LEVELS = ("standard", "strict")


class _Parser(argparse.ArgumentParser):
    def __init__(self, **keywords: Any) -> None:
        super().__init__(allow_abbrev=False, **keywords)  # An abbreviation would break with the next new flag.

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        options, rest = self.parse_known_args(args, namespace)
        # argparse stops taking paths at the first flag that follows one.
        if rest and hasattr(options, "paths") and not any(word.startswith("-") and word != "-" for word in rest):
            options.paths += rest
        elif rest:
            options.parser.error(f"unrecognized arguments: {' '.join(rest)}")
        return options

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


def _command(commands: Any, name: str, run: str, summary: str, configured: bool = True) -> argparse.ArgumentParser:
    command: argparse.ArgumentParser = commands.add_parser(
        name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
    )
    command.set_defaults(run=run, parser=command)
    if configured:
        command.add_argument("--config", metavar="FILE", help="the configuration, in place of the nearest one")
    return command


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="advisorlint",
        description="Check the files that define AI advisors.",
        epilog="Exit status: 0 pass, 1 warnings only, 2 errors, 3 could not check.",
    )
    top.add_argument("--version", action="version", version=f"advisorlint {__version__}")
    commands = top.add_subparsers(metavar="COMMAND", required=True)
    _check(_command(commands, "check", "check:main", "check files and folders"))
    _command(commands, "rules", "describe:rules", "list the rules")
    _command(commands, "explain", "describe:explain", "explain a rule").add_argument("rule", help="an id or a code")
    schema = _command(commands, "schema", "describe:schema", "print a format's self-contained schema")
    schema.add_argument("format", help="such as chiron-seat or nexus-identity")
    schema.add_argument("--editor", action="store_true", help="with keys as authors write them")
    convert = _command(commands, "convert", "convert:main", "print a valid file's data in another syntax")
    convert.add_argument("file", help='a file, or "-" for JSON on standard input')
    convert.add_argument("--to", choices=("json", "toml"), required=True)
    convert.add_argument("--defaults", action="store_true", help="fill in the schema's defaults")
    convert.add_argument("--as", dest="forced", metavar="FORMAT", help="the file's format")
    _command(commands, "init", "init:main", "set up this folder", configured=False)
    new = _command(commands, "new", "new:main", "lay out a new advisor")
    new.add_argument("format", help="such as chiron-seat, nexus-identity, campaign-skill or agent-skill")
    new.add_argument("name", help="words or kebab-case; the files are written under the working folder")
    graph = _command(commands, "graph", "graph:main", "draw who names whom")
    graph.add_argument("paths", nargs="*", metavar="PATH")
    graph.add_argument("--format", choices=("mermaid", "svg"), default="mermaid")
    lsp = _command(commands, "lsp", "serve:main", "run the language server on standard I/O", configured=False)
    lsp.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)  # Many clients pass it.
    _chiron(commands.add_parser("chiron", help="stand in for Chiron's two scripts"))
    return top


def _chiron(chiron: argparse.ArgumentParser) -> None:
    commands = chiron.add_subparsers(metavar="COMMAND", required=True)
    lint = _command(commands, "lint", "chiron.lint:main", "check seats against L1 to L12", configured=False)
    lint.add_argument("paths", nargs="*", metavar="SEAT", help="a seat's folder, or its id")
    lint.add_argument("--all", action="store_true", help="every seat in the seats folder")
    lint.add_argument("--seats-dir", metavar="DIR", default="skills")
    lint.add_argument("--level", choices=_LEVELS, default="standard")
    lint.add_argument("--format", choices=("text", "json"), default="text")
    lint.add_argument("--explain", action="store_true", help="add each rule's description")
    registry = _command(commands, "registry", "chiron.registry:main", "list the seats", configured=False)
    registry.add_argument("--seats-dir", metavar="DIR", action="append", default=[], help="a later one shadows")
    registry.add_argument("--installed", action="store_true", help="look in every folder that Chiron does")
    registry.add_argument("--domain", metavar="TAG")
    registry.add_argument("--json", action="store_true")
    for command in (chiron, lint, registry):
        command.set_defaults(usage_status=console.ERRORS)


def _check(check: argparse.ArgumentParser) -> None:
    add = check.add_argument
    add("paths", nargs="*", metavar="PATH", help='files or folders; the default is ".", and "-" is standard input')
    add("--stdin-filename", metavar="PATH", help="where the text on standard input belongs")
    add("--format", choices=("text", "concise", "json", "sarif", "github", "junit"), default="text")
    add("--level", choices=_LEVELS)
    add("--as", dest="forced", metavar="FORMAT", help="take the files for this format")
    add("--schema", metavar="FILE", help="apply this JSON Schema in place of a format")
    add("--schema-only", action="store_true", help="only read the files and apply their schemas")
    add("--select", type=_rules, action="extend", metavar="RULES", help="run only these: ids, codes or prefixes")
    add("--ignore", type=_rules, action="extend", metavar="RULES", default=[], help="do not run these")
    add("--fail-on", choices=("warning", "error"), help="the least severity that fails")
    add("--baseline", metavar="FILE", help="report only findings that this file does not accept")
    add("--unsafe-fixes", action="store_true", help="with --fix or --diff, also make the fixes that guess")
    add("--jobs", type=_count, metavar="N", help="the most processes; the default is one for each core")
    mode = check.add_mutually_exclusive_group().add_argument
    mode("--fix", action="store_true", help="mend what can be mended safely")
    mode("--diff", action="store_true", help="show what --fix would change")
    mode("--write-baseline", metavar="FILE", help="accept the present findings")
    mode("--watch", action="store_true", help="check again at each change")
