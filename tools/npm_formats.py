"""What the npm package needs of the manifests. It is committed, so that the package builds without Python."""

import json
import re
from typing import Any

from advisorlint.formats.catalogue import Catalogue
from advisorlint.formats.format import Format
from advisorlint.formats.rule import Rule

PATH = "integrations/npm/formats.json"


def npm_formats(catalogue: Catalogue) -> dict[str, str]:
    """Return the text by its path. The formats are in the order in which a file is matched against them."""
    entries = [
        {"id": format.id, "traits": _traits(format), "fileRules": _file_rules(format)}
        for format in catalogue.by_precedence
    ]
    return {PATH: json.dumps(entries, indent=2, ensure_ascii=False) + "\n"}


def _traits(format: Format) -> dict[str, Any]:
    return {
        "lineage": [ancestor.id for ancestor in format.lineage],
        "isPrivate": format.private,
        "hasLockedRule": bool(format.locks),
    }


def _file_rules(format: Format) -> dict[str, Any]:
    rules = {
        "detect": format.detect,
        "misplacedFiles": [pattern for entry in format.misplaced for pattern in entry.files.patterns],
        "frontmatterList": format.frontmatter_list,
        "waivers": [_waiver(clause) for clause in format.clauses if "waiver" in clause.written_options],
        "keyCase": _reporting(_clause(format, "key-case")),
        "unknownKey": _reporting(_clause(format, "unknown-key")),
        "misspeltKeys": _reporting(_clause(format, "misspelt-keys")),
        "unportableYaml": _reporting(_clause(format, "reading", kind="unportable-yaml")),
        "unindentedYaml": _reporting(_clause(format, "reading", kind="unindented-yaml")),
        "keyAliases": _key_aliases(format),
        "line": {"shape": format.line.shape, "mayBeEmpty": format.line.may_be_empty} if format.line.pattern else None,
    }
    if format.syntax == "yaml" and format.several_documents:
        raise ValueError(f"the npm package cannot read several YAML documents, which {format.id} allows")
    return {name: value for name, value in rules.items() if value is not None}


def _clause(format: Format, check_name: str, kind: str | None = None) -> Rule | None:
    clauses = (clause for clause in format.clauses if clause.check_name == check_name)
    return next((clause for clause in clauses if clause.written_options.get("kind") == kind), None)


def _reporting(clause: Rule | None) -> dict[str, str] | None:
    if clause is None:
        return None
    reporting = {"rule": clause.id, "severity": clause.severity["standard"]}
    if clause.effect:
        reporting["effect"] = clause.effect
    return reporting


def _key_aliases(format: Format) -> list[dict[str, str]]:
    aliases = format.rules["unknown-key"].written_options.get("aliases", ())
    return [alias | {"pattern": _without_verbose_flag(alias["pattern"])} for alias in aliases]


def _without_verbose_flag(pattern: str) -> str:
    """JavaScript has no such flag."""
    return re.sub(r"^\(\?x\)|\s", "", pattern) if pattern.startswith("(?x)") else pattern


def _waiver(clause: Rule) -> dict[str, Any]:
    """Name the keys that the waived part requires, as the exported schema no longer has that part."""
    waiver = dict(clause.written_options["waiver"])
    part = clause.schema.part(waiver.pop("part"))
    return waiver | {"keys": part.shape.required_keys}
