"""Prints the tables of docs/performance.md. Arguments choose some of the benchmarks by name."""

import asyncio
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import projects
import real_files
import shapes
from corpora import Writer
from editing import edit_times, megabytes_after_edits, summary
from processes import Contender, Timing, advisorlint, advisorlint_on_real_files, hook, load_all, load_command, race

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "build/bench/peers/bin"
BASE = ROOT / "build/bench/base/bin/advisorlint"  # As the commit that `make bench` names in BASE has it.
_SKILL = "plugins/api-scaffolding/skills/fastapi-templates"
_IMPORTER = Contender([sys.executable, "-c", "import jsonschema"], lambda output: not output)
_AGNIX = Contender([PEERS / "agnix", "--max-files", "0", "."], lambda output: "Found " in output)
_SKILLSAW = [PEERS / "skillsaw", "lint", "--no-plugins", "--no-custom-rules"]
_IDENTITY_SCHEMA = ROOT / "schemas/editor/nexus-identity.schema.json"
_CHECK_JSONSCHEMA = [PEERS / "check-jsonschema", "--no-cache", "--schemafile", _IDENTITY_SCHEMA]
Row = tuple[str, ...]


def _corpus(folder: Path, kind: Callable[[Writer, Path, int], None], count: int) -> tuple[Path, Writer]:
    writer, root = Writer(), folder / f"{kind.__name__}-{count}"
    kind(writer, root, count)
    return root, writer


def _beside(work: str, ours: Timing, name: str, theirs: Timing) -> Row:
    return work, f"{ours.seconds:.2f} s", name, f"{theirs.seconds:.2f} s", f"{ours.ratio_to(theirs):.2f}"


def _skillsaw(*paths: str) -> Contender:
    return Contender([*_SKILLSAW, *paths], lambda output: "Summary" in output)


def real_seat(folder: Path) -> Iterator[Row]:
    root = real_files.copy_tree("chiron", folder)
    check = advisorlint_on_real_files(1, 0, "skills/munger")
    ours, base, importer, skillsaw = race(root, 31, check, check.run_by(BASE), _IMPORTER, _skillsaw("skills/munger"))
    yield _beside("One real seat", ours, "BASE", base)
    yield _beside("The same", ours, '`python -c "import jsonschema"`', importer)
    yield _beside("The same", ours, "skillsaw", skillsaw)


def real_identities(folder: Path) -> Iterator[Row]:
    root = real_files.copy_tree("nexus", folder)
    paths = list(root.rglob("*.identity.toml"))
    check = advisorlint_on_real_files(len(paths), 17)
    peer = Contender([*_CHECK_JSONSCHEMA, *paths], lambda output: output.count("::$") == 17)
    ours, base, theirs = race(root, 31, check, check.run_by(BASE), peer)
    yield _beside(f"The {len(paths)} real identities, with their errors", ours, "BASE", base)
    yield _beside("The same", ours, "check-jsonschema", theirs)


def real_seats(folder: Path) -> Iterator[Row]:
    root = real_files.copy_seats(folder, 1000)
    all_rules = advisorlint_on_real_files(1000, 0)
    only_schemas = advisorlint_on_real_files(1000, 0, "--schema-only")
    ours, base, lower_bound, theirs = race(root, 7, all_rules, all_rules.run_by(BASE), only_schemas, _AGNIX)
    yield _beside("1,000 real seats", ours, "BASE", base)
    yield _beside("The same", ours, "agnix", theirs)
    yield _beside("The same with `--schema-only`", lower_bound, "agnix", theirs)


def real_plugins(folder: Path) -> Iterator[Row]:
    root = real_files.copy_tree("plugins", folder)
    ours, agnix, skillsaw = race(root, 7, advisorlint_on_real_files(477, 2), _AGNIX, _skillsaw("."))
    yield _beside("A marketplace of 477 files", ours, "agnix", agnix)
    yield _beside("The same", ours, "skillsaw", skillsaw)


