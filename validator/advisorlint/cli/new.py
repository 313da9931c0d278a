"""`advisorlint new`."""

import os
from argparse import Namespace
from dataclasses import replace

from advisorlint.base.diagnostics import CheckError
from advisorlint.base.files import Workspace, display
from advisorlint.base.wording import format_count, join_words
from advisorlint.cli import console, writing
from advisorlint.engine.run import Linter
from advisorlint.output.escaping import one_line
from advisorlint.setup import config
from advisorlint.setup.formats import Format
from advisorlint.setup.settings import Choices
from advisorlint.setup.templates import has_template, lay_out


def run(options: Namespace) -> int:
    settings = config.nearest(options.config, flags=Choices(format=options.format), baseline=None)
    catalogue, format = settings.catalogue, settings.catalogue.format(options.format)
    if not has_template(format):
        others = [name for name in catalogue.names if has_template(catalogue.format(name))]
        raise CheckError(f"{format.id} has no template; there is one for {join_words(others)}")
    files = _placed(lay_out(format, options.name), format)
    if taken := [display(path) for path in files if os.path.lexists(path)]:
        raise CheckError(
            f"nothing was written: {join_words(taken, most=3)} {'is' if len(taken) == 1 else 'are'} already there"
        )
    plain = replace(settings, configured=Choices(), overrides=())
    report = Linter(plain, Workspace(files)).lint(list(files)[:1])
    if errors := tuple(finding for finding in report.findings if finding.severity == "error"):
        raise CheckError("nothing was written: the result would have errors", errors)
    for path, content in files.items():
        writing.create(path, content)
        print(one_line(f"wrote  {display(path)}"))
    markers = format_count(sum(finding.rule == "placeholder" for finding in report.findings), "placeholder")
    print(one_line(f"{markers} to replace: `advisorlint check {report.files[0].path}` lists them."))
    return console.PASS


def _placed(files: dict[str, str], format: Format) -> dict[str, bytes]:
    """From inside a folder such as `skills`, the new files go here and not into `skills/skills`."""
    here, home = os.getcwd(), next(iter(files)).partition("/")[0]
    parent, name = os.path.split(here)
    if name not in (home, *format.installed_in):
        return {os.path.abspath(path): text.encode() for path, text in files.items()}
    is_installed = os.path.basename(parent).startswith(".")  # There, no copy is wanted elsewhere.
    return {
        os.path.normpath(os.path.join(parent, name + path.removeprefix(home) if is_home else path)): text.encode()
        for path, text in files.items()
        if (is_home := path.startswith(home + "/")) or not is_installed
    }
