"""`rules`, `explain` and `schema`: what the formats say of themselves."""

import sys
from argparse import Namespace

from advisorlint.cli import console
from advisorlint.output import escaping, rule_docs
from advisorlint.setup import config


def _show(text: str) -> int:
    sys.stdout.write(escaping.lines(text))
    return console.PASS


def rules(options: Namespace) -> int:
    return _show(rule_docs.listing(config.nearest(options.config).catalogue))


def explain(options: Namespace) -> int:
    catalogue = config.nearest(options.config).catalogue
    catalogue.vet_selector(options.rule)
    named = [
        variants[0]
        for variants in rule_docs.by_id(catalogue).values()
        if any(one.is_named(options.rule) for one in variants)
    ]
    return _show("\n".join(rule_docs.explanation(rule, catalogue) for rule in named))


def schema(options: Namespace) -> int:
    return _show(config.nearest(options.config).catalogue.format(options.format).exported(options.editor))
