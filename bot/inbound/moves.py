"""A move in any game: commit it, then answer with the board."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from discord import InteractionType, ui

from bot.delivery.channels import TROUBLE
from bot.inbound.client import Interaction
from bot.inbound.replies import announce, ask, replace, tell
from bot.inbound.requests import message_id_of, run
from bot.rules.games.game import Action
from bot.transactions.matches import board_places, play
from bot.transactions.matches.play import BoardRef, MoveMade, OutOfDate
from bot.views.common.tiles import TileSet
from bot.views.matches.board import board, board_elsewhere, move_made
from db import Match, NotSaved

log = logging.getLogger(__name__)

REPLY_PATIENCE = 6


def board_ref(interaction: Interaction, match_id: int, turn: int = -1) -> BoardRef:
    return BoardRef(match_id, turn, message_id_of(interaction))


async def make_move(interaction: Interaction, action: Action, tapped: BoardRef | None = None) -> None:
    await show_move(interaction, await run(interaction, play.act, action, tapped), tapped)


async def show_move(interaction: Interaction, played: MoveMade, tapped: BoardRef | None) -> None:
    match, attempt = played
    interaction.client.rate_limit.refund(interaction.user.id)
    if match.channel_id == interaction.channel_id:
        await show_board(interaction, match, tapped.message_id if tapped else None)
    else:
        await tell(interaction, board_elsewhere(match, move_made(match, attempt)))


async def show_board(interaction: Interaction, match: Match, tapped: int | None = None, *, moved: bool = True) -> None:
    """Answer with a match that has just been saved."""
    bot, db = interaction.client, interaction.client.db
    if match.channel_id != interaction.channel_id:
        await tell(interaction, board_elsewhere(match))
        return
    now, large = db.clock(), match.game.options.large
    shown = board_places.without_picture(match) if large else match  # an upload could outlast the three seconds

    async def reply(tiles: TileSet) -> int | None:
        """Returns the id of a new board."""
        if not play.edits_board(match, tapped):
            return await announce(interaction, board(shown, now, tiles))
        await (interaction.response.defer() if large else replace(interaction, board(shown, now, tiles)))
        return None

    # The move itself is safe whatever happens here, and a stored timer or a recovery covers the board.
    with bot.boards.replying(match.id), suppress(NotSaved):
        try:
            async with asyncio.timeout(REPLY_PATIENCE):
                posted = await bot.tiles.drawing(reply)
        except TROUBLE as error:
            log.warning("The reply for match %s failed, so its board will be redrawn: %r", match.id, error)
            await db.run(board_places.missed, match.id)
            return
        if posted or large or match.game.outcome or not moved:
            await db.run(board_places.drawn, shown, posted, 1 if posted else 0, interaction.user.id)
        bot.narrator.tell(match, now, answered=interaction)


async def redraw_stale_board(interaction: Interaction, stale: OutOfDate) -> None:
    """Discord can show an older board than ours. Whoever tapped it needs the new one more than a refusal."""
    if interaction.type is not InteractionType.component or stale.tapped is None:
        raise stale  # whoever typed an answer must hear that it did not count
    match = await run(interaction, play.show, stale.tapped)
    await show_board(interaction, match, stale.tapped.message_id, moved=False)


async def open_form(interaction: Interaction, match_id: int, form: Callable[[TileSet], ui.Modal]) -> None:
    """If it does not open, the player cannot answer, so their clock starts again."""
    try:
        await interaction.client.tiles.drawing(lambda tiles: ask(interaction, form(tiles)))
    except TROUBLE:
        await interaction.client.db.run(board_places.missed, match_id)
        raise
