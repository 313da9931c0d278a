"""The check that what a text calls by name has a file."""

import re
from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.similarity import Names
from advisorlint.base.source import Span
from advisorlint.base.wording import did_you_mean, format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Regex, Scope, Text
from advisorlint.checks.prose.passages import passages
from advisorlint.checks.registry import check


@check("folder", public=True)
def mentioned_files(
    context: FileContext, *, pattern: Regex, files: Text, scope: Scope = "body"
) -> Iterator[Diagnostic]:
    """Each name that a text mentions must have a file, unless there are no such files at all.

    Options:
        pattern: A regular expression that matches a name. Use lookarounds for the words around it.
        files: A glob relative to this file's folder, in which `*` stands for the name, such as `recipes/*.md`.
        scope: As for `length`.
    """
    before, _, after = files.partition("*")
    paths = [path.relative_to(context.folder) for path in context.files.find(context.folder, files)]
    names = [path.removeprefix(before).removesuffix(after) for path in paths]
    for passage in passages(context, scope) if names else ():
        for mention in re.compile(pattern).finditer(passage.text, *passage.span):
            if mention[0] and mention[0] not in names:
                message = f"{format_value(mention[0])} has no {before}{mention[0]}{after}"
                choices = f"add that file, or name one that is there: {join_words(names, 'or')}"
                diagnostic = passage.diagnostic(message, Span(*mention.span()))
                yield diagnostic._replace(help=did_you_mean(Names(names).correct_typo(mention[0]), choices))
