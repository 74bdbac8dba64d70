"""How an invitation looks."""

from discord import ButtonStyle

from bot.transactions.matches import invitations
from bot.views.classes.guide import STORED
from bot.views.common.components import Screen, button, panel, route
from bot.views.common.naming import told_apart
from bot.views.common.text import safe
from bot.views.matches.board import GAME_VIEWS, described
from db import Invitation


def invitation_screen(invitation: Invitation) -> Screen:
    look = GAME_VIEWS[invitation.options.game]
    guests = invitation.guests
    named = {guest.user_id: guest.name for guest in invitation.named}
    names = dict(zip(named, told_apart(list(named.items()), 24), strict=True))

    def seat(number: int) -> str:
        token = look.TOKENS[number % 2]
        guest = guests[number]
        if guest is None:
            return f"{token} *Open seat: anyone can accept*"
        return f"{token} **{safe(names[guest.user_id])}** · {'ready' if guest.accepted else 'invited'}"

    lines = [seat(number) for number in (0, 2, 1, 3) if number in guests]
    if invitation.options.computer:
        lines.append(f"{look.TOKENS[1 - invitation.challenger_seat % 2]} **Computer** · {invitation.options.computer}")
    expiry = f"Expires <t:{int(invitation.made + invitations.LIFETIME)}:R>"
    title = f"{look.TITLE}: {'a rematch?' if invitation.rematch_of else 'fancy a game?'}"
    buttons = [button("Accept", route("accept", invitation.id), ButtonStyle.success)]
    if len(invitation.named) > 1:
        buttons.append(button("Decline", route("decline", invitation.id)))
    buttons.append(button("Cancel", route("cancel", invitation.id)))
    pings = [guest.user_id for guest in invitation.named if guest.pinged]
    content = " ".join(f"<@{user_id}>" for user_id in pings) or None
    return Screen(
        content, panel(title, *lines, "", described(invitation.options), expiry, footer=STORED), [buttons], pings
    )
