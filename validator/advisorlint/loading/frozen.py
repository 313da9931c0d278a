"""Read-only JSON data. It is made of real dicts and lists, so it compares and serialises as they do."""

from typing import Any, NoReturn, Self


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("an advisor's data is read-only; copy.deepcopy(advisor.data) gives a copy that you can change")


class _FrozenDict(dict[str, Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, Any]]]:
        return type(self), (dict(self),)

    def __copy__(self) -> dict[str, Any]:
        return dict(self)

    def __deepcopy__(self, _: object) -> Any:
        return _rebuild(self, dict, list)


class _FrozenList(list[Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[type[Self], tuple[list[Any]]]:
        return type(self), (list(self),)

    def __copy__(self) -> list[Any]:
        return list(self)

    def __deepcopy__(self, _: object) -> Any:
        return _rebuild(self, dict, list)


def frozen(data: Any) -> Any:
    return _rebuild(data, _FrozenDict, _FrozenList)


def _rebuild(value: Any, map_type: type, list_type: type) -> Any:
    if isinstance(value, dict):
        return map_type({key: _rebuild(child, map_type, list_type) for key, child in value.items()})
    if isinstance(value, list):
        return list_type([_rebuild(item, map_type, list_type) for item in value])
    return value
