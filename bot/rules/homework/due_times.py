"""When homework is due, by a class's wall clock."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from bot.rules.calendar import DAY, DAYS, read_time, wall_clock
from bot.rules.refusal import Refusal

LONGEST = 60  # days
END_OF_DAY = time(23, 59)
_HOW = "Give the due time as `Friday`, `Friday 3pm`, `tomorrow 09:00`, `15 March` or `2027-03-15`."
_NAMED_TIMES = {"noon": time(12), "midday": time(12), "midnight": END_OF_DAY}
_TIME = re.compile(
    r"(?:^|\s)(?P<at>at\s+)?(?:12 ?(?=noon|mid))?"
    rf"(?P<time>\d\d?[:.h]\d\d\s*(?:[ap]\.?m\.?)?|\d\d?\s*[ap]\.?m\.?|{'|'.join(_NAMED_TIMES)})(?=\s|$)"
)


class Due(NamedTuple):
    at: float
    shift: float = 0  # from the wall clock then to the time that was chosen, if that time could not be kept

    @classmethod
    def of(cls, chosen: datetime, zone: ZoneInfo, instead: float | None = None) -> Self:
        """An hour that the clocks skip moves forward."""
        at = instead or chosen.replace(tzinfo=zone).timestamp()
        return cls(at, (chosen - wall_clock(at, zone)).total_seconds())

    def chosen(self, zone: ZoneInfo) -> datetime:
        return wall_clock(self.at, zone) + timedelta(seconds=self.shift)

    def a_week_on(self, zone: ZoneInfo, weeks: int = 1) -> Self:
        return self.of(self.chosen(zone) + timedelta(weeks=weeks), zone)

    def first_after_holiday(self, until: float, soonest: float, zone: ZoneInfo) -> Self:
        """Of this time each week: the first that is not too soon, and whose week begins after the holiday."""
        ahead = int((max(until, soonest) - self.at) // (7 * DAY))
        weeks = (self.a_week_on(zone, number) for number in count(ahead - 1))
        return next(due for due in weeks if due.at >= soonest and due.a_week_on(zone, -1).at > until)

    def moved(self, old: ZoneInfo, new: ZoneInfo, now: float) -> Self:
        """To the same hour in another zone. If that has gone by, only the weeks that follow get it."""
        moved = self.of(self.chosen(old), new)
        return moved if moved.at > now else self.of(self.chosen(old), new, instead=self.at)


def days_between(starts: float, due: float, zone: ZoneInfo) -> int:
    """On how many different days a student could work."""
    return (wall_clock(due - 1, zone).date() - wall_clock(starts, zone).date()).days + 1


def reminder_time(starts: float, due: float) -> float:
    return due - min(DAY, (due - starts) / 2)


def read_due(text: str, now: float, zone: ZoneInfo) -> Due:
    """The first such moment that is still to come. A day with no time means the end of that day."""
    words = " ".join(text.lower().replace(",", " ").split()).removeprefix("by ")
    at = END_OF_DAY
    for timed in list(_TIME.finditer(words))[-1:]:
        words = f"{words[: timed.start()]} {words[timed.end() :]}".strip()
        dotted = None if timed["at"] else re.fullmatch(r"(0?[1-9]\d?)\.(0[1-9]|1[012])", timed["time"])
        if dotted and (not words or _first(f"{words} {dotted[0]}.", at, now, zone)):
            as_a_date = f"{int(dotted[1])} {calendar.month_name[int(dotted[2])]}"
            raise Refusal(
                f"`{dotted[0]}` could be a date or a time. Write `{as_a_date}` for the date, or a time such as `15:30`."
            )
        at = _NAMED_TIMES.get(timed["time"]) or time(*divmod(read_time(timed["time"]), 60))
    due = _first(words, at, now, zone)
    if due is None:
        raise Refusal(f"I cannot read that as a time in the next {LONGEST} days. {_HOW}")
    return due


def _first(words: str, at: time, now: float, zone: ZoneInfo) -> Due | None:
    today = wall_clock(now, zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(LONGEST + 1))
    moments = (Due.of(datetime.combine(day, at), zone) for day in days if words in _names_of(day, today))
    return next((moment for moment in moments if moment.at > now), None)


def _names_of(day: date, today: date) -> set[str]:
    ahead = (day - today).days
    weekday = DAYS[day.weekday()].lower()
    weekdays = {weekday, weekday[:3], weekday[:4], weekday[:5]}
    names = {"", f"in {ahead} days", f"{ahead} days"}
    names |= {0: {"today", "tonight"}, 1: {"tomorrow", "in 1 day"}, 7: {"in a week", "next week"}}.get(ahead, set())
    forms = ["{}", "on {}", "this {}"]
    if (today.weekday() + ahead) // 7 == 1:  # in the week that begins next Monday
        forms += ["next {}", "{} next week", "next week {}"]
    names |= {form.format(name) for form in forms for name in weekdays}
    return names | {f"{before} {written}".strip() for before in ("", "on", *weekdays) for written in _dates_of(day)}


def _dates_of(day: date) -> set[str]:
    """1/2 is not among them, as it means two different days."""
    month = calendar.month_name[day.month].lower()
    numbers = [f"{day.day}{ending}" for ending in ("", "st", "nd", "rd", "th")]
    in_words = {
        form for n in numbers for m in (month, month[:3], month[:4]) for form in (f"{n} {m}", f"{n} of {m}", f"{m} {n}")
    }
    dates = {day.isoformat(), *in_words, *(f"{written} {day.year}" for written in in_words)}
    for d, m in {(d, m) for d in (f"{day.day}", f"{day:%d}") for m in (f"{day.month}", f"{day:%m}")}:
        dates |= {f"{d}.{m}.", f"{d}.{m}.{day.year}"}
        if day.day > 12:
            dates |= {f"{pair}{year}" for pair in (f"{d}/{m}", f"{m}/{d}") for year in ("", f"/{day.year}")}
    return dates
