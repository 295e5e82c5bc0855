"""Time as people live it: zones, quiet hours, days away and weekly schedules."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from itertools import count
from typing import Annotated, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import Field

from engine.core import text
from engine.core.arguments import Choice
from engine.core.durations import DAY
from engine.core.model import Frozen
from engine.core.names import fold, match
from engine.core.prose import listed, quoted
from engine.core.refusal import Refusal

MOST_QUIET_HOURS = 12
MOST_DAYS_AWAY = 14

_ABSENCES_REMEMBERED = 10
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+]) ?(\d{1,2})(?::?([0-5]\d))?", re.IGNORECASE)
_TIME = re.compile(r"(\d{1,2})(?:[:.h]?([0-5]\d))? ?(?:([ap])\.?m\.?|h)?")

Minute = Annotated[int, Field(ge=0, lt=24 * 60)]
"""Of the day."""


@cache
def zone_names() -> list[str]:
    places = (name for name in available_timezones() if "/" in name)
    return ["UTC", *sorted(name for name in places if not name.startswith(("Etc/", "posix/")))]


def read_zone(typed: str) -> str:
    """`Europe/Berlin`, `berlin` or `UTC+5:30`."""
    typed = text.tidy(typed[:100]).replace("–", "-")
    if (offset := _OFFSET.fullmatch(typed)) and int(offset[2]) <= 14:
        return f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"
    cities = {name.rpartition("/")[2]: name for name in reversed(zone_names())}
    return match(
        typed, {name: name for name in zone_names()} | cities | {"GMT": "UTC"}, "time zone"
    )


def _zone(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(-size if offset[1] == "-" else size)
    return ZoneInfo(name)


def read_time(typed: str) -> Minute:
    """`20:00`, `20`, `8pm` or `8.30 pm`."""
    found = _TIME.fullmatch(text.tidy(typed[:100]).lower())
    if not found or int(found[1]) > (12 if found[3] else 24):
        raise Refusal(f"{quoted(typed)} is not a time of day.", "Write it like 20:00 or 8pm.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1]) % 24
    return hour * 60 + int(found[2] or 0)


def _o_clock(minute: Minute) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def _days_from(moment: int, zone: str) -> Iterator[date]:
    yesterday = datetime.fromtimestamp(moment, _zone(zone)).date() - timedelta(1)
    return (yesterday + timedelta(n) for n in count())


def _moment(day: date, minute: Minute, zone: str) -> int:
    return int(datetime.combine(day, time(*divmod(minute, 60)), _zone(zone)).timestamp())


class Schedule(Frozen):
    """The same time on certain days of each week."""

    weekdays: Annotated[tuple[Annotated[int, Field(ge=0, le=6)], ...], Field(min_length=1)]
    minute: Minute
    zone: str

    @classmethod
    def read(cls, days: str, at: str, zone: str) -> Self:
        names: dict[str, tuple[int, ...]] = {day: (n,) for n, day in enumerate(_WEEKDAYS)}
        names |= {"daily": (*range(7),), "weekdays": (*range(5),), "weekends": (5, 6)}
        words = fold(days).replace("every day", "daily").split()
        found = {n for w in words if w not in ("and", "every") for n in match(w, names, "day")}
        if not found:
            raise Refusal("Name the days.", "Write them like: daily, or Mon, Thu.")
        return cls(weekdays=tuple(sorted(found)), minute=read_time(at), zone=read_zone(zone))

    def next_after(self, moment: int) -> int:
        days = (day for day in _days_from(moment, self.zone) if day.weekday() in self.weekdays)
        return next(at for day in days if (at := _moment(day, self.minute, self.zone)) > moment)

    def __str__(self) -> str:
        days = "day" if len(self.weekdays) == 7 else listed(_WEEKDAYS[n] for n in self.weekdays)
        return f"every {days} at {_o_clock(self.minute)} ({self.zone})"


class Call(Choice):
    PING = "ping"
    DM = "dm"
    NOTHING = "nothing"


class Habits(Frozen):
    """How someone hears that it is their move, and when they are not to be expected."""

    call: Call = Call.PING
    zone: str = "UTC"
    quiet: tuple[Minute, Minute] | None = None
    away: tuple[int, int] | None = None
    away_before: tuple[tuple[int, int], ...] = ()
    """Earlier absences, for which a clock that is still running has stopped."""

    def with_quiet_hours(self, typed: str) -> Self:
        if fold(typed) in ("off", "none", "no"):
            return self.model_copy(update={"quiet": None})
        ends = re.split(r"[-–—]| to | until ", text.tidy(typed).lower())
        if len(ends) != 2:
            raise Refusal(f"{quoted(typed)} is not a span of hours.", "Write 23:00-07:00, or off.")
        start, end = map(read_time, ends)
        if not 0 < (end - start) % (24 * 60) <= MOST_QUIET_HOURS * 60:
            raise Refusal(f"Quiet hours can last up to {MOST_QUIET_HOURS} hours.")
        return self.model_copy(update={"quiet": (start, end)})

    def with_days_away(self, days: int, now: int) -> Self:
        if not 0 <= days <= MOST_DAYS_AWAY:
            raise Refusal(f"You can be away for 0 to {MOST_DAYS_AWAY} days at a time.")
        spent = [(self.away[0], min(now, self.away[1]))] if self.away else []
        before = (*self.away_before, *spent)[-_ABSENCES_REMEMBERED:]
        return self.model_copy(update={"away": (now, now + days * DAY), "away_before": before})

    @property
    def quiet_hours(self) -> str:
        return "–".join(map(_o_clock, self.quiet)) if self.quiet else "none"

    def is_away(self, moment: int) -> bool:
        return self.away is not None and self.away[0] <= moment < self.away[1]

    def after(self, length: int, start: int, grace: int) -> int:
        """When a clock that stops for their rests, for `grace` seconds at most, has run."""
        latest, moment = start + length + grace, start
        for rest_start, rest_end in self._rests(start, latest):
            if rest_start > moment + length:
                break
            length -= max(0, rest_start - moment)
            moment = max(moment, rest_end)
        return min(latest, moment + length)

    def last_awake(self, moment: int) -> int:
        """This moment, or the one before the rest that it falls in."""
        for rest_start, rest_end in reversed(self._rests(moment - DAY, moment)):
            if rest_start <= moment < rest_end:
                moment = rest_start - 1
        return moment

    def _rests(self, start: int, end: int) -> list[tuple[int, int]]:
        rests = [*self.away_before, *filter(None, [self.away])]
        if self.quiet:
            begin, finish = self.quiet
            for day in _days_from(start, self.zone):
                if (asleep := _moment(day, begin, self.zone)) > end:
                    break
                rests.append((asleep, _moment(day + timedelta(finish < begin), finish, self.zone)))
        return sorted(rests)
