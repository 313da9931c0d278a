"""Choose which branch of an `anyOf` or `oneOf` to report."""

from typing import Any

from advisorlint.base.pointers import DataPath
from advisorlint.schema.messages.schema_error import SchemaError


def likeliest_errors(error: SchemaError, branches: list[list[SchemaError]]) -> list[SchemaError]:
    """Return the errors of the branch that has the value's type and the fewest errors, or else one for all branches."""
    mismatches = []
    candidates = []
    for branch in branches:
        if mismatch := _outright_mismatch(branch, error.path):
            mismatches.append(mismatch)
        else:
            candidates.append(branch)
    if not candidates:
        return [_combine(error, mismatches) if mismatches else error]
    best, *others = sorted(candidates, key=len)
    is_tie = bool(others) and len(others[0]) == len(best)
    return [error] if is_tie else best


def _outright_mismatch(branch: list[SchemaError], path: DataPath) -> SchemaError | None:
    """Find the error which shows that a branch is for another kind of value."""
    by_keyword = {error.keyword: error for error in branch if error.path == path}
    # A branch's choices say more than its type.
    return by_keyword.get("const") or by_keyword.get("enum") or by_keyword.get("type")


def _combine(error: SchemaError, mismatches: list[SchemaError]) -> SchemaError:
    """Make one error that lists the choices and types of every branch."""
    choices: list[Any] = []
    types: list[str] = []
    for mismatch in mismatches:
        if mismatch.keyword == "const":
            choices.append(mismatch.expected)
        elif mismatch.keyword == "enum":
            choices += mismatch.expected
        elif isinstance(mismatch.expected, list):
            types += mismatch.expected
        else:
            types.append(mismatch.expected)
    if choices:
        return error._replace(keyword="enum", expected=choices, other_types=types)
    return error._replace(keyword="type", expected=types)
