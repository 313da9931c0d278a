"""The formats that come with advisorlint.

Parsing and validating their manifests takes longer than a small run, so `make generate` keeps a copy of them in JSON.
"""

import json
from binascii import crc32

from advisorlint.base.paths import FilePath
from advisorlint.formats.format import Format
from advisorlint.formats.manifest import MANIFEST, build_format
from advisorlint.readers.document import Notation, read_document
from advisorlint.schema.loading.files import BUNDLED, BUNDLED_FILES

COPY_PATH = FilePath.absolute(__file__).parent.child("bundled_manifests.json")


def load_bundled_formats() -> list[Format]:
    """Raises `CheckError` if a manifest has been edited since the copy was made, and has a mistake."""
    copy = json.loads(BUNDLED_FILES.read_bytes(COPY_PATH))
    if copy["checksum"] != _checksum():
        from advisorlint.formats.manifest_loader import ManifestLoader

        return ManifestLoader({}, _manifest_paths(), BUNDLED_FILES, allow_private=True).load()
    manifests = copy["manifests"]
    formats: dict[str, Format] = {}

    def find(name: str) -> Format:
        if name not in formats:
            formats[name] = build_format(BUNDLED.child(name), manifests[name], BUNDLED_FILES, find)
        return formats[name]

    for name in manifests:
        find(name)
    return list(formats.values())


def make_copy() -> str:
    manifests = {
        path.parent.name: read_document(BUNDLED_FILES, path, Notation("toml")).data for path in _manifest_paths()
    }
    return json.dumps({"checksum": _checksum(), "manifests": manifests}, indent=1) + "\n"


def _manifest_paths() -> list[FilePath]:
    paths = (BUNDLED.child(name).child(MANIFEST) for name in BUNDLED_FILES.listing(BUNDLED))
    return list(filter(BUNDLED_FILES.is_file, paths))


def _checksum() -> int:
    contents = [path.parent.name.encode() + BUNDLED_FILES.read_bytes(path) for path in _manifest_paths()]
    return crc32(b"".join(contents).replace(b"\r\n", b"\n"))  # Git may change the line ends in a checkout.
