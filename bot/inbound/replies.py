"""Reading an interaction, and answering it."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

import discord
from discord import ButtonStyle

from bot.delivery.channels import lacking
from bot.files import File
from bot.inbound.client import Interaction
from bot.rules.refusal import Refusal
from bot.runner.class_settings import Settings
from bot.runner.roster import Person, Request
from bot.views.screen import DrawnForm, Rows, Screen, button, panel
from bot.views.settings import settings_panel
from bot.views.text import pages

VOICE = (discord.VoiceChannel, discord.StageChannel)
_MANAGER = discord.Permissions(manage_guild=True, administrator=True).value
_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True).value


def person_of(member: discord.Member) -> Person:
    if member.bot:
        raise Refusal("Bots do not play. Choose a classmate, or use the `computer` option.")
    manager = bool((member.resolved_permissions or member.guild_permissions).value & _MANAGER)
    return Person(member.id, member.display_name, manager, frozenset([role.id for role in member.roles]))


def request_of(interaction: Interaction) -> Request:
    channel, member = interaction.channel, interaction.user
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("Math Club works inside a class's server.")
    home_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    threads = isinstance(channel, discord.TextChannel) and interaction.app_permissions.value & _THREADS == _THREADS
    return Request(interaction.id, person_of(member), interaction.guild_id, channel.id, home_id, threads)


def check_can_post(interaction: Interaction) -> None:
    """Replies need no permission, so without this a match would start and then fail at its first timeout."""
    if isinstance(interaction.channel, VOICE) and not interaction.app_permissions.connect:
        raise Refusal("I cannot keep a board up in this voice channel's chat. Go to a text channel, and try there.")
    sending = "Send Messages In Threads" if isinstance(interaction.channel, discord.Thread) else "Send Messages"
    if missing := [
        name for name in lacking(interaction.app_permissions) if name in ("View Channel", "Embed Links", sending)
    ]:
        raise Refusal(
            f"I cannot keep a board up in this channel. A teacher needs to give me {', '.join(missing)} here."
        )


def data_of(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data or {})


def _fields_of(interaction: Interaction) -> list[dict[str, Any]]:
    return [part["component"] for part in data_of(interaction)["components"] if "component" in part]


def typed(interaction: Interaction) -> str:
    """What was typed into a form."""
    return str(_fields_of(interaction)[0]["value"])


def entered(interaction: Interaction) -> dict[str, str]:
    """What was typed or picked in each field of a form, leaving out the empty ones."""
    fields = _fields_of(interaction)
    values = {field["custom_id"]: field.get("value") or "".join(field.get("values") or ()) for field in fields}
    return {name: value.strip() for name, value in values.items() if value.strip()}


def picked(interaction: Interaction, name: str) -> list[str]:
    """What was picked in a form's menus of this name."""
    fields = _fields_of(interaction)
    return [value for field in fields if field["custom_id"].startswith(name) for value in field.get("values") or ()]


def message_id_of(interaction: Interaction) -> int | None:
    return interaction.message.id if interaction.message else None


async def think(interaction: Interaction) -> None:
    """Acknowledge privately before slow work. The next `tell` fills in the reply."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    interaction.extras["thinking"] = True


async def tell(interaction: Interaction, what: str | discord.Embed | Screen, files: Sequence[File] = ()) -> None:
    """Answer so that only this person sees it."""
    screen = Screen(what) if isinstance(what, str) else Screen(embed=what) if isinstance(what, discord.Embed) else what
    with _uploading(files) as uploads:
        attached: dict[str, Any] = {"files": uploads} if uploads else {}
        if interaction.extras.pop("thinking", False):
            await interaction.edit_original_response(**screen.parts(), attachments=uploads)
        elif interaction.response.is_done():
            await interaction.followup.send(**screen.parts(), **attached, ephemeral=True)
        else:
            await interaction.response.send_message(**screen.parts(), **attached, ephemeral=True)


@contextmanager
def _uploading(files: Sequence[File]) -> Iterator[list[discord.File]]:
    """discord.py leaves each buffer open and in a reference cycle, which a quiet bot is slow to collect."""
    uploads = [discord.File(io.BytesIO(file.data), file.name) for file in files]
    try:
        yield uploads
    finally:
        for upload in uploads:
            upload.close()
            upload.fp.close()


async def tell_list(interaction: Interaction, title: str, lines: Iterable[str], rows: Rows = ()) -> None:
    sheets = pages(lines)
    for number, page in enumerate(sheets, 1):
        embed = panel(title if number == 1 else None, page)
        await tell(interaction, Screen(embed=embed, rows=rows if number == len(sheets) else ()))


async def announce(interaction: Interaction, screen: Screen) -> int:
    """Answer in public. Returns the new message's id."""
    if interaction.response.is_done():
        return (await interaction.followup.send(**screen.parts(), wait=True)).id
    sent = await interaction.response.send_message(**screen.parts())
    return sent.message_id or (await interaction.original_response()).id


async def replace(interaction: Interaction, what: str | Screen) -> None:
    """Answer a tap by changing the message that was tapped."""
    screen = Screen(what) if isinstance(what, str) else what
    await interaction.response.edit_message(**screen.parts())


async def ask(interaction: Interaction, form: dict[str, Any]) -> None:
    await interaction.response.send_modal(DrawnForm(form))


async def confirm(interaction: Interaction, question: str, label: str, custom_id: str) -> None:
    buttons = [button(label, custom_id, ButtonStyle.danger), button("Cancel", "never-mind")]
    await tell(interaction, Screen(question, rows=[buttons]))


async def tell_settings(interaction: Interaction, settings: Settings) -> None:
    """A class's settings, with any permission that the bot lacks here or where the class has it post."""
    missing = {interaction.channel_id or 0: lacking(interaction.app_permissions)}
    for channel_id in filter(None, (settings.klass.posts_in, settings.klass.staff_channel_id)):
        channel = interaction.guild.get_channel(channel_id) if interaction.guild else None
        lacks = lacking(channel.permissions_for(channel.guild.me)) if channel else ["View Channel"]
        missing.setdefault(channel_id, [name for name in lacks if "Thread" not in name and name != "Attach Files"])
    staff = interaction.guild.get_channel(settings.klass.staff_channel_id or 0) if interaction.guild else None
    staff_is_open = staff is not None and (
        staff.permissions_for(staff.guild.default_role).view_channel
        or staff.id in (settings.klass.posts_in, settings.klass.channel_id)
    )
    await tell(interaction, settings_panel(settings, missing, staff_is_open, interaction.client.db.clock()))
