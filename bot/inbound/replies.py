"""Answering an interaction."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import discord
from discord import ButtonStyle, ui

from bot.files import File
from bot.inbound.client import Interaction
from bot.inbound.requests import is_a_pick, page_of
from bot.views.common.components import Rows, Screen, button
from bot.views.common.pages import paged


def _tapped_in_place(interaction: Interaction) -> discord.Message | None:
    """The message that the first reply must redraw: a menu's, so that it can be picked from again, or a list's."""
    in_place = is_a_pick(interaction) or page_of(interaction)
    return interaction.message if in_place and not interaction.response.is_done() else None


async def think(interaction: Interaction) -> None:
    """Acknowledge privately before slow work. The next `tell` fills in the reply."""
    await interaction.response.defer(ephemeral=True, thinking=not _tapped_in_place(interaction))
    interaction.extras["thinking"] = True


async def tell(interaction: Interaction, what: str | discord.Embed | Screen, files: Sequence[File] = ()) -> None:
    """Answer so that only this person sees it. Call `think` before sending files, as an upload can be slow."""
    screen = Screen(what) if isinstance(what, str) else Screen(embed=what) if isinstance(what, discord.Embed) else what
    if tapped := _tapped_in_place(interaction):
        await replace(interaction, Screen.of(tapped, f"⚠️ {what}") if isinstance(what, str) else screen)
        return
    with _uploading(files) as uploads:
        if interaction.extras.pop("thinking", False):
            await interaction.edit_original_response(**screen.parts_to_edit(uploads))
        elif interaction.response.is_done():
            await interaction.followup.send(**screen.parts_to_send(uploads), ephemeral=True)
        else:
            await interaction.response.send_message(**screen.parts_to_send(uploads), ephemeral=True)


@contextmanager
def _uploading(files: Sequence[File]) -> Iterator[list[discord.File]]:
    """discord.py leaves each buffer open and in a reference cycle, which a quiet bot is slow to collect."""
    uploads = [discord.File(io.BytesIO(file.data), file.name, description=file.alt_text) for file in files]
    try:
        yield uploads
    finally:
        for upload in uploads:
            upload.close()
            upload.fp.close()


async def tell_list(
    interaction: Interaction, title: str, lines: Iterable[str], custom_id: str, rows: Rows = ()
) -> None:
    """The buttons that turn its pages go to `custom_id`, whose handler calls this again."""
    await tell(interaction, paged(title, lines, custom_id, page_of(interaction) or 1, rows))


async def announce(interaction: Interaction, screen: Screen) -> int:
    """Answer in public. Returns the new message's id."""
    if tapped := _tapped_in_place(interaction):
        await replace(interaction, Screen.of(tapped))
        return await interaction.client.sender.send(interaction.channel_id or 0, screen, interaction.id)
    if interaction.response.is_done():
        return (await interaction.followup.send(**screen.parts_to_send(), wait=True)).id
    sent = await interaction.response.send_message(**screen.parts_to_send())
    return sent.message_id or (await interaction.original_response()).id


async def replace(interaction: Interaction, what: str | Screen) -> None:
    """Answer a tap by changing the message that was tapped."""
    screen = Screen(what) if isinstance(what, str) else what
    await interaction.response.edit_message(**screen.parts_to_edit())


async def ask(interaction: Interaction, form: ui.Modal) -> None:
    await interaction.response.send_modal(form)


async def confirm(interaction: Interaction, question: str, label: str, custom_id: str, no: str = "Cancel") -> None:
    buttons = [button(label, custom_id, ButtonStyle.danger), button(no, "never-mind")]
    await tell(interaction, Screen(question, rows=[buttons]))
