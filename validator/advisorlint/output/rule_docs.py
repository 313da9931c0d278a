"""What the manifests say of each rule, as Markdown that also reads well in a terminal."""

from collections.abc import Iterable, Iterator

from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.rule import Example, Rule

_MOST_FORMATS_LISTED = 4


def severities(rule: Rule) -> str:
    """`standard / strict`, or one word if the two are the same."""
    return " / ".join(dict.fromkeys([rule.severity["standard"], rule.severity["strict"]]))


def codes(variants: list[Rule]) -> str:
    return ",".join(dict.fromkeys(rule.code for rule in variants if rule.code))


def by_id(catalogue: Catalogue) -> dict[str, list[Rule]]:
    """Each rule as it is first declared, and then as other formats vary it."""
    variants: dict[str, list[Rule]] = {}
    for rule in catalogue.rules:
        variants.setdefault(rule.id, []).append(rule)
    return variants


def table(rules: Iterable[list[Rule]]) -> str:
    """A row for each list of a rule's variants."""
    rows = [("RULE", "CODE", "STANDARD / STRICT", "FINDS")]
    rows += [(variants[0].id, codes(variants), severities(variants[0]), variants[0].summary) for variants in rules]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)


def explanation(rule: Rule, catalogue: Catalogue | None = None) -> str:
    facts = list(_formats_with_rule(rule.id, catalogue)) if catalogue else []
    if rule.standard:
        facts.append(f"Source: {rule.standard}")
    paragraphs = [
        f"## {rule.id}",
        rule.summary and f"{rule.summary}.",
        rule.why,
        "\n".join(f"- {fact}" for fact in facts),
        _example("Bad", rule.bad),
        _example("Good", rule.good),
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _formats_with_rule(rule_id: str, catalogue: Catalogue) -> Iterator[str]:
    """A line for each group of formats that give the rule the same severity and code."""
    groups: dict[str, list[str]] = {}
    for name in catalogue.names:
        if rule := catalogue.formats[name].rules.get(rule_id):
            groups.setdefault(_severity_and_code(rule), []).append(name)
    is_in_every_format = sum(map(len, groups.values())) == len(catalogue.names)
    largest = max(groups.values(), key=len, default=[])
    for terms, names in sorted(groups.items(), key=lambda group: len(group[1])):
        if is_in_every_format and names is largest and len(names) > _MOST_FORMATS_LISTED:
            yield f"In {'every other format' if len(groups) > 1 else 'every format'}: {terms}"
        else:
            yield f"In {', '.join(names)}: {terms}"


def _severity_and_code(rule: Rule) -> str:
    text = severities(rule)
    if "/" in text:
        text += " (standard / strict)"
    return f"{text}, code {rule.code}" if rule.code else text


def _example(label: str, example: Example) -> str:
    if isinstance(example, str):
        return example and f"{label}: {example}"
    files = "\n".join(f"==> {path} <==\n{text}".rstrip() for path, text in example.items())
    return f"{label}:\n\n```text\n{files}\n```"
