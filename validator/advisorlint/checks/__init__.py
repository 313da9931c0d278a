"""The checks that rules are made of. A check yields diagnostics, and knows neither its rule's id nor its severity."""

from importlib import import_module

from advisorlint.checks.registry import REGISTERED, Check

# A module is imported when a rule first needs one of its checks, so a run does not pay for other formats' checks.
_CHECKS_BY_MODULE = {
    "attribution": ["bare-surname", "disclaimer"],
    "cross_file": ["majority-value", "unique"],
    "damage": ["hidden-characters", "merge-conflicts", "unclosed-fences"],
    "debates": ["debate-entries"],
    "entries": ["blank-entries", "repeated-entries"],
    "fields": ["has-token", "satisfies", "text-values"],
    "file_layout": ["file-name", "folder-name", "location", "mirror", "required-files"],
    "file_links": ["links-resolve"],
    "first_person": ["first-person", "first-person-sentences"],
    "hashed_files": ["hashed-file"],
    "host_syntax": ["accidental-arguments", "no-tags"],
    "names": ["expected-value", "known-entries"],
    "one_way_references": ["reference-answered"],
    "path_fields": ["existing-paths", "refused-paths"],
    "placeholders": ["placeholders"],
    "prose": ["forbidden-phrases", "length", "required-phrases", "short-quotations"],
    "references": ["reference-needed", "reference-resolves", "reference-unambiguous"],
    "sections": [
        "entry-cues",
        "section-length",
        "section-mentions",
        "section-order",
        "sections",
        "subsection-count",
        "subsection-labels",
        "title",
    ],
    "structure": ["key-case", "reading", "schema", "unknown-key"],
    "time_zones": ["same-moment"],
}
_MODULE_BY_CHECK = {name: module for module, names in _CHECKS_BY_MODULE.items() for name in names}


def find_check(name: str) -> Check:
    """The check that a manifest names with `check = "name"`."""
    import_module(f"{__name__}.{_MODULE_BY_CHECK[name]}")  # Importing a module registers its checks.
    return REGISTERED[name]


def all_checks() -> dict[str, Check]:
    return {name: find_check(name) for name in _MODULE_BY_CHECK}
