"""Telling which files a dangling reference used to mean, before they were renamed or the reference mistyped."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from advisorlint.base.similarity import Names
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded

Holders = tuple[FileSummary, ...]  # One file, or all that have one shared name.

_STEM_LENGTH = 5
_NAMES_FOR_A_HABIT = 5  # With fewer in use, it may be chance that they are all of one kind.


def former_names(collection: Collection, link: Link) -> dict[str, Holders]:
    """Names that mean no file, each with the files that it most likely meant.

    The evidence is that these files refer to those who use the name, and they do not refer back.
    """
    if link not in collection.former_names:
        can_refer_back = link.field is not None and link.format is None
        collection.former_names[link] = _Evidence(collection, link).former_names() if can_refer_back else {}
    return collection.former_names[link]


def current_name(former_name: str, holders: Holders, collection: Collection, link: Link) -> str | None:
    """Which of their names has replaced the former one: one that all have, that nobody uses yet, of the same kind."""
    in_use = {name for other in collection.summaries for name in other.referenced_names(link)}
    former_words = set(former_name.casefold().split())
    ranked = []
    must_be_shared = _only_shared_names_are_used(in_use, collection, link)
    for order, lookup in enumerate(link.to):
        if must_be_shared and not lookup.shared:
            continue
        words_of_this_kind = {word for name in collection.index(lookup) for word in name.casefold().split()}
        shared_words = len(former_words & words_of_this_kind)
        names = set.intersection(*(set(holder.texts(lookup.field)) for holder in holders))
        ranked += [(name in in_use, -shared_words, order, name) for name in names]
    return min(ranked)[-1] if ranked else None


def _stems(text: str) -> set[str]:
    """The start of each word, so that "finance" meets "financial"."""
    return {word[:_STEM_LENGTH] for word in re.findall(r"[^\W_]+", text.casefold())}


def _file_name_stems(holders: Holders) -> set[str]:
    return _stems(" ".join(holder.path.name.partition(".")[0] for holder in holders))


def _only_shared_names_are_used(names_in_use: Iterable[str], collection: Collection, link: Link) -> bool:
    resolutions = [collection.resolve(link, name) for name in names_in_use]
    are_shared = [resolution.lookup.shared for resolution in resolutions if resolution.is_found]
    return len(are_shared) >= _NAMES_FOR_A_HABIT and all(are_shared)


def _winner(candidates: list[Holders], votes: Counter[Holders]) -> Holders | None:
    ranked = sorted(candidates, key=votes.__getitem__, reverse=True)
    is_tie = len(ranked) > 1 and votes[ranked[0]] == votes[ranked[1]]
    return ranked[0] if ranked and not is_tie else None


class _Evidence:
    """Who uses which name."""

    def __init__(self, collection: Collection, link: Link) -> None:
        self._collection = collection
        self._link = link
        included = without_excluded(collection.summaries)
        self._references = {summary: set(summary.referenced_names(link)) for summary in included}
        self._users: dict[str, list[FileSummary]] = {}
        for summary, names in self._references.items():
            for name in names:
                self._users.setdefault(name, []).append(summary)

    def former_names(self) -> dict[str, Holders]:
        votes = {name: self._votes(name) for name in self._dangling_names()}
        roles = {name: [role for role in votes[name] if self._is_unused_role_like(name, role)] for name in votes}
        taken = {role for candidates in roles.values() for role in candidates}
        likeliest = {}
        for name in votes:
            plausible = (holders for holders in votes[name] if self._is_plausible(name, holders, votes[name], taken))
            likeliest[name] = _winner(roles[name] or list(plausible), votes[name])
        return {name: holders for name, holders in likeliest.items() if holders}

    def _dangling_names(self) -> list[str]:
        collection, link = self._collection, self._link
        names = sorted(self._users.keys() - collection.names(link))
        return [name for name in names if not link.is_external(name) and not collection.resolve(link, name).is_found]

    def _votes(self, name: str) -> Counter[Holders]:
        """For each candidate, how many users of the name it refers to without a reference in return."""
        votes: Counter[Holders] = Counter()
        for user in self._users[name]:
            votes.update(dict.fromkeys(map(self._with_fellow_holders, self._unanswered_referrers(user)), 1))
        return votes

    def _unanswered_referrers(self, summary: FileSummary) -> set[FileSummary]:
        """The files that refer to this one, and that it does not refer to."""
        link = self._link
        referrers = {referrer for name in summary.names(link) for referrer in self._users.get(name, ())} - {summary}
        return {referrer for referrer in referrers if self._references[summary].isdisjoint(referrer.names(link))}

    def _with_fellow_holders(self, summary: FileSummary) -> Holders:
        """If nobody uses a name that several files share, it may be new, and they are one candidate."""
        for name in self._unused_shared_names(summary):
            return tuple(self._collection.resolve(self._link, name).targets)
        return (summary,)

    def _unused_shared_names(self, summary: FileSummary) -> list[str]:
        names = (name for lookup in self._link.to if lookup.shared for name in summary.texts(lookup.field))
        return [name for name in names if name not in self._users]

    def _is_plausible(self, name: str, holders: Holders, votes: Counter[Holders], taken: set[Holders]) -> bool:
        """`taken` are the candidates whose former name is known."""
        own_names = [own_name for holder in holders for own_name in holder.names(self._link)]
        if Names(own_names).correct_typo(name):
            return True
        if holders in taken or any(name in self._references[holder] for holder in holders):
            return False
        if self._looks_like_a_role(name) and not self._unused_shared_names(holders[0]):
            return False
        if self._only_roles_are_used and not self._stems_of_roles.isdisjoint(_file_name_stems(holders)):
            return False  # Their files are named after another role than this one.
        is_unreferenced = not any(own_name in self._users for own_name in own_names)
        return (is_unreferenced or votes[holders] > 1) and 2 * votes[holders] >= len(self._users[name])

    def _looks_like_a_role(self, name: str) -> bool:
        return self._only_roles_are_used or not self._stems_of_roles.isdisjoint(_stems(name))

    @cached_property
    def _only_roles_are_used(self) -> bool:
        return _only_shared_names_are_used(self._users, self._collection, self._link)

    @cached_property
    def _stems_of_roles(self) -> set[str]:
        roles = (role for lookup in self._link.to if lookup.shared for role in self._collection.index(lookup))
        return _stems(" ".join(roles))

    def _is_unused_role_like(self, name: str, holders: Holders) -> bool:
        """Many name a role whose holders do not name them, so votes cannot tell a renamed role from one that is gone.

        What tells is a word of the name that is left in the new one or in the file names, and in no other name.
        """
        new_names = self._unused_shared_names(holders[0])
        if not new_names:
            return False
        clues = _stems(" ".join(new_names)) | _file_name_stems(holders)
        initials = "".join(word[0] for word in name.split())
        shared = clues & (_stems(name) | _stems(initials))
        return any(self._files_by_stem.get(stem, set()).issubset(holders) for stem in shared)

    @cached_property
    def _files_by_stem(self) -> dict[str, set[FileSummary]]:
        files: dict[str, set[FileSummary]] = {}
        for summary in self._references:
            for stem in _stems(" ".join(summary.names(self._link))):
                files.setdefault(stem, set()).add(summary)
        return files
