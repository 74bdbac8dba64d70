"""Making a challenge in any game, and answering with whatever comes of it."""

from contextlib import suppress

import discord

from bot.delivery.channels import TROUBLE, CannotPost, MessageGone
from bot.inbound.client import Interaction
from bot.inbound.moves import show_board
from bot.inbound.replies import announce, check_can_post, message_id_of, person_of, replace, request_of, tell
from bot.rules.games import AnyOptions
from bot.rules.refusal import Refusal
from bot.runner import invitations
from bot.views.invitation import invitation_screen
from db.database import NotSaved
from db.invitations import Guest, Invitation
from db.matches import Match


async def challenge(interaction: Interaction, options: AnyOptions, members: dict[int, discord.Member | None]) -> None:
    """`members` fills the seats after the challenger's. None leaves one open."""
    check_can_post(interaction)
    if options.computer:
        if any(member for seat, member in members.items() if seat % 2):
            raise Refusal("Choose an opponent or the computer, not both.")
        members = {seat: member for seat, member in members.items() if seat % 2 == 0}
    guests = {seat: Guest(*person_of(member)[:2]) if member else None for seat, member in members.items()}
    await show(
        interaction, await interaction.client.db.run(invitations.challenge, request_of(interaction), options, guests)
    )


async def show(interaction: Interaction, step: Invitation | Match) -> None:
    bot, tapped = interaction.client, message_id_of(interaction)
    if isinstance(step, Match):
        await show_board(interaction, step, tapped, ping=step.user_ids(but=interaction.user.id))
    elif len([guest for guest in step.named if guest.accepted]) == 1:
        posted = await announce(interaction, invitation_screen(step))
        with suppress(NotSaved):  # a tap on it will tell us its id
            await bot.db.run(invitations.posted, step.id, posted)
    elif tapped and tapped == step.message_id:
        await replace(interaction, invitation_screen(step))
    else:
        await tell(interaction, "You are in. The match starts when everyone else has accepted.")
        if step.message_id:
            with suppress(MessageGone, CannotPost, *TROUBLE):
                await bot.sender.edit(step.channel_id, step.message_id, invitation_screen(step))
