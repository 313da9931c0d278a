"""The check that a prompt does not tell its model to be a real person."""

from collections.abc import Iterator, Sequence

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.wording import format_value
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Field, Scope, Text
from advisorlint.checks.prose.attribution import name_parts
from advisorlint.checks.prose.instructions import Prompt
from advisorlint.checks.prose.passages import passages
from advisorlint.checks.prose.phrases import as_words
from advisorlint.checks.prose.role_play_phrases import role_play_phrases
from advisorlint.checks.registry import check


@check()
def role_play(
    context: FileContext, *, person: Field, scope: Scope = "body", model_names: Sequence[Text] = ()
) -> Iterator[Diagnostic]:
    """A text must not tell the model to be a person, to stay in character or to speak in the first person.

    Options:
        person: The field with the person's name.
        scope: As for `length`.
        model_names: Other words than "model" and "assistant" that the text may use for the model.
    """
    names = name_parts(context.text(person))
    for passage in passages(context, scope):
        document = passage.as_markdown()
        prompt = Prompt(document, model_names)
        reported_end = 0
        for phrase in sorted(set(role_play_phrases(passage.text, passage.span, names))):
            casting_stance = "forbids" if phrase.leaves_role else "asks"
            if phrase.span.start < reported_end or prompt.stance(phrase.span) != casting_stance:
                continue
            reported_end = phrase.span.end
            words = format_value(as_words(document.source[phrase.span]))
            instruction = f"a ban on {words}" if phrase.leaves_role else words
            diagnostic = passage.diagnostic(f"{instruction} tells the model to pose as the subject", phrase.span)
            yield passage.narrowed(diagnostic, phrase.span)
