"""Telling a newcomer what is stored, in the reply itself: Discord allows too few follow-ups for a whole class."""

from dataclasses import replace

from bot.delivery.channels import TROUBLE
from bot.inbound.client import Interaction
from bot.inbound.replies import tell
from bot.inbound.requests import run
from bot.transactions.classes import follow_ups
from bot.views.classes.guide import WELCOME
from bot.views.common.components import Screen
from db import Player, Tx


async def tell_with_welcome(interaction: Interaction, screen: Screen) -> None:
    """For a reply that may be someone's first."""
    if newcomer := await run(interaction, follow_ups.welcome):
        await welcome(interaction, newcomer, screen)
    else:
        await tell(interaction, screen)


async def welcome(interaction: Interaction, newcomer: Player, screen: Screen) -> None:
    try:
        await tell(interaction, replace(screen, content="\n".join(filter(None, (screen.content, WELCOME)))))
    except TROUBLE:
        await interaction.client.db.run(Tx.change, newcomer, told=False)
        raise