def real_changes(folder: Path) -> Iterator[Row]:
    """Ten marketplaces in one repository, in which one skill has been edited."""
    root = real_files.copy_marketplaces(folder, 10)
    skill = root / "0/plugins" / _SKILL / "SKILL.md"
    skill.write_text(skill.read_text(encoding="utf-8") + "\nOne more line.\n", encoding="utf-8")
    notes = root / "NOTES.md"
    notes.write_text("# Notes\n", encoding="utf-8")
    since = advisorlint(Writer(), "--since", "HEAD")._replace(did_the_work=lambda output: '"findings": []' in output)
    full, agnix, change = race(root, 7, advisorlint_on_real_files(4770, 20), _AGNIX, since)
    yield _beside("Ten marketplaces, with 4,770 files", full, "agnix", agnix)
    yield _beside("`--since`, with one of them changed", change, "`check`", full)
    one_skill = advisorlint_on_real_files(1, 0, str(skill))
    alone, after_edit, for_no_advisor = race(root, 31, one_skill, hook(skill), hook(notes))
    yield _beside("`hook` on one skill among them", after_edit, "`check` of that skill", alone)
    yield _beside("`hook` on a Markdown file that is no advisor", for_no_advisor, "`check` of that skill", alone)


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


def server_memory(folder: Path) -> Iterator[Row]:
    root, _ = _corpus(folder, Writer.identities, 20)
    sizes = asyncio.run(megabytes_after_edits(root, root / "executives/unit-0.identity.toml", 3, 5000))
    yield "The server after 5,000, 10,000 and 15,000 edits", *(f"{size:.1f} MB" for size in sizes)


def _one_file(folder: Path, subfolder: str, path: str, text: str, *, is_past_a_limit: bool = False) -> Contender:
    (folder / subfolder / path).parent.mkdir(parents=True, exist_ok=True)
    (folder / subfolder / path).write_text(text, encoding="utf-8")

    def is_right(output: str) -> bool:
        return '"errors"' in output and ('"limit"' in output) == is_past_a_limit

    return Contender(advisorlint(Writer(), path).command, is_right, subfolder=subfolder)


def _growth_row(name: str, small: Timing, large: Timing) -> Row:
    costs = (f"{timing.cpu_seconds:.2f} s, {timing.megabytes:.0f} MB" for timing in (small, large))
    return name, *costs, f"{large.ratio_to(small, of_cpu=True):.1f}"


def growth(folder: Path) -> Iterator[Row]:
    for name, make in shapes.GROWING.items():
        contenders = (_one_file(folder, str(size), *make(size)) for size in (150_000, 1_500_000))
        yield _growth_row(name, *race(folder, 3, *contenders))


def growing_projects(folder: Path) -> Iterator[Row]:
    for name, shape in projects.GROWING.items():
        contenders = []
        for count in (shape.count, 10 * shape.count):
            root = folder / f"{shape.write.__name__}-{count}"
            root.mkdir()
            contenders.append(shape.write(root, count)._replace(subfolder=root.name))
        yield _growth_row(f"{name}: {shape.count:,}", *race(folder, 5, *contenders))


def limits(folder: Path) -> Iterator[Row]:
    for name, (path, text) in shapes.PAST_A_LIMIT.items():
        (timing,) = race(folder, 3, _one_file(folder, "", path, text, is_past_a_limit=True))
        yield name, f"{timing.seconds:.2f} s, {timing.megabytes:.0f} MB"


if __name__ == "__main__":
    on_real_files = (real_seat, real_identities, real_seats, real_plugins, real_changes, loading)
    for benchmark in (
        *(on_real_files if real_files.CORPUS.is_dir() else ()),
        seats,
        identities,
        scale,
        editing,
        server_memory,
        growth,
        growing_projects,
        limits,
    ):
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                for row in benchmark(Path(scratch)):
                    print(f"| {' | '.join(row)} |", flush=True)
