"""Wordings for the keywords that judge a value's whole form, such as `oneOf` and `not`."""

from typing import Any

from advisorlint.base.diagnostics import Fault, Place
from advisorlint.base.wording import listed, shown
from advisorlint.schema.errors import Breach


def key_name(breach: Breach) -> Fault:
    at, pattern = (*breach.path, breach.value), breach.schema.get("pattern")
    written = breach.document.as_written(at)[-1]
    remedy = f"it must match {pattern}" if pattern else breach.described
    if written != breach.value:
        remedy = f"the schema sees it as {shown(breach.value)}, unless the format has free-form or convert-keys = false"
    return Fault(f"{shown(written)} is not allowed as a key here", Place(at, key=True), remedy)


def _required_by(breach: Breach, schema: Any) -> list[str]:
    keys = schema.get("required") if isinstance(schema, dict) and isinstance(breach.value, dict) else None
    return keys or []


def _spelt(breach: Breach, keys: list[str]) -> str:
    return listed(breach.document.spelling(breach.path, key) for key in keys)


def alternatives(breach: Breach) -> Fault:
    """Most alternatives for a map differ in the keys that they require."""
    sets = [_required_by(breach, branch) for branch in breach.limit]
    met = [keys for keys in sets if all(key in breach.value for key in keys)]
    names = list(dict.fromkeys(_spelt(breach, keys) for keys in met or sets))
    if all(sets) and not met:
        return breach.fault(f"needs {listed(names, 'or')}", "add one of them" if names[1:] else "add it")
    if all(sets) and names[1:] and all(branch.keys() == {"required"} for branch in breach.limit):
        return breach.fault(f"has {listed(names)}, and may have only one of them", "keep one")
    return refused(breach)


def forbidden(breach: Breach) -> Fault:
    keys = _required_by(breach, breach.limit)
    if keys[1:] and len(breach.limit) == 1:
        return breach.fault(f"cannot have {_spelt(breach, keys)} together", "remove one")
    if breach.limit == {} or (keys and len(breach.limit) == 1):
        at = Place((*breach.path, *keys), key=True)
        return breach._replace(path=at.path).fault("is not allowed", "remove it")._replace(at=at)
    return refused(breach)


def refused(breach: Breach) -> Fault:
    plain = {
        "multipleOf": f"must be a multiple of {breach.limit}",
        "contains": "has no item of the required kind",
        "minContains": f"needs at least {breach.limit} items of the required kind",
        "maxContains": f"may have at most {breach.limit} items of that kind",
        "anyOf": "fits none of the forms that are allowed",
        "oneOf": "must fit exactly one of the forms that are allowed",
        "false": "is not allowed",
        **dict.fromkeys(["items", "additionalItems", "unevaluatedItems"], "has more items than are allowed"),
    }
    is_nested = isinstance(breach.value, dict | list)
    otherwise = "has a form that is not allowed" if is_nested else f"cannot be {shown(breach.value)}"
    return breach.fault(plain.get(breach.keyword, otherwise), breach.described)
