"""Reading an interaction, and answering it."""

import asyncio
import io
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ParamSpec, cast

import discord
from discord import ButtonStyle, InteractionResponseType
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.rules.refusal import Refusal
from bot.runner.roster import Person, Visit
from bot.ui.courier import lacking
from bot.ui.screen import Button, Screen, panel
from bot.ui.text import pages

if TYPE_CHECKING:
    from bot.app import MathClub

    Interaction = discord.Interaction[MathClub]
else:
    Interaction = discord.Interaction

P = ParamSpec("P")

_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True).value


def person_of(member: discord.Member) -> Person:
    if member.bot:
        raise Refusal("Bots do not play. Choose a classmate, or use the `computer` option.")
    permissions = member.resolved_permissions or member.guild_permissions
    manager = permissions.manage_guild or permissions.administrator
    return Person(member.id, member.display_name, manager, frozenset(role.id for role in member.roles))


def visit_of(interaction: Interaction) -> Visit:
    channel, member = interaction.channel, interaction.user
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("Math Club works inside a class's server.")
    home_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    threads = isinstance(channel, discord.TextChannel) and interaction.app_permissions.value & _THREADS == _THREADS
    return Visit(interaction.id, person_of(member), interaction.guild_id, channel.id, home_id, threads)


def check_can_post(interaction: Interaction) -> None:
    """Replies need no permission, so without this a match would start and then fail at its first timeout."""
    sending = "Send Messages In Threads" if isinstance(interaction.channel, discord.Thread) else "Send Messages"
    if missing := [
        name for name in lacking(interaction.app_permissions) if name in ("View Channel", "Embed Links", sending)
    ]:
        raise Refusal(
            f"I cannot keep a board up in this channel. A teacher needs to give me {', '.join(missing)} here."
        )


def data_of(interaction: Interaction) -> dict[str, Any]:
    return cast(dict[str, Any], interaction.data or {})


def typed(interaction: Interaction) -> str:
    """What was typed into a form."""
    return str(data_of(interaction)["components"][0]["component"]["value"])


def message_id_of(interaction: Interaction) -> int | None:
    return interaction.message.id if interaction.message else None


async def think(interaction: Interaction) -> None:
    """Acknowledge privately before slow work. The next `tell` fills in the reply."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    interaction.extras["thinking"] = True


async def attachment(name: str, make: Callable[P, bytes], *args: P.args, **kwargs: P.kwargs) -> discord.File:
    """Made off the event loop."""
    return discord.File(io.BytesIO(await asyncio.to_thread(make, *args, **kwargs)), name)


async def tell(
    interaction: Interaction, what: str | discord.Embed | Screen, files: Sequence[discord.File] = ()
) -> None:
    """Answer so that only this person sees it."""
    screen = Screen(what) if isinstance(what, str) else Screen(embed=what) if isinstance(what, discord.Embed) else what
    attached: dict[str, Any] = {"files": files} if files else {}
    if interaction.extras.pop("thinking", False):
        await interaction.edit_original_response(**screen.parts(), attachments=files)
    elif interaction.response.is_done():
        await interaction.followup.send(**screen.parts(), **attached, ephemeral=True)
    else:
        await interaction.response.send_message(**screen.parts(), **attached, ephemeral=True)


async def tell_list(interaction: Interaction, title: str, lines: Iterable[str]) -> None:
    for number, page in enumerate(pages(lines)):
        await tell(interaction, panel(None if number else title, page))


async def announce(interaction: Interaction, screen: Screen) -> int:
    """Answer in public. Returns the new message's id."""
    sent = await interaction.response.send_message(**screen.parts())
    return sent.message_id or (await interaction.original_response()).id


async def replace(interaction: Interaction, what: str | Screen) -> None:
    """Answer a tap by changing the message that was tapped."""
    screen = Screen(what) if isinstance(what, str) else what
    await _answer_without_echo(interaction, InteractionResponseType.message_update, screen.payload())


async def ask(interaction: Interaction, form: dict[str, Any]) -> None:
    await _answer_without_echo(interaction, InteractionResponseType.modal, form)


async def _answer_without_echo(interaction: Interaction, kind: InteractionResponseType, data: dict[str, Any]) -> None:
    """discord.py always asks for its reply back and parses it, which a move has no use for."""
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, payload={"type": kind.value, "data": data})
    interaction.response._response_type = kind


async def confirm(interaction: Interaction, question: str, label: str, custom_id: str) -> None:
    buttons = [Button(label, custom_id, ButtonStyle.danger), Button("Cancel", "never-mind")]
    await tell(interaction, Screen(question, rows=[buttons]))
