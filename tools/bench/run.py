"""Prints the tables of docs/performance.md. Arguments choose some of the benchmarks by name."""

import asyncio
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import real_files
import shapes
from corpora import Writer
from editing import edit_times, summary
from processes import Contender, Timing, advisorlint, advisorlint_on_real_files, load_all, load_command, race

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "build/bench/peers/bin"
_IMPORTER = Contender([sys.executable, "-c", "import jsonschema"], lambda output: not output)
_AGNIX = Contender([PEERS / "agnix", "--max-files", "0", "."], lambda output: "Found " in output)
_IDENTITY_SCHEMA = ROOT / "schemas/editor/nexus-identity.schema.json"
_CHECK_JSONSCHEMA = [PEERS / "check-jsonschema", "--no-cache", "--schemafile", _IDENTITY_SCHEMA]
Row = tuple[str, ...]


def _corpus(folder: Path, kind: Callable[[Writer, Path, int], None], count: int) -> tuple[Path, Writer]:
    writer, root = Writer(), folder / f"{kind.__name__}-{count}"
    kind(writer, root, count)
    return root, writer


def _beside(work: str, ours: Timing, name: str, theirs: Timing) -> Row:
    return work, f"{ours.seconds:.2f} s", name, f"{theirs.seconds:.2f} s", f"{ours.seconds / theirs.seconds:.2f}"


def real_seat(folder: Path) -> Iterator[Row]:
    root = real_files.copy_tree("chiron", folder)
    ours, theirs = race(root, 31, advisorlint_on_real_files(1, 0, "skills/munger"), _IMPORTER)
    yield _beside("One real seat", ours, '`python -c "import jsonschema"`', theirs)


def real_identities(folder: Path) -> Iterator[Row]:
    root = real_files.copy_tree("nexus", folder)
    paths = list(root.rglob("*.identity.toml"))
    peer = Contender([*_CHECK_JSONSCHEMA, *paths], lambda output: output.count("::$") == 17)
    ours, theirs = race(root, 15, advisorlint_on_real_files(len(paths), 17), peer)
    yield _beside(f"The {len(paths)} real identities, with their errors", ours, "check-jsonschema", theirs)


def real_seats(folder: Path) -> Iterator[Row]:
    root = real_files.copy_seats(folder, 1000)
    all_rules = advisorlint_on_real_files(1000, 0)
    only_schemas = advisorlint_on_real_files(1000, 0, "--schema-only")
    ours, lower_bound, theirs = race(root, 9, all_rules, only_schemas, _AGNIX)
    yield _beside("1,000 real seats", ours, "agnix", theirs)
    yield _beside("The same with `--schema-only`", lower_bound, "agnix", theirs)


def real_plugins(folder: Path) -> Iterator[Row]:
    root = real_files.copy_tree("plugins", folder)
    one_skill = advisorlint_on_real_files(1, 0, "plugins/api-scaffolding/skills/fastapi-templates")
    ours, lower_bound, theirs = race(root, 15, advisorlint_on_real_files(477, 2), one_skill, _AGNIX)
    yield _beside("A marketplace of 477 files", ours, "agnix", theirs)
    yield _beside("One of its skills", lower_bound, "agnix, on all 477", theirs)


def loading(folder: Path) -> Iterator[Row]:
    """`load_all` uses one process, as `check` does for fewer than 200 files."""
    identities = real_files.copy_tree("nexus", folder)
    ours, theirs = race(identities, 15, load_all(28), advisorlint_on_real_files(36, 17))
    yield _beside("`load_all` on the 36 real identities", ours, "`check`", theirs)
    seats = real_files.copy_seats(folder, 1000)
    checks = (advisorlint_on_real_files(1000, 0, "--jobs", "1"), advisorlint_on_real_files(1000, 0))
    in_python, command, check_alone, check = race(seats, 5, load_all(1000), load_command(1000), *checks)
    yield _beside("`load_all` on 1,000 real seats", in_python, "`check --jobs 1`", check_alone)
    yield _beside("The same", in_python, "`check`", check)
    yield _beside("`advisorlint load` on them", command, "`check`", check)


def seats(folder: Path) -> Iterator[Row]:
    root, writer = _corpus(folder, Writer.seats, 2000)
    ours, alone = race(root, 5, advisorlint(writer), advisorlint(writer, "--jobs", "1"))
    yield _beside("2,000 generated seats", ours, "`--jobs 1`", alone)


def identities(folder: Path) -> Iterator[Row]:
    root, writer = _corpus(folder, Writer.identities, 2000)
    command = [*_CHECK_JSONSCHEMA, *root.glob("executives/*")]
    peer = Contender(command, lambda output: output.count("DIRECTVE") == writer.expected.total())
    ours, theirs = race(root, 5, advisorlint(writer), peer)
    yield _beside("2,000 generated identities", ours, "check-jsonschema", theirs)


def scale(folder: Path) -> Iterator[Row]:
    corpora = (_corpus(folder, Writer.mixed, count) for count in (2000, 20000))
    small, large = race(folder, 5, *(advisorlint(writer, root.name) for root, writer in corpora))
    yield _beside(f"20,000 mixed files, in {large.megabytes:.0f} MB", large, "2,000 mixed files", small)


def editing(folder: Path) -> Iterator[Row]:
    root, _ = _corpus(folder, Writer.identities, 1000)
    times = asyncio.run(edit_times(root, root / "executives/unit-0.identity.toml"))
    yield "One edit, in a roster of 1,000", *summary(times.afterwards)
    yield "The same, while the workspace is first checked", *summary(times.during_first_check)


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
    on_real_files = (real_seat, real_identities, real_seats, real_plugins, loading)
    for benchmark in (
        *(on_real_files if real_files.CORPUS.is_dir() else ()),
        seats,
        identities,
        scale,
        editing,
        growth,
        limits,
    ):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                for row in benchmark(Path(scratch)):
                    print(f"| {' | '.join(row)} |", flush=True)
