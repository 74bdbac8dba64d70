"""Giving a class a channel of its own."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.inbound import Cog, Interaction, run, tell
from bot.inbound.options import Choices, Text, look_up, matching, number_in
from bot.transactions.classes import class_channels
from bot.views.common.text import count
from db import NotSaved


def _existing(interaction: Interaction) -> set[int]:
    return {channel.id for channel in interaction.guild.channels} if interaction.guild else set()


class ClassChannelsCog(Cog):
    @app_commands.command()
    async def separate(self, interaction: Interaction) -> None:
        """Teachers: make this channel and its threads a class of their own"""
        await run(interaction, class_channels.separate)
        await tell(
            interaction,
            "This channel and its threads are now a class of their own, with an empty roster. Earlier play stays "
            "with the server's class. Use `/class setup` here for its settings, or `/class erase` to undo this.",
        )

    @app_commands.command()
    async def recover(self, interaction: Interaction, which: Text) -> None:
        """Teachers: bring a class whose channel was deleted to this channel

        Args:
            which: Pick from the list
        """
        await run(interaction, class_channels.recover, _existing(interaction), number_in(which, "Class"))
        await tell(interaction, "That class is now in this channel and its threads, with its roster and results.")

    @recover.autocomplete("which")
    async def stranded_names(self, interaction: Interaction, typed: str) -> Choices:
        found = await look_up(interaction, class_channels.stranded, _existing(interaction)) or {}
        return matching({str(number): f"Class {number}: {count(n, 'student')}" for number, n in found.items()}, typed)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        with suppress(NotSaved):
            await self.db.run(class_channels.deleted, channel.guild.id, channel.id)
