"""`rules`, `explain` and `schema`: the commands that describe the formats."""

from argparse import Namespace

from advisorlint.base import escaping
from advisorlint.base.errors import CheckError
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_value
from advisorlint.checks.registry import all_checks
from advisorlint.cli import console
from advisorlint.cli.flags import nearest_settings
from advisorlint.disk.files import Files
from advisorlint.formats.catalogue import Catalogue
from advisorlint.output import check_docs, format_docs, rule_docs


def rules(arguments: Namespace) -> int:
    return _print(rule_docs.table(rule_docs.by_id(_catalogue(arguments)).values()))


def explain(arguments: Namespace) -> int:
    catalogue = _catalogue(arguments)
    check_text = _check_explanation(arguments.rule, catalogue)
    if help_text := catalogue.unknown_rule_help(arguments.rule):
        return _print(check_text) if check_text else _explain_format(arguments.rule, catalogue, help_text)
    explanations = [
        rule_docs.explanation(variants[0], catalogue)
        for variants in rule_docs.by_id(catalogue).values()
        if any(variant.is_selected_by(arguments.rule) for variant in variants)
    ]
    if arguments.rule in catalogue.names:  # A format's name may also be the prefix of its rules.
        explanations.insert(0, format_docs.explanation(catalogue.formats[arguments.rule]))
    if check_text and all_checks()[arguments.rule].public:  # A rule may have the name of its check.
        explanations.append(check_text)
    return _print("\n".join(explanations))


def _check_explanation(name: str, catalogue: Catalogue) -> str | None:
    if name not in all_checks():
        return None
    rule_ids = {rule.id for rule in catalogue.rules if any(clause.check_name == name for clause in rule.clauses)}
    return check_docs.explanation(all_checks()[name], sorted(rule_ids))


def _explain_format(name: str, catalogue: Catalogue, rule_help: str) -> int:
    if name not in catalogue.names:
        with_that_word = [format_name for format_name in catalogue.names if name in format_name.split("-")]
        names = Names([*catalogue.names, *(check.name for check in check_docs.public_checks())])
        nearest = with_that_word[0] if len(with_that_word) == 1 else names.correct_typo(name)
        help_text = did_you_mean(nearest) or rule_help
        raise CheckError(f"there is no rule, format or check {format_value(name)}: {help_text}")
    return _print(format_docs.explanation(catalogue.formats[name]))


def schema(arguments: Namespace) -> int:
    return _print(_catalogue(arguments).format(arguments.format).exported(for_editors=arguments.editor))


def _catalogue(arguments: Namespace) -> Catalogue:
    return nearest_settings(arguments.config, Files()).catalogue


def _print(text: str) -> int:
    console.write(escaping.lines(text))
    return console.PASS
