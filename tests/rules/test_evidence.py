"""A seat must show where its claims and quotations come from."""

import pytest
from workbench import DEBATES, SEAT

REFERENCES = "skills/ingrid-solvang/references"
QUOTES = f"{REFERENCES}/quotes.md"
SOURCES = f"{REFERENCES}/sources.md"
FRAMEWORKS = f"{REFERENCES}/frameworks.md"
FIFTH_CITATION = " (The Spare Ferry, ch. 7)"


@pytest.fixture
def council(project):
    return project.copy("council")


def strict_marks(project):
    return project.marks(level="strict", ignore="chiron/reference-length")


def words(count):
    return " ".join(["tide"] * count)


def without_citations_in_priors(project):
    text = project.read(SEAT)
    priors = text[text.index("## Priors") : text.index("## Heuristics")]
    return project.edit(SEAT, priors, "## Priors\n\n" + "".join(f"- Rust never {verb}.\n" for verb in "abcde") + "\n")


@pytest.mark.parametrize(
    ("ending", "is_cited"),
    [
        (" (Tides)", True),
        (" (p. 4)", True),
        (", as she wrote in 2009", True),
        (", ch. 7", True),
        (". Source: the lectures", True),
        (" [there](https://example.org)", True),
        ("[^1]", True),
        ("\n  (The Spare\n  Ferry)", True),
        ("", False),
        (" (or sooner)", False),
        (", at $2000 a day", False),
        (" <!-- (Tides) -->", False),
    ],
)
def test_what_counts_as_a_citation(council, ending, is_cited):
    council.edit(SEAT, FIFTH_CITATION, ending)
    assert council.rules() == []
    assert [rule for rule, _ in strict_marks(council)] == ([] if is_cited else ["chiron/uncited-entry"])


def test_a_section_with_no_citation_is_one_finding(council):
    assert strict_marks(without_citations_in_priors(council)) == [("chiron/uncited", "## Priors")]


def test_an_original_seat_needs_no_evidence(council):
    without_citations_in_priors(council).write(QUOTES, f'"{words(200)}"').write(SOURCES, "None.")
    council.edit(SEAT, "mode: corpus", "mode: original").edit(SEAT, "living: true", "living: false")
    assert strict_marks(council) == []


def test_a_prose_reference_with_no_citation(council):
    [finding] = council.write(FRAMEWORKS, "# Frameworks\n\nPlan for the worst month.\n").findings()
    assert (finding.rule, finding.path) == ("chiron/uncited", FRAMEWORKS)


@pytest.mark.parametrize("path", [FRAMEWORKS, QUOTES, SOURCES, "skills/ingrid-solvang/evals.md"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n\n",
        "# Title\n\n## Part\n",
        "Title\n=====\n",
        "# Title\n<!--\nLater.\n-->\n",
        "---\ntitle: Notes\nstatus: draft\n---\n\n# Title\n",
    ],
)
def test_an_empty_reference_is_the_only_finding_about_it(council, path, text):
    findings = council.write(path, text).findings(level="strict")
    about_it = [finding for finding in findings if finding.path == path or finding.severity != "info"]
    assert [(finding.rule, finding.severity, finding.path) for finding in about_it] == [
        ("chiron/empty-reference", "error", path)
    ]


@pytest.mark.parametrize(
    "text", ["---\ntitle: Notes\n---\nPlan for winter (1999).\n", "---\n\nPlan for winter (1999).\n\n---\n"]
)
def test_text_under_frontmatter_or_between_rules_is_not_empty(council, text):
    assert council.write(FRAMEWORKS, text).marks() == []


def test_an_empty_voice(council):
    text = council.read(SEAT)
    council.edit(SEAT, text[text.index("Dry, patient") : text.index("## Further")], "<!-- later -->\n\n")
    assert council.marks() == [("empty-section", "## Voice")]


