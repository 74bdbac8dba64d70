"""Pausing the class, and the last word over live matches."""

from typing import Literal

from discord import app_commands

from bot.inbound import Cog, Interaction, handles, run
from bot.inbound.home import show_home
from bot.inbound.options import Choices, look_up, matching, number_in
from bot.inbound.replies import announce, tell, tell_list
from bot.rules.games.outcomes import Ending, Outcome
from bot.transactions.classes import pausing
from bot.views.common.components import Screen
from bot.views.common.text import count, safe
from bot.views.matches.board import live_line, summary

_RESUMED = Screen(
    "## ▶️ Play on\nThe clocks are running again, and each card has its full time. `/help` takes you back."
)


def _paused(live: int) -> Screen:
    kept = f" {count(live, 'match', 'matches')} will wait until the class resumes." if live else ""
    return Screen(f"## 🔔 Paused\nEvery clock has stopped.{kept}")


class PausingCog(Cog):
    @app_commands.command()
    async def pause(self, interaction: Interaction) -> None:
        """Teachers: freeze every board and clock in the class, for days if need be"""
        await announce(interaction, _paused(await run(interaction, pausing.set_paused, True)))

    @app_commands.command()
    async def resume(self, interaction: Interaction) -> None:
        """Teachers: bring every board back, with fresh clocks"""
        await run(interaction, pausing.set_paused, False)
        await announce(interaction, _RESUMED)

    @handles("pause", teachers=True)
    async def tap_pause(self, interaction: Interaction, paused: int) -> None:
        live = await run(interaction, pausing.set_paused, bool(paused))
        await show_home(interaction)
        await announce(interaction, _paused(live) if paused else _RESUMED)

    @app_commands.command()
    @handles("matches", teachers=True)
    async def matches(self, interaction: Interaction) -> None:
        """Teachers: list the matches being played now"""
        live = await run(interaction, pausing.live_matches)
        lines = [live_line(match) for match in live]
        advice = "`/class stop` ends one." if live else "Nobody is playing."
        await tell_list(interaction, count(len(live), "live match", "live matches"), [*lines, advice], "matches")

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
        stopped = await run(interaction, pausing.stop_match, number_in(match, "Match"), ending)
        verdict = "It is void." if result == "void" else "It counts as it stands."
        if stopped.game.outcome == Outcome(Ending.ABANDONED):
            verdict = "Neither player had tapped anything, so both lose. `/tournament correct` can change that."
        await tell(interaction, f"Stopped {safe(summary(stopped), 120)}. {verdict}")

    @stop.autocomplete("match")
    async def live_names(self, interaction: Interaction, typed: str) -> Choices:
        live = await look_up(interaction, pausing.live_matches) or []
        return matching({str(match.id): summary(match) for match in live}, typed)
