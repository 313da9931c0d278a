"""The index leaves out no glob that matches."""

from hypothesis import given, settings
from hypothesis import strategies as st

from advisorlint.disk.glob_index import GlobIndex
from advisorlint.disk.globs import Glob

NAMES = ["a", "A", "b.md", "B.MD", ".md", "md", "c.d.toml", "c.", ".a"]
WILDCARDS = ["*", "**", "*.md", "*.d.*", "b.m?", "*md", "c.*", "?", "*."]


def joined(names):
    return st.lists(st.sampled_from(names), min_size=1, max_size=3).map("/".join)


@given(st.lists(joined(NAMES + WILDCARDS), min_size=10, max_size=20), joined(NAMES))
@settings(max_examples=400)
def test_every_pattern_that_matches_is_a_candidate_in_its_own_order(patterns, relative_path):
    path = f"/top/{relative_path}"
    candidates = GlobIndex((pattern, [pattern]) for pattern in patterns).candidates(path)

    def matching(some_patterns):
        return [pattern for pattern in some_patterns if Glob(pattern, any_case=True).matches(path)]

    assert matching(candidates) == matching(patterns)


def test_another_extension_or_folder_rules_a_pattern_out():
    index = GlobIndex((pattern, [pattern]) for pattern in ["*.md", "*.toml", "agents/*.md", "SKILL.md"])
    assert index.candidates("/top/beds/skill.md") == ["*.md", "SKILL.md"]
