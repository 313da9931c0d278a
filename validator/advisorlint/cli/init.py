"""`advisorlint init`."""

import json
import os
import re
from argparse import Namespace
from collections.abc import Iterator

import tomli_w

from advisorlint.base.diagnostics import Report
from advisorlint.base.files import Workspace, display
from advisorlint.base.wording import join_words
from advisorlint.cli import console, writing
from advisorlint.engine.baseline import Baseline
from advisorlint.engine.run import Linter, NothingToCheckError
from advisorlint.output.escaping import lines, one_line
from advisorlint.readers.document import Notation
from advisorlint.schema.export import for_programs
from advisorlint.setup import config
from advisorlint.setup.formats import Format
from advisorlint.setup.settings import Choices

_FOLDER = ".advisorlint"
_BASELINE = f"{_FOLDER}/baseline.json"
_CONFIG_SCHEMA = f"{_FOLDER}/config.schema.json"
_CONFIGURATION = f"""\
#:schema {_CONFIG_SCHEMA}
version = 1
level = "standard"

# To accept the present findings and fail only on new ones:
#   advisorlint check --write-baseline {_BASELINE}
baseline = "{_BASELINE}"

# ignore = ["rule-id"]
# exclude = ["drafts/"]
"""
# Editor tools take the first of these that is there, so a second would hide the user's or be hidden by it.
_OTHER_NAMES = {".taplo.toml": ["taplo.toml"], "tombi.toml": [".tombi.toml"]}


def run(options: Namespace) -> int:
    settings = config.nearest(None, flags=Choices(select=()), baseline=None)
    try:
        report = Linter(settings).lint(["."])
    except NothingToCheckError:
        report = Report(files=(), findings=())
    names = sorted({file.format for file in report.files} & set(settings.catalogue.names))
    formats = [settings.catalogue.format(name) for name in names]
    print(
        one_line(f"Found {join_words(names)}." if names else "Found no advisor files yet; `advisorlint new` makes one.")
    )
    if settings.file:
        print(one_line(f"kept   {display(settings.file)}"))
        if not config.load(settings.file).baseline:
            print(f'       For a baseline, write one and add: baseline = "{_BASELINE}"')
    else:
        _offer(config.OWN_FILE, _CONFIGURATION)
        _offer(_BASELINE, Baseline(_BASELINE).updated(Report(files=(), findings=())))
        _offer(_CONFIG_SCHEMA, json.dumps(for_programs(config.CONFIG_SCHEMA), indent=2) + "\n")
    for format in formats:
        _offer(_schema_path(format), format.exported(for_editors=True))
    for path, content in _wiring(formats):
        _offer(path, content, is_wiring=True)
    if any(format.syntax == "frontmatter" for format in formats):
        print("For findings in Markdown files as you type, have your editor run `advisorlint lsp`.")
    if not settings.file:
        print(
            f"Next: `advisorlint check`, and to accept what it finds, `advisorlint check --write-baseline {_BASELINE}`."
        )
    return console.PASS


def _offer(path: str, content: str, is_wiring: bool = False) -> None:
    present = next(filter(os.path.lexists, [path, *_OTHER_NAMES.get(path, ())]), None)
    if present is None:
        writing.create(os.path.abspath(path), content.encode())
    print(one_line(f"kept   {present}" if present else f"wrote  {path}"))
    if present and is_wiring and not _names_the_schemas(present, content):
        print(lines("       It should have:\n" + "".join(f"         {row}\n" for row in content.splitlines())), end="")


def _names_the_schemas(path: str, wanted: str) -> bool:
    text = Workspace().open(os.path.abspath(path), Notation("markdown")).source.text
    return all(name in text for name in re.findall(r"[\w-]+\.schema\.json", wanted))


def _schema_path(format: Format) -> str:
    return f"{_FOLDER}/{format.id}.schema.json"


def _wiring(formats: list[Format]) -> Iterator[tuple[str, str]]:
    def globs(syntax: str) -> dict[str, list[str]]:
        fitting = [format for format in formats if format.notation(format.files[0]).syntax == syntax]
        return {_schema_path(format): [f"**/{glob}" for glob in format.files] for format in fitting}

    if toml := globs("toml"):
        yield "tombi.toml", tomli_w.dumps({"schemas": [{"path": path, "include": toml[path]} for path in toml]})
        yield (
            ".taplo.toml",
            tomli_w.dumps({"rule": [{"include": toml[path], "schema": {"path": path}} for path in toml]}),
        )
    if yaml := globs("yaml"):
        associations = {f"./{path}": patterns for path, patterns in yaml.items()}
        yield ".vscode/settings.json", json.dumps({"yaml.schemas": associations}, indent=2) + "\n"
