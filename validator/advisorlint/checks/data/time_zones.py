"""Checks that a local time and a UTC time are the same moment."""

from collections.abc import Iterator
from datetime import datetime, timedelta, tzinfo
from functools import cache

from advisorlint.base.diagnostics import DataLocation, Diagnostic
from advisorlint.base.wording import format_count, join_words
from advisorlint.checks.context import FileContext
from advisorlint.checks.options import Field
from advisorlint.checks.registry import check


@cache
def _zone_names() -> frozenset[str]:
    from importlib.resources import files

    return frozenset(files("tzdata").joinpath("zones").read_text("utf-8").split())


@cache
def _load_zone(name: str) -> tzinfo:
    """Load a zone from the tzdata package and not from the system, so that every machine gives the same answer."""
    from importlib.resources import files
    from zoneinfo import ZoneInfo

    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as file:
        return ZoneInfo.from_file(file)


@check()
def same_moment(context: FileContext, *, date: Field, time: Field, zone: Field, utc: Field) -> Iterator[Diagnostic]:
    """A local date and time in a zone must be the same moment as a UTC time. With no zone or no time, the two dates
    must be at most a day apart.

    Options:
        date: The local date.
        time: The local time.
        zone: The IANA zone.
        utc: The UTC date and time.
    """
    document = context.document
    local_date = context.text(date)
    local_time = context.text(time)
    if local_date and not (local_time and context.text(zone)):
        for utc_path, utc_text in context.texts(utc):
            if _days_apart(local_date, utc_text) > 1:
                message = f"{document.name(utc_path)} is more than a day from the local date"
                yield Diagnostic(message, DataLocation(utc_path), "correct whichever of the two is wrong")
    for zone_path, zone_name in context.texts(zone):
        if zone_name not in _zone_names():
            message = f"{document.name(zone_path)} is not a known time zone"
            help_text = "use an IANA name in its exact spelling, such as Europe/Lisbon or America/New_York"
            yield Diagnostic(message, DataLocation(zone_path), help_text)
            continue
        if not local_date or not local_time:
            continue
        for utc_path, utc_text in context.texts(utc):
            if mismatch := _describe_mismatch(f"{local_date}T{local_time}", _load_zone(zone_name), utc_text):
                message = f"{document.name(utc_path)} does not agree with the local time: {mismatch}"
                help_text = "correct whichever of the date, time, zone and UTC time is wrong"
                yield Diagnostic(message, DataLocation(utc_path), help_text)


def _days_apart(first: str, second: str) -> int:
    try:
        return abs((datetime.fromisoformat(first).date() - datetime.fromisoformat(second).date()).days)
    except ValueError:  # Outside the calendar, so there is nothing to compare.
        return 0


def _describe_mismatch(local_text: str, zone: tzinfo, utc_text: str) -> str | None:
    """Say how the two times differ, in offsets alone: the dates and times themselves may be personal."""
    try:
        local = datetime.fromisoformat(local_text)
        utc = datetime.fromisoformat(utc_text)
        clock_difference = utc.astimezone(zone).replace(tzinfo=None) - local
    except (ValueError, OverflowError):  # Outside the calendar, so there is nothing to compare.
        return None
    both_have_seconds = local_text.count(":") == utc_text.count(":") == 2
    tolerance = timedelta(seconds=1) if both_have_seconds else timedelta(minutes=1)
    if abs(clock_difference) < tolerance:
        return None
    first_reading = local.replace(tzinfo=zone, fold=0)
    second_reading = local.replace(tzinfo=zone, fold=1)
    if first_reading.timestamp() > second_reading.timestamp():
        return "the clocks skipped that local time"
    offset = first_reading.strftime("%z")
    difference = utc - first_reading
    direction = "late" if difference > timedelta() else "early"
    return f"the zone was at UTC{offset[:3]}:{offset[3:5]}, so it is {_format_duration(difference)} too {direction}"


def _format_duration(duration: timedelta) -> str:
    total_minutes, seconds = divmod(round(abs(duration.total_seconds())), 60)
    hours, minutes = divmod(total_minutes, 60)
    amounts = {"hour": hours, "minute": minutes, "second": seconds}
    return join_words(format_count(amount, unit) for unit, amount in amounts.items() if amount)
