"""Real advisors from the corpus beside the checkout. They are copied to a scratch folder, never into the project."""

import re
import shutil
import subprocess
from pathlib import Path

CORPUS = Path(__file__).resolve().parents[3] / "shared/corpus"
_ROUTER = "chiron"


def copy_tree(name: str, folder: Path) -> Path:
    """The copy is writable, as a user's files are."""
    target = folder / name
    for path in (CORPUS / name).rglob("*"):
        if path.is_file():
            (target / path.relative_to(CORPUS / name)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target / path.relative_to(CORPUS / name))
    return target


def copy_marketplaces(folder: Path, count: int) -> Path:
    """A git repository, with each copy in a folder that is named by its number."""
    root = folder / "marketplaces"
    for number in range(count):
        copy_tree("plugins", root / str(number))
    git = ["git", "-C", root, "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0"]
    for arguments in (["init"], ["add", "--all"], ["commit", "--no-verify", "--no-gpg-sign", "--message", "Add"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    return root


def copy_seats(folder: Path, count: int) -> Path:
    """Copies of the real seats under new ids. In its disagreements, each names the copies of its own round."""
    seats = sorted(path for path in (CORPUS / "chiron/skills").iterdir() if path.name != _ROUTER)
    seat_ids = "|".join(seat.name for seat in seats)
    mention = re.compile(rf"(^name: |^counterpart: |Position \()({seat_ids})\b", re.MULTILINE)
    root = folder / f"real-seats-{count}"
    for number in range(count):
        round_number, index = divmod(number, len(seats))
        for path in seats[index].rglob("*.md"):
            target = root / "skills" / f"{seats[index].name}-{round_number}" / path.relative_to(seats[index])
            target.parent.mkdir(parents=True, exist_ok=True)
            text = mention.sub(rf"\1\2-{round_number}", path.read_text(encoding="utf-8"))
            target.write_text(text, encoding="utf-8")
    return root
