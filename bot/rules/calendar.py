"""Days and weeks on a class's wall clock."""

import re
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.rules.refusal import Refusal

MINUTE = 60
DAY = 86_400
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def next_close(after: float, zone: ZoneInfo, day: int, minute: int) -> float:
    """The first such weekday and time. A skipped hour moves forward, and a repeated one counts once."""
    today = datetime.fromtimestamp(after, zone).date()
    dates = (today + timedelta(days=(day - today.weekday()) % 7 + 7 * weeks) for weeks in (0, 1))
    closes = (datetime.combine(date, time(*divmod(minute, 60)), zone).timestamp() for date in dates)
    return next(close for close in closes if close > after)


def wall_clock(moment: float, zone: ZoneInfo) -> datetime:
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)


def weeks_on(moment: float, weeks: int, zone: ZoneInfo) -> float:
    """At the same time of day, even if the clocks change."""
    return (datetime.fromtimestamp(moment, zone) + timedelta(weeks=weeks)).timestamp()


def midnight(moment: float, zone: ZoneInfo) -> float:
    return datetime.combine(datetime.fromtimestamp(moment, zone).date(), time(), zone).timestamp()


def day_label(moment: float, zone: ZoneInfo) -> str:
    date = datetime.fromtimestamp(moment, zone)
    return f"{date.day} {date:%b}"


def read_time(text: str) -> int:
    """Minutes after midnight."""
    found = re.fullmatch(r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(?:([ap])\.?m\.?)?", text.strip().lower())
    if found and (found[2] or found[3]):
        hour, minute = int(found[1]), int(found[2] or 0)
        if not found[3] and 1 <= hour <= 7 and len(found[1]) == 1:
            raise Refusal(f"Is that morning or afternoon? Give it as {hour}:{minute:02}pm, or {hour}:{minute:02}am.")
        if minute < 60 and (1 <= hour <= 12 if found[3] else hour < 24):
            return (hour % 12 + 12 * (found[3] == "p") if found[3] else hour) * 60 + minute
    raise Refusal("Give the time as 15:00 or 3pm.")


@cache  # listing them reads the disk, for longer than a whole reply takes
def zones() -> dict[str, str]:
    """IANA names, by their lower-case spelling.

    EST, MST and GMT are left out, as they never change their clocks. So is Etc/GMT+9, which is nine hours behind.
    """
    names = sorted(available_timezones() - {"localtime", "Factory", "EST", "MST"})
    return {name.lower(): name for name in names if "GMT" not in name and "Greenwich" not in name}


def zone_of_city(city: str) -> str | None:
    """Of two names for one city, such as Europe/Istanbul and Asia/Istanbul, either will do."""
    ending = "/" + "_".join(city.lower().split())
    return zone_named(city) or next((name for key, name in zones().items() if key.endswith(ending)), None)


def zone_named(text: str) -> str | None:
    return zones().get(text.strip().lower().replace(" ", "_"))
