"""Telling which file a dangling reference used to mean, before that file was renamed or the reference mistyped."""

from collections import Counter

from advisorlint.base.similarity import Names
from advisorlint.checks.cross_file.collection import Collection
from advisorlint.checks.cross_file.link import Link
from advisorlint.checks.cross_file.summary import FileSummary, without_excluded


def former_names(collection: Collection, link: Link) -> dict[str, FileSummary]:
    """Names that mean no file, each with the file that it most likely meant.

    The evidence is that this file refers to those who use the name, and they do not refer back to it.
    """
    if link not in collection.former_names:
        can_refer_back = link.field is not None and link.format is None
        collection.former_names[link] = _find_former_names(collection, link) if can_refer_back else {}
    return collection.former_names[link]


def current_name(former_name: str, summary: FileSummary, collection: Collection, link: Link) -> str | None:
    """Which of a file's names has replaced the former one: a name that nobody uses yet, and of the same kind."""
    in_use = {name for other in collection.summaries for name in other.referenced_names(link)}
    former_words = set(former_name.casefold().split())
    ranked = []
    for order, lookup in enumerate(link.to):
        words_of_this_kind = {word for name in collection.index(lookup) for word in name.casefold().split()}
        shared_words = len(former_words & words_of_this_kind)
        ranked += [(name in in_use, -shared_words, order, name) for name in summary.texts(lookup.field)]
    return min(ranked)[-1] if ranked else None


def _find_former_names(collection: Collection, link: Link) -> dict[str, FileSummary]:
    included = without_excluded(collection.summaries)
    references = {summary: set(summary.referenced_names(link)) for summary in included}
    users: dict[str, list[FileSummary]] = {}
    for summary, names in references.items():
        for name in names:
            users.setdefault(name, []).append(summary)
    former = {}
    for name in sorted(users.keys() - collection.names(link)):
        if link.is_external(name) or collection.resolve(link, name).is_found:
            continue
        votes = Counter(
            referrer for user in users[name] for referrer in _unanswered_referrers(user, link, references, users)
        )
        if meant := _likeliest_file(name, votes, users, link):
            former[name] = meant
    return former


def _unanswered_referrers(
    summary: FileSummary, link: Link, references: dict[FileSummary, set[str]], users: dict[str, list[FileSummary]]
) -> set[FileSummary]:
    """The files that refer to this one, and that it does not refer to."""
    referrers = {referrer for name in summary.names(link) for referrer in users.get(name, ())} - {summary}
    return {referrer for referrer in referrers if references[summary].isdisjoint(referrer.names(link))}


def _likeliest_file(
    name: str, votes: Counter[FileSummary], users: dict[str, list[FileSummary]], link: Link
) -> FileSummary | None:
    """`votes` counts, for each file, the users of the name that it refers to without a reference in return."""

    def is_plausible(candidate: FileSummary) -> bool:
        if Names(candidate.names(link)).correct_typo(name):
            return True
        is_unreferenced = not any(own_name in users for own_name in candidate.names(link))
        return (is_unreferenced or votes[candidate] > 1) and 2 * votes[candidate] >= len(users[name])

    plausible = [candidate for candidate, _ in votes.most_common() if is_plausible(candidate)]
    is_tie = len(plausible) > 1 and votes[plausible[0]] == votes[plausible[1]]
    return plausible[0] if plausible and not is_tie else None
