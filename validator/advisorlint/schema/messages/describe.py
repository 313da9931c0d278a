"""Turn the validator's overlapping errors into one diagnostic for each mistake."""

from collections.abc import Sequence

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.pointers import DataPath
from advisorlint.readers.document import Document
from advisorlint.schema.messages.alternatives import likeliest_errors
from advisorlint.schema.messages.missing_keys import Explanation, MissingKeys
from advisorlint.schema.messages.schema_error import SchemaError
from advisorlint.schema.messages.unknown_keys import UnlistedKey, suggest_key, unknown_key
from advisorlint.schema.messages.values import describe_error
from advisorlint.schema.schema import Schema
from advisorlint.schema.shape import Shape, lists_key
from advisorlint.schema.validators.failures import SCHEMA_KIND, Failure, Validation

# When a value fails several keywords, the first of these is reported, as it says the most.
_KEYWORD_PRIORITY = ("required", "enum", "const", "type", "pattern")
# A list that fails one of these may still have valid items, which other rules should see.
_WHOLE_LIST_KEYWORDS = ("minItems", "maxItems", "uniqueItems")


def describe_failures(
    document: Document, failures: list[Failure], schema: Schema, base: DataPath = (), parts: Sequence[Schema] = ()
) -> Validation:
    """Turn the failures of the value at `base` into diagnostics."""
    # `required` gives an error for each missing key, and any one of them is enough to find all the keys.
    distinct = {}
    for error in _in_document(failures, document, schema.shape, base):
        distinct[error.path, error.keyword, id(error.subschema), id(error.value)] = error
    collector = _Collector(MissingKeys(document, schema.shape, base), schema, parts)
    for error in sorted(distinct.values(), key=_priority):
        collector.add(error)
    invalid_paths = {path: collector.diagnostics[reported_at] for path, reported_at in collector.invalid_paths.items()}
    return Validation(diagnostics=list(collector.diagnostics.values()), invalid_paths=invalid_paths)


def _priority(error: SchemaError) -> int:
    if error.keyword in _KEYWORD_PRIORITY:
        return _KEYWORD_PRIORITY.index(error.keyword)
    return len(_KEYWORD_PRIORITY)


def _in_document(failures: list[Failure], document: Document, shape: Shape, base: DataPath) -> list[SchemaError]:
    """Attach the document to each failure. For `anyOf` and `oneOf`, take the failures of the likeliest branch."""
    errors = []
    for failure in failures:
        *outer_shapes, own_shape = shape.along(failure.path)
        error = SchemaError(
            document=document,
            path=(*base, *failure.path),
            value=failure.value,
            keyword=failure.keyword,
            expected=failure.subschema.get(failure.keyword),
            subschema=failure.subschema,
            shape=own_shape,
            outer_shapes=outer_shapes,
        )
        branches = [_in_document(branch, document, shape, base) for branch in failure.branches]
        errors += likeliest_errors(error, branches)
    return errors


class _Collector:
    """Keeps the first diagnostic for each path."""

    def __init__(self, missing_keys: MissingKeys, schema: Schema, parts: Sequence[Schema]) -> None:
        self.diagnostics: dict[DataPath, Diagnostic] = {}
        self.invalid_paths: dict[DataPath, DataPath] = {}  # Each with the path of its diagnostic.
        self._missing_keys = missing_keys
        self._schema = schema
        self._parts = parts

    def add(self, error: SchemaError) -> None:
        if error.keyword in ("required", "dependencies", "dependentRequired"):
            self._add_missing_keys(error)
        elif error.keyword in ("additionalProperties", "unevaluatedProperties"):
            self._add_extra_keys(error)
        else:
            self._add_invalid_value(error)

    def _add_missing_keys(self, error: SchemaError) -> None:
        for key in _required_keys(error):
            if key in error.value:
                continue
            path = (*error.path, key)
            if misspelt := self._missing_keys.find_misspelt(error, key):
                self._keep(misspelt.unknown_keys[0], misspelt.diagnostic, [path, *misspelt.unknown_keys])
            else:
                diagnostic, misplaced = self._missing_keys.explain_absent(error, key)
                self._keep(path, diagnostic, [path, *misplaced], self._kind(error))

    def _add_extra_keys(self, error: SchemaError) -> None:
        if error.keyword == "additionalProperties":
            extra_keys = [key for key in error.value if not lists_key(error.subschema, key)]
        else:
            extra_keys = [key for key in error.value if not error.shape.knows(key)]
        for key in extra_keys:
            unlisted = UnlistedKey((*error.path, key), error.value)
            suggestion = suggest_key(error.document, unlisted, error.shape)
            self._keep(unlisted.path, unknown_key(error.document, unlisted, error.shape, suggestion), [unlisted.path])
        if not extra_keys:
            self._keep(error.path, error.diagnostic("has keys that are not allowed together", error.description), [])

    def _add_invalid_value(self, error: SchemaError) -> None:
        explanation = Explanation(describe_error(error))
        if error.value is None:
            explanation = self._missing_keys.explain_null(error, explanation.diagnostic)
        location = explanation.diagnostic.location
        path = location.path if isinstance(location, DataLocation) else error.path
        invalid_paths = [] if error.keyword in _WHOLE_LIST_KEYWORDS else [path, *explanation.unknown_keys]
        kind = self._kind(error)
        self._keep(path, explanation.diagnostic, invalid_paths, kind)
        # Every error about a null says the same thing, so a part's own rule reports it whichever error came first.
        if error.value is None and self.diagnostics[path].kind == SCHEMA_KIND:
            self.diagnostics[path] = self.diagnostics[path]._replace(kind=kind)

    def _keep(
        self, path: DataPath, diagnostic: Diagnostic, invalid_paths: list[DataPath], kind: str = SCHEMA_KIND
    ) -> None:
        if path not in self.diagnostics:
            self.diagnostics[path] = diagnostic._replace(kind=kind)
            self.invalid_paths |= dict.fromkeys(invalid_paths, path)

    def _kind(self, error: SchemaError) -> str:
        # A part's rule does not report a wrong type, except that a list which was left blank counts as empty.
        is_blank_list = error.value is None and error.expected == "array"
        if error.keyword == "type" and not is_blank_list:
            return SCHEMA_KIND
        for part in self._parts:
            if self._schema.is_from(error.subschema, part):
                return part.uris[0]
        return SCHEMA_KIND


def _required_keys(error: SchemaError) -> list[str]:
    if error.keyword == "required":
        return list(error.expected)
    required = []
    for key, dependency in error.expected.items():
        if key in error.value and isinstance(dependency, list):
            required += dependency
    return required
