"""Pausing the class, and the last word over live matches."""

from typing import Literal

from discord import app_commands

from bot.inbound.client import Cog, Interaction
from bot.inbound.options import Choices, look_up, matching, number_in
from bot.inbound.replies import announce, request_of, tell, tell_list
from bot.rules.game import Ending, Outcome
from bot.runner import pausing
from bot.views.board import live_line, summary
from bot.views.screen import Screen
from bot.views.text import count, safe


class LivePlay(Cog):
    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Teachers: freeze every board and clock in the class, for days if need be"""
        live = await self.db.run(pausing.set_paused, request_of(interaction), True)
        kept = f" {count(live, 'match', 'matches')} will wait until the class resumes." if live else ""
        await announce(interaction, Screen(f"## 🔔 Paused\nEvery clock has stopped.{kept}"))

    @app_commands.command()
    async def resume(self, interaction: Interaction) -> None:
        """Teachers: bring every board back, with fresh clocks"""
        await self.db.run(pausing.set_paused, request_of(interaction), False)
        await announce(interaction, Screen("## ▶️ Play on\nEvery clock starts afresh. `/board` finds your match."))

    @app_commands.command()
    async def matches(self, interaction: Interaction) -> None:
        """Teachers: list the matches being played now"""
        live = await self.db.run(pausing.live_matches, request_of(interaction))
        lines = [live_line(match) for match in live]
        advice = "`/class stop` ends one." if live else "Nobody is playing."
        await tell_list(interaction, count(len(live), "live match", "live matches"), [*lines, advice])

    @app_commands.command()
    async def stop(
        self, interaction: Interaction, match: str, result: Literal["as it stands", "void"] = "as it stands"
    ) -> None:
        """Teachers: stop a match

        Args:
            match: Pick from the list, or give the number at the foot of its board
            result: Count it as it stands, or void it
        """
        ending = Ending.VOIDED if result == "void" else Ending.STOPPED
        stopped = await self.db.run(pausing.stop_match, request_of(interaction), number_in(match, "Match"), ending)
        verdict = "It is void." if result == "void" else "It counts as it stands."
        if stopped.game.outcome == Outcome(Ending.ABANDONED):
            verdict = "Neither player had tapped anything, so both lose. `/tournament correct` can change that."
        await tell(interaction, f"Stopped {safe(summary(stopped), 120)}. {verdict}")

    @stop.autocomplete("match")
    async def live_names(self, interaction: Interaction, typed: str) -> Choices:
        live = await look_up(interaction, pausing.live_matches) or []
        return matching({str(match.id): summary(match) for match in live}, typed)
