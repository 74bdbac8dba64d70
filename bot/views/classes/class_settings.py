"""How a class's settings look to its teacher."""

from collections.abc import Sequence
from datetime import datetime

import discord

from bot.rules.calendar import DAYS, zone_named
from bot.transactions.classes.class_settings import ClassSettings
from bot.views.classes.server_checks import JOIN_EARLY, ServerChecks, warnings
from bot.views.common.components import BLUE, ORANGE, panel
from bot.views.common.text import count, safe
from bot.views.matches.board import GAME_VIEWS
from db import Naming

_ALIASES_LAST = "*Anyone who has played under an alias this week keeps it until the week closes.*"


def settings_panel(
    settings: ClassSettings, checks: ServerChecks, now: float, cities: Sequence[str] = ()
) -> discord.Embed:
    """`cities` are what a name that was just typed could mean. The first was taken."""
    klass = settings.klass
    clocks = [
        f"**{view.TITLE} clock:** {_clock(klass.clocks.get(game), view.USUAL_CLOCK)}"
        for game, view in GAME_VIEWS.items()
    ]
    role = f", or <@&{klass.teacher_role_id}>" if klass.teacher_role_id else ""
    staff = f"in <#{klass.staff_channel_id}>" if klass.staff_channel_id else "in private, the next time that you use me"
    local = datetime.fromtimestamp(now, settings.zone)
    problems = [f"⚠️ {line}" for line in (*warnings(checks), *_poor_choices(settings, checks))]
    return panel(
        "Class settings",
        f"**Class:** {f'<#{klass.channel_id}> and its threads' if klass.channel_id else 'this server'}",
        f"**Teachers:** anyone with Manage Server{role}",
        f"**Time zone:** {safe(settings.zone.key, 40)}, where it is {local:%H:%M}",
        _taken_as(*cities) if cities else None,
        f"**Deck:** {_deck(settings)}",
        *clocks,
        f"**Notices:** {staff}",
        f"**Leaderboard:** {_schedule(settings)}",
        f"**The leaderboard shows:** {klass.naming}",
        _ALIASES_LAST if _back_to_names_this_week(settings) else None,
        _holiday(klass.holiday_until) if now < klass.holiday_until else None,
        "⏸️ **Paused.** `/class resume` brings play back." if klass.paused else None,
        "",
        None if checks.bot_lacks else "✅ I have every permission that I need.",
        *problems,
        JOIN_EARLY,
        colour=ORANGE if problems else BLUE,
    )


def _deck(settings: ClassSettings) -> str:
    deck = safe(settings.deck, 40) if settings.deck else "each student's own level, and Within 20 in casual matches"
    return f"{deck}. {count(settings.pinned, 'student')} with a pinned deck will get that" if settings.pinned else deck


def _clock(seconds: int | None, usual: str) -> str:
    if seconds is None:
        return usual
    return f"{seconds} seconds" if seconds else "untimed"


def _schedule(settings: ClassSettings) -> str:
    klass = settings.klass
    if not klass.posting:
        return "not posted"
    where = f"<#{klass.posts_in}>" if klass.posts_in else "the channel where the class first plays"
    text = f"{DAYS[klass.post_day]}s at {klass.post_minute // 60}:{klass.post_minute % 60:02}, in {where}"
    if settings.week and settings.week.ends > klass.holiday_until:
        return f"{text}. Next: <t:{int(settings.week.ends)}:R>"
    return text


def _taken_as(city: str, *namesakes: str) -> str:
    others = " or ".join(f"`{other}`" for other in namesakes[:2])
    return f"I took that as **{safe(city, 80)}**." + (f" If you meant {others}, type that." if others else "")


def _poor_choices(settings: ClassSettings, checks: ServerChecks) -> list[str]:
    lines = []
    if not zone_named(settings.zone.key):
        lines.append("That time zone never changes its clocks. If yours do, set `time_zone` to your nearest big city.")
    if checks.staff_is_open:
        lines.append(
            f"Students can read <#{settings.klass.staff_channel_id}>, so it is a poor staff channel. Choose a private "
            "one. Notices that could give a student away never go there: they wait for your next command."
        )
    return lines


def _back_to_names_this_week(settings: ClassSettings) -> bool:
    klass, week = settings.klass, settings.week
    return week is not None and klass.naming is Naming.NAMES and klass.aliases_changed > week.starts


def _holiday(until: float) -> str:
    return (
        f"🏖️ **Holiday until <t:{int(until)}:f>.** No leaderboard is posted, and weekly homework is not set again. "
        "Homework that is already set keeps its due time."
    )