@pytest.mark.parametrize(
    ("source", "is_listed"),
    [
        ("THE SPARE FERRY, 2nd edition (1999)", True),
        ("Rust and Tar", True),
        ("Rust, Tar and Rope", False),
        ("The Fer of the Pare (2009)", False),
        ("The Spare Ferry (Northern Lantern University Press, Bergen)", True),
        ("The Lost Ferry (Northern Lantern University Press, Bergen)", False),
        ("Ferry (Northern Lantern University Press, Bergen)", False),
    ],
)
def test_half_the_words_of_a_source_must_be_in_the_bibliography(council, source, is_listed):
    council.edit(SEAT, "    sources:\n", f"    sources:\n      - {source}\n")
    assert council.marks() == ([] if is_listed else [("chiron/unlisted-source", source)])


def test_a_bibliography_with_no_year(council):
    council.write(SOURCES, council.read(SOURCES).replace(", 20", ", no. "))
    assert council.rules() == []
    assert [rule for rule, _ in strict_marks(council)] == ["chiron/undated-sources"]


@pytest.mark.parametrize(
    "layout",
    [
        '- "{}" (Tides, ch. 1)',
        "“{}” (Tides, ch. 1)",
        "> {}\n> — Solvang, Tides",
        '> "{}" (Tides, ch. 1)',
        "«{}» (Tides, ch. 1)",
        '| Quote | Source |\n|---|---|\n| "{}" | Tides |\n| "Wait." | Locks |',
        '<p>"{}" (Tides)</p>',
    ],
)
def test_a_quotation_may_have_100_words(council, layout):
    assert council.write(QUOTES, layout.format(words(100))).rules() == []
    [finding] = council.write(QUOTES, layout.format(words(101))).findings()
    assert (finding.rule, finding.message) == ("chiron/long-quote", "this quotation has 101 words; the most is 100")


@pytest.mark.parametrize("between", ["\n\n", '\n\n"'])
def test_a_quotation_of_several_paragraphs_is_one(council, between):
    assert council.write(QUOTES, f'"{words(60)}{between}{words(60)}" (Tides)').rules() == ["chiron/long-quote"]


@pytest.mark.parametrize(
    ("text", "is_attributed"),
    [
        ('- "Mind the sill."', False),
        ("“Mind the sill.”", False),
        ("> Mind the sill.", False),
        ('1. *"Mind the sill."*', False),
        ('## Locks\n\n- "Mind the sill."\n- "Wait." (Tides)', False),
        ('## From Tides\n\n- "Wait."\n\n## Others\n\n- "Mind the sill."', False),
        ('- "Mind the sill." (Locks)', True),
        ('- "Mind the sill." — Locks', True),
        ('> "Mind the sill."\n\n— Locks', True),
        ('## From Locks\n\n### Sills\n\n- "Mind the sill."', True),
        ('## Locks, 1998\n\n- "Mind the sill."', True),
        ('## *Locks*\n\n- "Mind the sill."', True),
        ("> All quotations are verbatim.", True),
    ],
)
def test_a_quotation_needs_a_source(council, text, is_attributed):
    council.write(QUOTES, f"# Quotes from her books (1998)\n\n{text}\n")
    assert council.rules() == ([] if is_attributed else ["chiron/unattributed-quote"])


@pytest.mark.parametrize(
    ("old", "new", "mark", "says"),
    [
        ("Position (tobias-okonkwo)", "Position (ingrid-solvang)", "Position (ingrid-solvang)", 'none to "tobias'),
        ("## vs tobias-okonkwo", "## vs night-porter", "night-porter", "the heading names"),
        ("## vs Marit Quenneville: who should do the repairs\n", "", "external: Marit Quenneville", "already has"),
        ("(The Empty Shelf, ch. 2)", "(as he often says)", "Position (tobias-okonkwo)", "cites nothing"),
    ],
)
def test_one_finding_for_each_mistake_in_a_disagreement(council, old, new, mark, says):
    assert council.edit(DEBATES, old, new).marks() == [("chiron/disagreement", mark)]
    assert says in council.findings()[0].message


def test_a_position_may_cite_without_a_parenthesis(council):
    assert council.edit(DEBATES, " (The Empty Shelf, ch. 2)", ", he wrote in 1968").rules() == []


def test_a_placeholder_needs_no_evidence(council):
    council.edit(SEAT, "## Priors\n\n", "## Priors\n\n- TODO: one on fog\n")
    council.edit(SEAT, "    sources:\n", "    sources:\n      - TODO(advisorlint) her latest\n")
    assert [rule for rule, _ in strict_marks(council)] == ["placeholder"]
