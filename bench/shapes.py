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
