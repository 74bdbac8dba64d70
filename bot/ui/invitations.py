"""How an invitation looks, and how a challenge is answered."""

from contextlib import suppress

import discord
from discord import ButtonStyle

from bot.rules.referee import AnyOptions
from bot.rules.refusal import Refusal
from bot.runner import invitations
from bot.ui.board import LOOKS, described
from bot.ui.courier import TROUBLE, Gone, ShutOut
from bot.ui.redraw import user_ids
from bot.ui.replies import Interaction, announce, check_can_post, message_id_of, person_of, replace, tell, visit_of
from bot.ui.screen import Button, Screen, panel, route
from bot.ui.text import safe
from db.database import NotSaved
from db.invitations import Guest, Invitation
from db.matches import Match


def invitation_screen(invitation: Invitation) -> Screen:
    look, guests = LOOKS[invitation.options.game], invitation.guests

    def seat(number: int) -> str:
        token, guest = look.TOKENS[number % 2], guests[number]
        if guest is None:
            return f"{token} *Open seat: anyone can accept*"
        return f"{token} **{safe(guest.name)}** · {'ready' if guest.accepted else 'invited'}"

    lines = [seat(number) for number in (0, 2, 1, 3) if number in guests]
    if invitation.options.computer:
        lines.append(f"{look.TOKENS[1]} **Computer** · {invitation.options.computer}")
    expiry = f"Expires <t:{int(invitation.made + invitations.LIFETIME)}:R>"
    title = f"{look.TITLE}: {'a rematch?' if invitation.rematch_of else 'fancy a game?'}"
    buttons = [Button("Accept", route("accept", invitation.id), ButtonStyle.success)]
    if len(invitation.named) > 1:
        buttons.append(Button("Decline", route("decline", invitation.id)))
    buttons.append(Button("Cancel", route("cancel", invitation.id)))
    pings = [guest.user_id for guest in invitation.named if guest.pinged]
    content = " ".join(f"<@{user_id}>" for user_id in pings) or None
    return Screen(content, panel(title, *lines, "", described(invitation.options), expiry), [buttons], pings)


async def challenge(interaction: Interaction, options: AnyOptions, members: dict[int, discord.Member | None]) -> None:
    """`members` fills the seats after the challenger's. None leaves one open."""
    check_can_post(interaction)
    if options.computer:
        if any(member for seat, member in members.items() if seat % 2):
            raise Refusal("Choose an opponent or the computer, not both.")
        members = {seat: member for seat, member in members.items() if seat % 2 == 0}
    guests = {seat: Guest(*person_of(member)[:2]) if member else None for seat, member in members.items()}
    await show(
        interaction, await interaction.client.db.run(invitations.challenge, visit_of(interaction), options, guests)
    )


async def show(interaction: Interaction, step: Invitation | Match) -> None:
    bot, tapped = interaction.client, message_id_of(interaction)
    if isinstance(step, Match):
        await bot.redraw.reply(interaction, step, tapped, ping=user_ids(step, but=interaction.user.id))
    elif len([guest for guest in step.named if guest.accepted]) == 1:
        posted = await announce(interaction, invitation_screen(step))
        with suppress(NotSaved):  # a tap on it will tell us its id
            await bot.db.run(invitations.posted, step.id, posted)
    elif tapped and tapped == step.message_id:
        await replace(interaction, invitation_screen(step))
    else:
        await tell(interaction, "You are in. The match starts when everyone else has accepted.")
        if step.message_id:
            with suppress(Gone, ShutOut, *TROUBLE):
                await bot.courier.edit(step.channel_id, step.message_id, invitation_screen(step))
