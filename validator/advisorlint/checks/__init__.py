"""The checks that rules are made of. A check yields faults, and knows neither its rule's id nor its severity."""

from advisorlint.checks import (  # noqa: F401  Importing a module registers its checks.
    attribution,
    cross_file,
    debates,
    fields,
    file_layout,
    names,
    path_fields,
    prose,
    references,
    sections,
    structure,
    time_zones,
)
from advisorlint.checks.registry import CHECKS

__all__ = ["CHECKS"]
