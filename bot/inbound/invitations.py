"""Making an invitation in any game, and answering with whatever comes of it."""

import re
from contextlib import suppress

from bot.delivery.channels import TROUBLE, CannotPost, MessageGone
from bot.inbound.client import Client, Interaction
from bot.inbound.moves import show_board
from bot.inbound.permissions import check_can_post
from bot.inbound.replies import announce, replace, tell
from bot.inbound.requests import message_id_of, run
from bot.inbound.welcome import tell_with_welcome, welcome
from bot.rules.games import AnyOptions
from bot.rules.refusal import Refusal
from bot.transactions.classes import follow_ups
from bot.transactions.matches import board_places, invitations
from bot.views.common.components import Screen
from bot.views.common.text import plain
from bot.views.matches.board import board_elsewhere
from bot.views.matches.invitations import invitation_screen
from db import Guest, Invitation, Match, NotSaved, Tx


async def challenge(interaction: Interaction, options: AnyOptions, guests: dict[int, Guest | None]) -> None:
    """`guests` fills the seats after the challenger's. None leaves one open."""
    check_can_post(interaction)
    if options.computer:
        if any(guest for seat, guest in guests.items() if seat % 2):
            raise Refusal("Choose an opponent or the computer, not both.")
        guests = {seat: guest for seat, guest in guests.items() if seat % 2 == 0}
    await show(interaction, await run(interaction, invitations.challenge, options, guests))


async def play_together(interaction: Interaction, options: AnyOptions, sides: str | None, *others: object) -> None:
    """`others` are any classmates who were named as well."""
    if any(others):
        raise Refusal("With `together`, everyone plays on this screen. Leave out the other players, or `together`.")
    check_can_post(interaction)
    names, can_attach = side_names(sides, options), interaction.app_permissions.attach_files
    await show(interaction, await run(interaction, invitations.play_together, options, names, can_attach))


def side_names(typed: str | None, options: AnyOptions) -> tuple[str, str]:
    names = [
        plain(name, 40) for name in re.split(r"[,;，、]| (?:vs?\.?|versus) ", typed or "", flags=re.I) if name.strip()
    ]
    if len(names) == 1 and not options.computer:
        names = [plain(name, 40) for name in re.split(r" (?:and|&) ", names[0])]
    if len(names) not in (0, 1 if options.computer else 2):
        raise Refusal(
            "Against the computer there is one side to name, such as `Our class`."
            if options.computer
            else "Give two names with a comma between them, such as `Windows, Door`."
        )
    first, second, *_ = (*names, "", "")
    return first, second


async def show(interaction: Interaction, step: Invitation | Match) -> None:
    bot = interaction.client
    if isinstance(step, Match):
        await _show_new_match(interaction, step)
    elif len([guest for guest in step.named if guest.accepted]) == 1:
        posted = await announce(interaction, invitation_screen(step))
        with suppress(NotSaved):  # a tap on it will tell us its id
            await bot.db.run(Tx.change, step, message_id=posted)
    else:
        await show_seats(interaction, step, "You are in. The match starts when everyone else has accepted.")


async def _show_new_match(interaction: Interaction, match: Match) -> None:
    if match.channel_id != interaction.channel_id:
        await tell_with_welcome(interaction, Screen(board_elsewhere(match)))
    elif len(match.participants) == 1 and (newcomer := await run(interaction, follow_ups.welcome)):
        # An invitation says what is stored. With none, the reply says it, and the board comes after by the channel.
        with suppress(*TROUBLE):
            await welcome(interaction, newcomer, Screen())
        try:
            await interaction.client.boards.catch_up(match.id, watching=interaction.user.id)
        except TROUBLE:
            await interaction.client.db.run(board_places.missed, match.id)
    else:
        await show_board(interaction, match)


async def show_seats(interaction: Interaction, invitation: Invitation, done: str) -> None:
    """Someone has taken a seat, or given one back."""
    if invitation.message_id and message_id_of(interaction) == invitation.message_id:
        await replace(interaction, invitation_screen(invitation))
        return
    await tell(interaction, done)
    await redraw(interaction.client, invitation)


async def redraw(bot: Client, invitation: Invitation) -> None:
    if invitation.message_id:
        with suppress(MessageGone, CannotPost, *TROUBLE):
            await bot.sender.edit(invitation.channel_id, invitation.message_id, invitation_screen(invitation))
