"""Loading formats from manifests that may have mistakes."""

from itertools import combinations

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_value
from advisorlint.disk.files import Files
from advisorlint.formats.format import Format
from advisorlint.formats.manifest import BARE, build_format
from advisorlint.formats.manifest_errors import validate_manifest
from advisorlint.readers.document import Document, Notation, read_document
from advisorlint.readers.rejection import reject_if_invalid


def _matching_criteria(format: Format) -> tuple[object, ...]:
    """All that decides which files a format gets."""
    return set(format.files), set(format.not_files), format.detect, format.priority, format.depth


class ManifestLoader:
    """Validates manifests, and builds their formats in the order of their dependencies."""

    def __init__(
        self, known: dict[str, Format], manifests: list[FilePath], files: Files, *, allow_private: bool = False
    ) -> None:
        self._allow_private = allow_private  # Whether their rules may use checks that are not public.
        self._formats = dict(known)
        self._files = files
        self._replaced: dict[str, Format] = {}
        self._in_progress: list[Document] = []
        self._manifests: dict[str, Document] = {}
        for path in dict.fromkeys(manifests):
            name = path.parent.name
            manifest = read_document(files, path, Notation("toml"))
            if name in known and known[name].fallback and name not in self._manifests:
                self._replaced[name] = self._formats.pop(name)
            elif name in (*known, *self._manifests, BARE):
                help_text = f"rename its folder; to add rules to that format, write extends = {format_value(name)}"
                reject_if_invalid(manifest, [Diagnostic(f"there is already a format named {name}", help=help_text)])
            self._manifests[name] = manifest

    def load(self) -> list[Format]:
        for name in self._manifests:
            self._find(name)
        self._reject_ties()
        return list(self._formats.values())

    def _reject_ties(self) -> None:
        for earlier, later in combinations(self._manifests, 2):
            if _matching_criteria(self._formats[earlier]) == _matching_criteria(self._formats[later]):
                message = f"{earlier} matches the same files, and a file has only one format"
                help_text = (
                    f"write extends = {format_value(earlier)} to apply both, or give one of them a higher priority"
                )
                reject_if_invalid(self._manifests[later], [Diagnostic(message, help=help_text)])

    def _find(self, name: str) -> Format:
        if name not in self._formats:
            manifest = self._manifests[name]
            if name in self._replaced and self._in_progress[-1:] == [manifest]:  # It builds on the one it replaces.
                return self._replaced[name]
            if manifest in self._in_progress:
                self._reject_circle(name)
            self._in_progress.append(manifest)
            names = list({**self._formats, **self._manifests})
            validate_manifest(manifest, names, self._files, self._find, allow_private=self._allow_private)
            self._formats[name] = build_format(manifest.source.path.parent, manifest.data, self._files, self._find)
            self._in_progress.pop()
        return self._formats[name]

    def _reject_circle(self, name: str) -> None:
        manifest = self._in_progress[-1]
        key = "extends" if manifest.data.get("extends") == name else "uses"
        diagnostic = Diagnostic(
            f"{name} depends on this format, which is circular", DataLocation((key,)), "remove one of the two"
        )
        reject_if_invalid(manifest, [diagnostic])
