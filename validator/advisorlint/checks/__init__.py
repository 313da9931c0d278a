"""The checks that rules are made of. A check yields diagnostics, and knows neither its rule's id nor its severity."""

from importlib import import_module

from advisorlint.checks.registry import REGISTERED, Check

# A module is imported when a rule first needs one of its checks, so a run does not pay for other formats' checks.
_CHECKS_BY_MODULE = {
    "prose.attribution": ["bare-surname", "disclaimer"],
    "cross_file.shared_values": ["majority-value", "unique"],
    "body.damage": ["hidden-characters", "merge-conflicts", "unclosed-fences"],
    "body.debates": ["debate-entries"],
    "body.entries": ["blank-entries", "repeated-entries"],
    "data.fields": ["has-token", "satisfies", "text-values"],
    "folder.layout": ["file-name", "folder-name", "location", "mirror", "required-files"],
    "folder.markdown_links": ["links-resolve"],
    "prose.first_person": ["first-person", "first-person-sentences"],
    "cross_file.hashed_files": ["hashed-file"],
    "data.host_syntax": ["accidental-arguments", "no-tags"],
    "data.known_names": ["expected-value", "known-entries"],
    "cross_file.back_references": ["reference-answered"],
    "folder.path_fields": ["existing-paths", "refused-paths"],
    "data.placeholders": ["placeholders"],
    "prose.text": ["forbidden-phrases", "length", "required-phrases", "short-quotations"],
    "cross_file.references": ["reference-needed", "reference-resolves", "reference-unambiguous"],
    "body.sections": [
        "entry-cues",
        "section-length",
        "section-mentions",
        "section-order",
        "sections",
        "subsection-count",
        "subsection-labels",
        "title",
    ],
    "data.structure": ["key-case", "reading", "schema", "unknown-key"],
    "data.time_zones": ["same-moment"],
}
_MODULE_BY_CHECK = {name: module for module, names in _CHECKS_BY_MODULE.items() for name in names}


def find_check(name: str) -> Check:
    """The check that a manifest names with `check = "name"`."""
    import_module(f"{__name__}.{_MODULE_BY_CHECK[name]}")  # Importing a module registers its checks.
    return REGISTERED[name]


def all_checks() -> dict[str, Check]:
    return {name: find_check(name) for name in _MODULE_BY_CHECK}
