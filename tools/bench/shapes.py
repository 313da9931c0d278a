"""Single files of awkward shapes, at any size."""

from collections.abc import Callable

_SEAT = "---\nname: ada\ndescription: Advises.\nx-chiron: {mode: corpus}\n---\n"
_SKILL = "skills/ada/SKILL.md"
_IDENTITY = "ada.identity.toml"

# Each gives a path and a text of about `size` characters.
GROWING: dict[str, Callable[[int], tuple[str, str]]] = {
    "Ordinary prose": lambda size: (_SKILL, _SEAT + "## Priors\n\n- **Water** wins in the end.\n\n" * (size // 40)),
    "One long line": lambda size: (_SKILL, _SEAT + "water " * (size // 6) + "I know"),
    "Quote marks": lambda size: (_SKILL, _SEAT + '"a" “b ' * (size // 7) + "I know"),
    "Findings on one line": lambda size: (_SKILL, _SEAT + "I know the tides. " * (size // 18)),
    "Single quotes": lambda size: (_SKILL, _SEAT + "'a' ‘b crews' " * (size // 14) + "my rule"),
    "Emphasis marks": lambda size: (_SKILL, _SEAT + "*a b* **c _d " * (size // 13) + "my rule"),
    "Pronouns in one sentence": lambda size: (_SKILL, _SEAT + "Part I of a gold mine, " * (size // 23)),
    "Impersonation on one line": lambda size: (_SKILL, _SEAT + "My crew waits. Should I? " * (size // 25)),
    "Brackets": lambda size: (_SKILL, _SEAT + "[a]( [[b] ![ " * (size // 13)),
    "Backticks": lambda size: (_SKILL, _SEAT + "`a` ``b ```c " * (size // 13) + "my rule"),
    "Missing links": lambda size: (_SKILL, _SEAT + "".join(f"[é](notes/{n:08}.md) " for n in range(size // 23))),
    "Conflict markers": lambda size: (_SKILL, _SEAT + "<<<<<<< ours\na\n=======\nb\n" * (size // 25)),
    "Repeated entries": lambda size: (_SKILL, _SEAT + "## Priors\n\n" + "- Water wins.\n-\n" * (size // 16)),
    "Hidden text": lambda size: (_SKILL, _SEAT + "Water wins.\U000e0061 " * (size // 16)),
    "Findings in TOML": lambda size: (_IDENTITY, "".join(f"key_{n:08} = 'aaaaaaaaaaaa'\n" for n in range(size // 30))),
}

_BOMB = "".join(f"k{n}: &k{n} [{', '.join([f'*k{n - 1}' if n else 'x'] * 9)}]\n" for n in range(12))
PAST_A_LIMIT = {
    "Alias bomb": (_SKILL, f"---\n{_BOMB}---\n"),
    "Deep YAML": (_SKILL, f"---\nk: {'[' * 100_000}\n---\n"),
    "Deep TOML": (_IDENTITY, f"k = {'[' * 1_000_000}"),
    "Deep Markdown": (_SKILL, _SEAT + "> " * 1_000_000),
    "Huge file": (_SKILL, _SEAT + "water " * 5_000_000),
}
