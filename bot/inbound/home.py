"""Keeping a home screen true after one of its buttons has changed something."""

from dataclasses import replace as with_changes

from bot.inbound.client import Interaction
from bot.inbound.replies import replace, tell
from bot.inbound.requests import run
from bot.transactions.classes import home
from bot.views.classes import class_now
from bot.views.classes import home as look
from bot.views.common.components import Screen


def _title_tapped(interaction: Interaction) -> str | None:
    message = interaction.message
    return message.embeds[0].title if message and message.embeds and message.flags.ephemeral else None


def _from_home(interaction: Interaction) -> bool:
    return _title_tapped(interaction) in (look.STUDENTS_TITLE, look.TEACHERS_TITLE, class_now.TITLE)


async def _fresh(interaction: Interaction) -> Screen:
    moment = await run(interaction, home.moment)
    title = _title_tapped(interaction)
    if title == class_now.TITLE and moment.class_now:
        return class_now.now_screen(moment.class_now)
    return look.for_student(moment) if title == look.STUDENTS_TITLE else look.home(moment)


async def show_home(interaction: Interaction, news: str | None = None) -> None:
    """In place of the private message that was tapped."""
    await replace(interaction, with_changes(await _fresh(interaction), content=news))


async def refresh_home(interaction: Interaction) -> None:
    """If that is where the tap or form came from. Whatever is said next goes under it."""
    if _from_home(interaction) and not interaction.response.is_done():
        await show_home(interaction)


async def tell_at_home(interaction: Interaction, news: str) -> None:
    await (show_home if _from_home(interaction) else tell)(interaction, news)
