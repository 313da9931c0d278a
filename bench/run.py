"""Prints the tables of docs/performance.md. Arguments choose some of the benchmarks by name."""

import asyncio
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import shapes
from corpora import Writer
from editing import edit_times
from processes import Contender, Timing, advisorlint, race

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "build/bench/peers/bin"
_READER = "import glob\nprint(sum(bool(open(p, encoding='utf-8').read()) for p in glob.glob('skills/*/SKILL.md')))"
Row = tuple[str, ...]


def _corpus(folder: Path, kind: Callable[[Writer, Path, int], None], count: int) -> tuple[Path, Writer]:
    writer, root = Writer(), folder / f"{kind.__name__}-{count}"
    kind(writer, root, count)
    return root, writer


def _beside(work: str, ours: Timing, name: str, theirs: Timing) -> Row:
    return work, f"{ours.seconds:.2f} s", name, f"{theirs.seconds:.2f} s", f"{ours.seconds / theirs.seconds:.2f}"


def seats(folder: Path) -> Iterator[Row]:
    root, writer = _corpus(folder, Writer.seats, 2000)
    reader = Contender([sys.executable, "-c", _READER], lambda output: output == "2000\n")
    ours, alone, theirs = race(root, 5, advisorlint(writer), advisorlint(writer, "--jobs", "1"), reader)
    yield _beside("2,000 seats", ours, "Python reading each `SKILL.md`", theirs)
    yield _beside("2,000 seats", ours, "`--jobs 1`", alone)


def linters(folder: Path) -> Iterator[Row]:
    root, writer = _corpus(folder, Writer.seats, 1000)
    agnix = Contender([PEERS / "agnix", "--max-files", "0", "."], lambda output: "Found " in output)
    ours, theirs = race(root, 5, advisorlint(writer), agnix)
    yield _beside("1,000 seats", ours, "agnix", theirs)
    skillsaw = [PEERS / "skillsaw", "lint", "--no-plugins", "--no-custom-rules", "."]
    (theirs,) = race(root, 1, Contender(skillsaw, lambda output: "Skills:" in output and "1000" in output))
    yield _beside("1,000 seats", ours, "skillsaw (one run)", theirs)


def identities(folder: Path) -> Iterator[Row]:
    schema = ROOT / "schemas/editor/nexus-identity.schema.json"
    for count in (54, 2000):
        root, writer = _corpus(folder, Writer.identities, count)
        command = [PEERS / "check-jsonschema", "--no-cache", "--schemafile", schema, *root.glob("executives/*")]
        faults = writer.expected.total()
        peer = Contender(command, lambda output: output.count("DIRECTVE") == faults)  # noqa: B023  Used at once.
        ours, theirs = race(root, 5, advisorlint(writer), peer)
        yield _beside(f"{count:,} identities", ours, "check-jsonschema", theirs)


def start(folder: Path) -> Iterator[Row]:
    root, writer = _corpus(folder, Writer.seats, 1)
    importer = Contender([sys.executable, "-c", "import jsonschema"], lambda output: not output)
    ours, theirs = race(root, 21, advisorlint(writer), importer)
    yield _beside("One seat", ours, '`python -c "import jsonschema"`', theirs)


def scale(folder: Path) -> Iterator[Row]:
    corpora = (_corpus(folder, Writer.mixed, count) for count in (2000, 20000))
    small, large = race(folder, 5, *(advisorlint(writer, root.name) for root, writer in corpora))
    yield _beside(f"20,000 mixed files, in {large.megabytes:.0f} MB", large, "2,000 mixed files", small)


def editing(folder: Path) -> Iterator[Row]:
    root, _ = _corpus(folder, Writer.identities, 1000)
    median, slow = asyncio.run(edit_times(root / "executives/unit-0.identity.toml"))
    yield "One edit, in a roster of 1,000", f"median {median * 1000:.0f} ms", f"95th percentile {slow * 1000:.0f} ms"


def _one_file(folder: Path, path: str, text: str, is_past_a_limit: bool) -> Timing:
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / path).write_text(text, encoding="utf-8")
    command = advisorlint(Writer(), path).command
    contender = Contender(command, lambda output: '"errors"' in output and ('"limit"' in output) == is_past_a_limit)
    return race(folder, 3, contender)[0]


def growth(folder: Path) -> Iterator[Row]:
    for name, make in shapes.GROWING.items():
        timings = (_one_file(folder, *make(size), False) for size in (15_000, 150_000, 1_500_000))
        yield name, *(f"{one.seconds:.2f} s, {one.megabytes:.0f} MB" for one in timings)


def limits(folder: Path) -> Iterator[Row]:
    for name, (path, text) in shapes.PAST_A_LIMIT.items():
        timing = _one_file(folder, path, text, True)
        yield name, f"{timing.seconds:.2f} s, {timing.megabytes:.0f} MB"


if __name__ == "__main__":
    for benchmark in (start, seats, linters, identities, scale, editing, growth, limits):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                for row in benchmark(Path(scratch)):
                    print(f"| {' | '.join(row)} |", flush=True)
