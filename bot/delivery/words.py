"""Telling every move in words to the players who have asked for that.

A private message can only follow something that its reader did, within fifteen minutes. So each one's latest tap or
command is kept, and after a restart they hear nothing until their next.
"""

import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

import discord

from bot.delivery.channels import TROUBLE
from bot.transactions.matches import clocks, words
from bot.views.matches.words import in_words, told_elsewhere
from db import Database, Match, NotSaved

log = logging.getLogger(__name__)

REACHABLE_FOR = 15 * 60 - 10


@dataclass(slots=True)
class _Listener:
    follow_up: discord.Webhook
    channel_id: int | None
    since: float
    last_told: object = None


class Narrator:
    def __init__(self, db: Database, in_background: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        self._db, self._in_background = db, in_background
        self._listeners: dict[tuple[int | None, int], _Listener] = {}  # by server and user

    def heard_from(self, interaction: discord.Interaction[discord.Client]) -> None:
        """Once that interaction has been answered."""
        now = self._db.clock()
        self._listeners = {key: old for key, old in self._listeners.items() if now < old.since + REACHABLE_FOR}
        key = interaction.guild_id, interaction.user.id
        earlier = self._listeners.get(key)
        self._listeners[key] = _Listener(
            interaction.followup, interaction.channel_id, now, earlier and earlier.last_told
        )

    def tell(self, match: Match, now: float, answered: discord.Interaction[discord.Client] | None = None) -> None:
        """After its board has been drawn, as of `now`. Drawing the same again tells nobody anything."""
        for own, person in match.participants.items():
            if not person.words:
                continue
            if answered and answered.user.id == person.user_id:
                self.heard_from(answered)
            listener = self._listeners.get((match.guild_id, person.user_id or 0))
            if listener is None or self._db.clock() >= listener.since + REACHABLE_FOR:
                continue
            seat = match.game.seat if match.both_sides else own
            warned = seat == match.game.seat and clocks.nearly_out(match, now)
            news = match.id, match.version, bool(match.paused), warned
            if news != listener.last_told:
                listener.last_told = news
                self._in_background(self._send(listener, match.id, seat))

    async def _send(self, listener: _Listener, match_id: int, seat: int) -> None:
        try:
            if position := await self._db.run(words.of_match, match_id):
                match, told = position.match, in_words(position.match, seat, position.left)
                if match.channel_id != listener.channel_id and not match.game.outcome:
                    told = told_elsewhere(match, told)
                await listener.follow_up.send(told, ephemeral=True)
        except (NotSaved, *TROUBLE) as error:
            log.warning("Match %s could not be told in words: %r", match_id, error)
