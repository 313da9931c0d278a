"""Gathers the extension's files other than its code: `stage.py FOLDER VERSION`.

With `--globs`, it prints the file patterns of the bundled formats instead.
"""

import json
import shutil
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent


def advisor_globs() -> list[str]:
    manifests = [tomllib.loads(path.read_text(encoding="utf-8")) for path in TOP.glob("schemas/*/format.toml")]
    # The globs of a format with detection conditions also match ordinary files.
    certain = [manifest for manifest in manifests if "detect" not in manifest]
    return sorted({"advisorlint.toml", *(glob for manifest in certain for glob in manifest.get("files", ()))})


def bundled_licences() -> str:
    """The licences of the packages that are compiled into the extension."""
    packages = json.loads((HERE / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    notices = []
    for folder, package in packages.items():
        if folder and not package.get("dev"):
            [licence] = [path for path in (HERE / folder).iterdir() if path.name.lower().startswith("licen")]
            notices.append(f"{folder.rpartition('node_modules/')[2]}\n\n{licence.read_text(encoding='utf-8')}")
    return "\n\n".join(notices)


def stage(folder: Path, version: str) -> None:
    manifest = json.loads((HERE / "package.json").read_text(encoding="utf-8"))
    (folder / "schemas").mkdir(parents=True)
    for association in manifest["contributes"]["tomlValidation"] + manifest["contributes"]["yamlValidation"]:
        shutil.copy(TOP / "schemas/editor" / Path(association["url"]).name, folder / association["url"])
    shutil.copy(HERE / "README.md", folder)
    shutil.copy(TOP / "LICENSE", folder)
    (folder / "THIRD-PARTY-NOTICES.txt").write_text(bundled_licences(), encoding="utf-8")
    (folder / ".vscodeignore").touch()  # vsce warns without one.
    (folder / "package.json").write_text(json.dumps(manifest | {"version": version}, indent=2), encoding="utf-8")


if __name__ == "__main__":
    if sys.argv[1] == "--globs":
        print(json.dumps(advisor_globs()))
    else:
        stage(Path(sys.argv[1]), sys.argv[2])
