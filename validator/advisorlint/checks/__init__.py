"""The checks that rules are made of. A check yields diagnostics, and knows neither its rule's id nor its severity."""

from advisorlint.checks import (  # noqa: F401  Importing a module registers its checks.
    attribution,
    cross_file,
    damage,
    debates,
    entries,
    fields,
    file_layout,
    file_links,
    first_person,
    hashed_files,
    host_syntax,
    names,
    one_way_references,
    path_fields,
    placeholders,
    prose,
    references,
    sections,
    structure,
    time_zones,
)
from advisorlint.checks.registry import CHECKS

__all__ = ["CHECKS"]
