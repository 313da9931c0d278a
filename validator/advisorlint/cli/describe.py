"""`rules`, `explain` and `schema`: the commands that describe the formats."""

import sys
from argparse import Namespace

from advisorlint.base.files import Files
from advisorlint.cli import console
from advisorlint.cli.flags import nearest_settings
from advisorlint.output import escaping, rule_docs
from advisorlint.setup.catalogue import Catalogue


def rules(arguments: Namespace) -> int:
    return _print(rule_docs.listing(_catalogue(arguments)))


def explain(arguments: Namespace) -> int:
    catalogue = _catalogue(arguments)
    catalogue.validate_selector(arguments.rule)
    explanations = [
        rule_docs.explanation(variants[0], catalogue)
        for variants in rule_docs.by_id(catalogue).values()
        if any(variant.is_selected_by(arguments.rule) for variant in variants)
    ]
    return _print("\n".join(explanations))


def schema(arguments: Namespace) -> int:
    return _print(_catalogue(arguments).format(arguments.format).exported(for_editors=arguments.editor))


def _catalogue(arguments: Namespace) -> Catalogue:
    return nearest_settings(arguments.config, Files()).catalogue


def _print(text: str) -> int:
    sys.stdout.write(escaping.lines(text))
    return console.PASS
