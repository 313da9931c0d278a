"""The check that a file which is named by another names it in return."""

from collections.abc import Iterator

from advisorlint.base.diagnostics import Diagnostic
from advisorlint.base.paths import FilePath
from advisorlint.base.wording import format_count, format_value
from advisorlint.checks.cross_file.back_reference_fix import back_reference_fix, name_in_return
from advisorlint.checks.cross_file.collection import Collection, list_paths
from advisorlint.checks.cross_file.former_names import former_names
from advisorlint.checks.cross_file.link import Link, Reference
from advisorlint.checks.cross_file.resolving import at_reference, resolved_references
from advisorlint.checks.cross_file.summary import FileSummary
from advisorlint.checks.options import Entry, FieldLink, NonEmpty, Text
from advisorlint.checks.registry import check

ONE_WAY_KIND = "one-way"  # A graph stresses the references that have such a diagnostic.


@check("collection", public=True)
def reference_answered(
    summary: FileSummary,
    collection: Collection,
    *,
    link: FieldLink,
    answer: Entry | None = None,
    copy: NonEmpty[Text] = (),
) -> Iterator[Diagnostic]:
    """Each file that this one refers to must refer back to it.

    Options:
        link: The name of one of the format's `links`.
        answer: For TOML: the other keys, as written, of the entry that an unsafe fix adds.
        copy: With `answer`: the keys, as written, whose values that entry takes from this one if they are valid.
    """
    own_name = summary.name(link)
    for reference, targets, means_itself, repeats in resolved_references(summary, collection, link):
        candidates = collection.targets_of(link)
        if not own_name or means_itself or repeats or any(candidates.referring_back(link, summary, reference.text)):
            continue
        # With a name that is shared, there is no telling who is meant.
        if reference.text == own_name:
            continue
        others = [target for target in targets if target is not summary]
        if summary.lacks_a_name(link) and any(_has_dangling_reference(other, candidates, link) for other in others):
            continue
        if _refer_back_by_former_name(others, summary, candidates, link):
            continue  # Those references are reported, and fixing them fixes this.
        fix = None
        own = [other for other in others if other.path.is_within(candidates.root)]  # Not those of a `peers` folder.
        if answer is not None and own:
            fix = back_reference_fix(summary, reference, own, candidates, link, defaults=answer, copied_keys=copy)
        name_to_add = name_in_return(summary, reference, candidates, link)
        diagnostic = _one_way(reference, others, own_name, name_to_add)._replace(fix=fix)
        if reference.text != others[0].name(link):  # Not an identifier, so a broken file may have this name too.
            diagnostic = diagnostic._replace(held_back_by=_possible_referrer(reference, summary, candidates, link))
        yield at_reference(diagnostic, reference, summary, collection)


def _has_dangling_reference(summary: FileSummary, candidates: Collection, link: Link) -> bool:
    return not all(candidates.resolve(link, name).is_found for name in summary.referenced_names(link))


def _refer_back_by_former_name(
    targets: list[FileSummary], summary: FileSummary, candidates: Collection, link: Link
) -> bool:
    former = former_names(candidates, link)
    return any(summary in former.get(name, ()) for target in targets for name in target.referenced_names(link))


def _possible_referrer(
    reference: Reference, summary: FileSummary, candidates: Collection, link: Link
) -> FilePath | None:
    """A broken file that the reference may mean, and that may refer back."""
    for broken in candidates.broken:
        if broken.is_unreadable:
            may_refer_back = any(broken.may_mention(link, name) for name in summary.names(link))
            if may_refer_back and broken.may_mention(link, reference.text):
                return broken.path
        elif broken.lacks_a_name(link):
            refers_back = not set(summary.names(link)).isdisjoint(broken.referenced_names(link))
            if refers_back or broken.is_blank(link):
                return broken.path
    return None


def _one_way(reference: Reference, targets: list[FileSummary], own_name: str, name_to_add: str) -> Diagnostic:
    who, where = format_value(reference.text), list_paths(targets)
    if len(targets) > 1:
        who += f" ({format_count(len(targets), 'holder')})"
        where = f"one of {where}"
    message = f"{who} does not name {format_value(own_name)} in return"
    help_text = f"add an entry for {format_value(name_to_add)} to {where}, or remove this one"
    return Diagnostic(message, help=help_text, kind=ONE_WAY_KIND, named_files=tuple(target.path for target in targets))
