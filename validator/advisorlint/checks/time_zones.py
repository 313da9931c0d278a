"""Whether a local time and a UTC time are the same moment."""

from collections.abc import Iterator
from datetime import datetime, timedelta, tzinfo
from functools import cache

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.similarity import Names
from advisorlint.base.wording import did_you_mean, format_count, format_value, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.registry import check

_MINUTE = timedelta(minutes=1)


@cache
def _zone_names() -> frozenset[str]:
    from importlib.resources import files

    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())


@cache
def _suggestions() -> tuple[Names, Names]:
    """Every zone, and those named after places. EST is one letter from PST, and no help."""
    return Names(_zone_names()), Names(one for one in _zone_names() if "/" in one)


@cache
def _zone(name: str) -> tzinfo:
    """From the tzdata package and not from the system, so that every machine gives the same answer."""
    from importlib.resources import files
    from zoneinfo import ZoneInfo

    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file)


@check(public=False)
def same_moment(context: FileContext, date: str, time: str, zone: str, utc: str) -> Iterator[Diagnostic]:
    document, day, hour = context.document, context.text(date), context.text(time)
    for zone_path, name in context.texts(zone):
        if name not in _zone_names():
            zones, places = _suggestions()
            meant = zones.respelling(name) or places.nearest(name)
            help_text = did_you_mean(meant, "use an IANA name, such as Europe/Lisbon")
            yield Diagnostic(
                f"{document.name(zone_path)} cannot be {format_value(name)}", DataLocation(zone_path), help_text
            )
            continue
        for path, moment in context.texts(utc):
            if day and hour and (problem := _mismatch(f"{day}T{hour}", _zone(name), moment)):
                message = f"{document.name(path)} does not agree with the local time: {problem}"
                yield Diagnostic(
                    message, DataLocation(path), "correct whichever of the date, time, zone and UTC time is wrong"
                )


def _mismatch(local_text: str, zone: tzinfo, utc_text: str) -> str | None:
    """What is wrong, in offsets alone: the dates and times themselves may be personal."""
    try:
        local, utc = datetime.fromisoformat(local_text), datetime.fromisoformat(utc_text)
        error = utc.astimezone(zone).replace(tzinfo=None) - local
    except (ValueError, OverflowError):  # Outside the calendar, so there is nothing to compare.
        return None
    with_seconds = local_text.count(":") == utc_text.count(":") == 2
    if abs(error) < (timedelta(seconds=1) if with_seconds else _MINUTE):
        return None
    early, late = (local.replace(tzinfo=zone, fold=fold) for fold in (0, 1))
    if early.timestamp() > late.timestamp():
        return "the clocks skipped that local time"
    offset, error = early.strftime("%z"), utc - early
    minutes, seconds = divmod(round(abs(error.total_seconds())), 60)
    amounts = zip((*divmod(minutes, 60), seconds), ("hour", "minute", "second"), strict=True)
    gap = join_words(format_count(number, unit) for number, unit in amounts if number)
    direction = "late" if error > timedelta() else "early"
    return f"the zone was at UTC{offset[:3]}:{offset[3:5]}, so it is {gap} too {direction}"
