"""What the manifests say of each rule, as Markdown that also reads well in a terminal."""

from collections.abc import Iterator

from advisorlint.setup.catalogue import Catalogue
from advisorlint.setup.formats import Example, Format, Rule


def severities(rule: Rule) -> str:
    return " / ".join(dict.fromkeys([rule.severity["standard"], rule.severity["strict"]]))


def codes(variants: list[Rule]) -> str:
    return ",".join(dict.fromkeys(rule.code for rule in variants if rule.code))


def by_id(catalogue: Catalogue) -> dict[str, list[Rule]]:
    """Each rule as it is first declared, and then as other formats vary it."""
    variants: dict[str, list[Rule]] = {}
    for rule in catalogue.rules:
        variants.setdefault(rule.id, []).append(rule)
    return variants


def listing(catalogue: Catalogue) -> str:
    rows = [("RULE", "CODE", "STANDARD / STRICT", "FINDS")]
    for id, variants in by_id(catalogue).items():
        rows.append((id, codes(variants), severities(variants[0]), variants[0].summary))
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    return "".join("  ".join([*map(str.ljust, row, widths), row[3]]).rstrip() + "\n" for row in rows)


def explanation(rule: Rule, catalogue: Catalogue | None = None) -> str:
    paragraphs = [f"## {rule.id}", rule.summary and f"{rule.summary}.", rule.why]
    facts = list(_uses(rule.id, catalogue)) if catalogue else []
    paragraphs.append(
        "\n".join(f"- {fact}" for fact in [*facts, *filter(None, [rule.standard and f"Source: {rule.standard}"])])
    )
    paragraphs += [*_example("Bad", rule.bad), *_example("Good", rule.good)]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _uses(id: str, catalogue: Catalogue) -> Iterator[str]:
    groups: dict[str, list[Format]] = {}
    for format in map(catalogue.format, catalogue.names):
        if rule := format.rules.get(id):
            levels = severities(rule) + " (standard / strict)" * ("/" in severities(rule))
            groups.setdefault(levels + f", code {rule.code}" * bool(rule.code), []).append(format)
    for terms, formats in sorted(groups.items(), key=lambda group: len(group[1])):
        rest = len(formats) > 4 and sum(map(len, groups.values())) == len(catalogue.names)
        where = (
            ("every other format" if len(groups) > 1 else "every format")
            if rest
            else ", ".join(one.id for one in formats)
        )
        yield f"In {where}: {terms}"


def _example(verdict: str, example: Example) -> Iterator[str]:
    if isinstance(example, str):
        yield example and f"{verdict}: {example}"
        return
    yield f"{verdict}:"
    files = (f"==> {path} <==\n{text}".rstrip() for path, text in example.items())
    yield "```text\n" + "\n".join(files) + "\n```"
