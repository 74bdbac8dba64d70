"""How a class's settings and a student's look to their teacher."""

import discord

from bot.rules.calendar import DAYS
from bot.runner.classes import Settings, Student
from bot.ui.courier import lacking
from bot.ui.naming import deck_title, for_teacher
from bot.ui.replies import Interaction
from bot.ui.screen import BLUE, ORANGE, panel
from bot.ui.text import count, listing, safe


def settings_panel(interaction: Interaction, settings: Settings) -> discord.Embed:
    klass = settings.klass

    def clock(seconds: int | None, usual: str) -> str:
        return usual if seconds is None else f"{seconds} seconds" if seconds else "untimed"

    role = f", or <@&{klass.teacher_role_id}>" if klass.teacher_role_id else ""
    staff = f"in <#{klass.staff_channel_id}>" if klass.staff_channel_id else "privately, at your next command"
    local = discord.utils.utcnow().astimezone(settings.zone)
    problems = _problems(interaction, settings)
    return panel(
        "Class settings",
        f"**Class:** {f'<#{klass.channel_id}> and its threads' if klass.channel_id else 'this server'}",
        f"**Teachers:** anyone with Manage Server{role}",
        f"**Time zone:** {safe(settings.zone.key, 40)}, where it is {local:%H:%M}",
        f"**Deck:** {safe(settings.deck, 40)}",
        f"**Tic Math Toe clock:** {clock(klass.tictac_seconds, '30 seconds, more for harder decks')}",
        f"**Checkers clock:** {clock(klass.checkers_seconds, '45 seconds')}",
        f"**Notices:** {staff}",
        f"**Leaderboard:** {_schedule(settings)}",
        f"**It shows:** {klass.naming}",
        "⏸️ **Paused.** `/class resume` brings play back." if klass.paused else None,
        "",
        *(problems or ["✅ I have every permission that I need."]),
        colour=ORANGE if problems else BLUE,
    )


def _schedule(settings: Settings) -> str:
    klass = settings.klass
    if not klass.posting:
        return "not posted"
    where = f"<#{klass.posts_in}>" if klass.posts_in else "the channel where the class first plays"
    text = f"{DAYS[klass.post_day]}s at {klass.post_minute // 60}:{klass.post_minute % 60:02}, in {where}"
    if klass.holiday_weeks:
        return f"{text}, after skipping {count(klass.holiday_weeks, 'week')}"
    return text + (f". Next: <t:{int(settings.week.ends)}:R>" if settings.week else "")


def _problems(interaction: Interaction, settings: Settings) -> list[str]:
    missing = {interaction.channel_id: lacking(interaction.app_permissions)}
    for channel_id in filter(None, (settings.klass.posts_in, settings.klass.staff_channel_id)):
        channel = interaction.guild.get_channel(channel_id) if interaction.guild else None
        lacks = lacking(channel.permissions_for(channel.guild.me)) if channel else ["View Channel"]
        missing.setdefault(channel_id, [name for name in lacks if "Thread" not in name and name != "Attach Files"])
    return [f"⚠️ In <#{channel}> I lack **{', '.join(names)}**." for channel, names in missing.items() if names]


def student_line(student: Student) -> str:
    player, benched, apart = student
    notes = [
        player.extra_time != 1 and (f"time ×{player.extra_time:g}" if player.extra_time else "untimed"),
        player.deck and f"deck: {deck_title(player.deck)}",
        "on the bench" * benched,
        apart and f"apart from {listing([for_teacher(other) for other in apart], 400)}",
        "a teacher, so not in the figures" * player.teacher,
    ]
    return " · ".join([f"**{for_teacher(player)}**", *(str(note) for note in notes if note)])
