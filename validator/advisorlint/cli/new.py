"""`advisorlint new`."""

from argparse import Namespace

from advisorlint.base.errors import CheckError, InvalidFileError
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count, join_words
from advisorlint.cli import console, writing
from advisorlint.cli.flags import nearest_settings
from advisorlint.config.settings import Options
from advisorlint.disk.files import Files
from advisorlint.engine.run import run
from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format
from advisorlint.formats.templates import FoundTemplate, find_template, moved_to_match, render_template


@console.output_deferred()
def main(arguments: Namespace) -> int:
    files = Files()
    settings = nearest_settings(arguments.config, files, Options(format=arguments.format))
    format = settings.catalogue.format(arguments.format)
    template = _template_of(format, settings.catalogue, files)
    texts = moved_to_match(render_template(template.path, arguments.name, files), format, arguments.name)
    contents = _place(texts, format)
    if taken := [path.display for path in contents if files.is_taken(path)]:
        verb = "is" if len(taken) == 1 else "are"
        raise CheckError(f"nothing was written: {join_words(taken, most=3)} {verb} already there")
    for path, content in contents.items():
        files.set_unsaved(path, content)
    main_path = next(iter(contents))
    default_rules = settings.replace(configured=Options(), overrides=(), baseline=None)
    advisors = [path for path in contents if path.parent == main_path.parent and format.matches_path(path)]
    diagnostics = run(advisors or [main_path], default_rules, files).diagnostics
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
    # An inherited template cannot know what house rules add, so those errors are left to the author.
    if errors and template.format is format:
        raise InvalidFileError("nothing was written: the result would have errors", errors)
    for path, content in contents.items():
        writing.create(path, content)
        console.print_line(f"wrote  {path.display}")
    placeholders = format_count(sum(diagnostic.rule == "placeholder" for diagnostic in diagnostics), "placeholder")
    path_to_check = main_path.parent if len(advisors) > 1 else main_path
    console.print_line(f"{placeholders} to replace: `advisorlint check {path_to_check.display}` lists them.")
    if errors:
        console.print_line(
            f"It also lists {format_count(len(errors), 'error')}, for the extra requirements of {format.id}."
        )
    return console.PASS


def _template_of(format: Format, catalogue: Catalogue, files: Files) -> FoundTemplate:
    if template := find_template(format, files):
        return template
    others = [name for name in catalogue.names if find_template(catalogue.formats[name], files)]
    raise CheckError(f"{format.id} has no template; there is one for {join_words(others)}")


def _place(texts: dict[str, str], format: Format) -> dict[FilePath, bytes]:
    """From inside a folder such as `skills`, the new files go there and not into `skills/skills`."""
    working_folder = FilePath.absolute(".")
    top_folder = next(iter(texts)).partition("/")[0]
    if working_folder.name not in (top_folder, *format.installed_in):
        return {working_folder.resolve(path): text.encode() for path, text in texts.items()}
    is_installed = working_folder.parent.name.startswith(".")  # There, no copy is wanted elsewhere.
    contents = {}
    for path, text in texts.items():
        if path.startswith(f"{top_folder}/"):
            contents[working_folder.resolve(path.removeprefix(f"{top_folder}/"))] = text.encode()
        elif not is_installed:
            contents[working_folder.parent.resolve(path)] = text.encode()
    return contents
