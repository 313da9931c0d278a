"""`advisorlint init`."""

import json
import re
from argparse import Namespace
from collections.abc import Iterator

import tomli_w

from advisorlint.base.paths import FilePath
from advisorlint.base.wording import join_words
from advisorlint.cli import console, writing
from advisorlint.cli.flags import nearest_settings, note_misnamed_configurations
from advisorlint.config.config_file import CONFIG_SCHEMA
from advisorlint.config.locating import OWN_FILE
from advisorlint.config.settings import NO_RULES, Settings
from advisorlint.disk.files import Files
from advisorlint.engine.checking.check_files import NothingToCheckError
from advisorlint.engine.filters.baseline import Baseline
from advisorlint.engine.run import run
from advisorlint.formats.format import Format
from advisorlint.readers.document import Notation, read_document
from advisorlint.schema.export import for_programs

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
# Editor tools use the first of these that exists, so a second would hide the user's or be hidden by it.
_OTHER_NAMES = {".taplo.toml": ["taplo.toml"], "tombi.toml": [".tombi.toml"]}


@console.output_deferred()
def main(arguments: Namespace) -> int:
    files = Files()
    settings = nearest_settings(None, files, NO_RULES)
    formats = _formats_in_use(settings, files)
    if formats:
        console.print_line(f"Found {join_words(format.id for format in formats)}.")
    else:
        print("Found no advisor files yet; `advisorlint new` makes one.")
    _set_up_configuration(settings, files)
    note_misnamed_configurations(settings.config_file or FilePath.absolute(OWN_FILE), files)
    for format in formats:
        _set_up_editor_schema(format, files)
    for path, content in _editor_settings(formats):
        existing = _write_if_absent(path, content, files)
        if existing and not _mentions_every_schema(existing, content, files):
            print("       It should have:")
            for line in content.splitlines():
                console.print_line(f"         {line}")
    if any(format.syntax == "frontmatter" for format in formats):
        print("For findings in Markdown files as you type, have your editor run `advisorlint lsp`.")
    if not settings.config_file:
        accept = f"advisorlint check --write-baseline {_BASELINE}"
        print(f"Next: `advisorlint check`, and to accept what it finds, `{accept}`.")
    return console.PASS


def _formats_in_use(settings: Settings, files: Files) -> list[Format]:
    try:
        checked = run([FilePath.absolute(".")], settings.replace(baseline=None), files).checked
    except NothingToCheckError:
        return []
    in_use = {file.format for file in checked}
    return [settings.catalogue.formats[name] for name in settings.catalogue.names if name in in_use]


def _set_up_configuration(settings: Settings, files: Files) -> None:
    """Also writes the files that an existing configuration names as ours does, in case they were never written."""
    config_file = settings.config_file
    if config_file:
        console.print_line(f"kept   {config_file.display}")
        if not settings.baseline:
            print(f'       For a baseline, write one and add: baseline = "{_BASELINE}"')
    else:
        _write_if_absent(OWN_FILE, _CONFIGURATION, files)
    if not config_file or settings.baseline == FilePath.absolute(_BASELINE):
        _write_if_absent(_BASELINE, Baseline(FilePath.absolute(_FOLDER)).to_json(), files)
    if not config_file or _names_our_schema(config_file, files):
        _write_if_absent(_CONFIG_SCHEMA, json.dumps(for_programs(CONFIG_SCHEMA), indent=2) + "\n", files)


def _names_our_schema(config_file: FilePath, files: Files) -> bool:
    return config_file.parent == FilePath.working_folder() and _CONFIG_SCHEMA in _text_of(config_file, files)


def _set_up_editor_schema(format: Format, files: Files) -> None:
    path, schema = _schema_path(format), format.exported(for_editors=True)
    existing = _write_if_absent(path, schema, files)
    if existing and _text_of(existing, files) != schema:
        print("       It differs from the current schema. To replace it:")
        console.print_line(f"         advisorlint schema {format.id} --editor > {path}")


def _write_if_absent(relative_path: str, content: str, files: Files) -> FilePath | None:
    """Returns the file that was there already, if any."""
    spellings = map(FilePath.absolute, [relative_path, *_OTHER_NAMES.get(relative_path, ())])
    existing = next(filter(files.is_taken, spellings), None)
    if existing:
        console.print_line(f"kept   {existing.display}")
    else:
        writing.create(FilePath.absolute(relative_path), content.encode())
        console.print_line(f"wrote  {relative_path}")
    return existing


def _text_of(path: FilePath, files: Files) -> str:
    """Empty if the file cannot be read."""
    return read_document(files, path, Notation("markdown")).source.text


def _mentions_every_schema(path: FilePath, wanted_content: str, files: Files) -> bool:
    text = _text_of(path, files)
    return all(name in text for name in re.findall(r"[\w-]+\.schema\.json", wanted_content))


def _schema_path(format: Format) -> str:
    return f"{_FOLDER}/{format.id}.schema.json"


def _editor_settings(formats: list[Format]) -> Iterator[tuple[str, str]]:
    """The paths and texts of the files that attach the editor schemas."""
    if toml_globs := _globs_by_schema(formats, "toml"):
        tombi = [{"path": path, "include": globs} for path, globs in toml_globs.items()]
        taplo = [{"include": globs, "schema": {"path": path}} for path, globs in toml_globs.items()]
        yield "tombi.toml", tomli_w.dumps({"schemas": tombi})
        yield ".taplo.toml", tomli_w.dumps({"rule": taplo})
    vscode: dict[str, object] = {}
    if yaml_globs := _globs_by_schema(formats, "yaml"):
        vscode["yaml.schemas"] = {f"./{path}": globs for path, globs in yaml_globs.items()}
    if json_globs := _globs_by_schema(formats, "json"):
        vscode["json.schemas"] = [{"fileMatch": globs, "url": f"./{path}"} for path, globs in json_globs.items()]
    if vscode:
        yield ".vscode/settings.json", json.dumps(vscode, indent=2) + "\n"


def _globs_by_schema(formats: list[Format], syntax: str) -> dict[str, list[str]]:
    in_syntax = [format for format in formats if format.notation(format.files[0]).syntax == syntax]
    return {_schema_path(format): [f"**/{glob}" for glob in format.files] for format in in_syntax}
