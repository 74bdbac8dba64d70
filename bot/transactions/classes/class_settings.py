"""A teacher's settings for a class."""

from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.rules.calendar import weeks_on
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.homework import homework
from bot.transactions.learning import decks
from bot.transactions.reports import weeks
from db import Class, Job, Naming, Tx, Week, classes, players, timers


class ClassSettings(NamedTuple):
    klass: Class
    zone: ZoneInfo
    deck: str | None
    pinned: int  # students
    week: Week | None


def configure(tx: Tx, request: Request, /, **changes: Any) -> ClassSettings:
    klass = class_of(tx, request)
    if changes.get("deck"):
        changes["deck"] = decks.named(tx, klass, changes["deck"]).name
    if "clocks" in changes:
        changes["clocks"] = {game: s for game, s in (klass.clocks | changes["clocks"]).items() if s is not None}
    if channel_id := changes.get("post_channel_id"):
        owner = classes.at(tx, request.guild_id, channel_id)
        if owner.channel_id and owner.id != klass.id:
            raise Refusal("That channel belongs to another class. Choose one that this class uses.")
    if (changes.get("naming", klass.naming) is Naming.ALIASES) != (klass.naming is Naming.ALIASES):
        changes["aliases_changed"] = tx.now
    old_zone = tx.zone(klass.zone)
    weeks.reschedule(tx, klass, **changes)
    if "zone" in changes or "holiday_until" in changes:
        homework.follow_settings(tx, klass, old_zone)
    if changes.get("staff_channel_id"):
        timers.put(tx, Job.NOTICES, klass.id, klass.id)
    deck = decks.first_of(tx, klass).title if klass.deck else None
    pinned = sum(player.deck is not None for player in players.students(tx, klass.id))
    return ClassSettings(klass, tx.zone(klass.zone), deck, pinned, weeks.current(tx, klass))


def take_holiday(tx: Tx, request: Request, weeks_off: int) -> ClassSettings:
    """From now. No weeks ends it."""
    until = weeks_on(tx.now, weeks_off, tx.zone(class_of(tx, request).zone)) if weeks_off else 0
    return configure(tx, request, holiday_until=until)
