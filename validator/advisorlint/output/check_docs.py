"""What a public check does and which options it takes, as Markdown."""

import json
from collections.abc import Iterator

from advisorlint.checks.registry import Check, all_checks
from advisorlint.formats.manifest import MANIFEST_SCHEMA
from advisorlint.formats.option_schemas import options_schema
from advisorlint.schema.shape import Shape

_INTERNAL = "It is internal. Your own formats can have its rules through `extends` or `uses`."


def public_checks() -> list[Check]:
    return [check for _, check in sorted(all_checks().items()) if check.public]


def options_shape(check: Check) -> Shape:
    return MANIFEST_SCHEMA.with_root(options_schema(check, MANIFEST_SCHEMA.uris[0])).shape


def explanation(check: Check, rule_ids: list[str]) -> str:
    shape = options_shape(check)
    paragraphs = [
        f"## The check {check.name}",
        shape.description or "",
        f'To use it in a manifest, give a rule `check = "{check.name}"`.' if check.public else _INTERNAL,
        "\n".join(f"- `{key}`: {meaning}" for key, meaning in described_keys(shape)) if check.public else "",
        f"Rules that use it: {', '.join(rule_ids)}." if rule_ids else "",
    ]
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def described_keys(shape: Shape, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yield each key with its meaning, including nested keys."""
    for key in shape.keys:
        child = shape.child(key)
        is_plain = not child.keyword_values("anyOf")  # A value with several forms is explained by its description.
        sentences = [child.description]
        if is_plain:
            sentences += [f"One of {_as_code(values)}." for values in child.keyword_values("enum")]
        sentences += [f"Default: `{json.dumps(value)}`." for value in child.keyword_values("default")]
        if key in shape.required_keys:
            sentences.append("Required.")
        yield f"{prefix}{key}", " ".join(filter(None, sentences))
        if is_plain:
            yield from described_keys(child, f"{prefix}{key}.")
            yield from described_keys(child.child(0), f"{prefix}{key}[].")
            yield from described_keys(child.child("<name>"), f"{prefix}{key}.<name>.")


def _as_code(values: list[str]) -> str:
    return ", ".join(f"`{value}`" for value in values)
