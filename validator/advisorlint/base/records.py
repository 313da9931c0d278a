"""A light stand-in for a frozen dataclass, as importing and applying `dataclasses` takes a tenth of a small run.

A named tuple is also slow to define, so use one only for values that are compared, unpacked or made in great numbers.
"""

from typing import Any, Self, dataclass_transform


@dataclass_transform(kw_only_default=True, eq_default=False)
class Record:
    """Fields are declared as annotations, with their defaults. Records compare by identity, and are never changed."""

    def __init__(self, **fields: Any) -> None:
        vars(self).update(fields, _fields=fields)

    def replace(self, **changes: Any) -> Self:
        return type(self)(**vars(self)["_fields"] | changes)
