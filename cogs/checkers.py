"""Number Line Checkers' commands, buttons and form."""

from functools import partial

import discord
from discord import app_commands

from bot.inbound import MOVE, Cog, Interaction, handles, moves
from bot.inbound.invitations import challenge, play_together
from bot.inbound.moves import board_ref
from bot.inbound.options import Choices, Computer, Text, look_up
from bot.inbound.requests import guest_of, run, typed
from bot.rules.cards import number
from bot.rules.cards.answers import read_integer, tidy
from bot.rules.games.checkers import Checkers, CheckersOptions, Move
from bot.rules.games.difficulty import Difficulty
from bot.transactions.matches import play
from bot.views.matches.board import own_clock
from bot.views.matches.checkers import form


class CheckersCog(Cog):
    checkers = app_commands.Group(name="checkers", description="Number Line Checkers")

    @checkers.command()
    async def play(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        computer: Computer | None = None,
        subtract: bool | None = None,
        strict: bool = False,
        seconds: int | None = None,
        together: bool = False,
        sides: Text | None = None,
    ) -> None:
        """Play Number Line Checkers against a classmate, the computer, or whoever accepts

        Args:
            opponent: Who to challenge. Leave out to invite anyone
            computer: Play the computer instead
            subtract: Cards say add or subtract. Against the computer, they do once you are ready
            strict: From a third mistake on, the piece goes to the opponent
            seconds: Time for a turn, from 10 up. 0 is untimed
            together: Everyone plays on this screen, with no clock. Nothing is put down to you
            sides: With `together`, names for the sides, such as Windows, Door
        """
        options = CheckersOptions(
            subtract, strict, seconds=seconds, computer=Difficulty(computer) if computer else None
        )
        if together or sides:
            await play_together(interaction, options, sides, opponent)
        else:
            await challenge(interaction, options, {1: guest_of(opponent)})

    @app_commands.command(extras=MOVE)
    @app_commands.rename(start="from")
    async def move(self, interaction: Interaction, start: str, to: str) -> None:
        """Move one of your checkers pieces by the card

        Args:
            start: Where your piece is now. 0 is a fresh one
            to: Where it lands, even past the end of the line
        """
        await moves.make_move(interaction, Move(read_integer(start), read_integer(to), slash=True))

    @move.autocomplete("start")
    async def own_pieces(self, interaction: Interaction, text: str) -> Choices:
        found = await look_up(interaction, play.own)
        if found is None:
            return []
        match, seat = found
        mine = sorted(set(match.game.pieces[seat])) if isinstance(match.game, Checkers) else []
        return [app_commands.Choice(name=number(at), value=str(at)) for at in mine if tidy(text).lstrip("+") in str(at)]

    @handles("button", move=True)
    async def open_form(self, interaction: Interaction, match_id: int, turn: int, start: int) -> None:
        tapped = board_ref(interaction, match_id, turn)
        match, left = await run(interaction, play.prompt, tapped)
        assert isinstance(match.game, Checkers)
        await moves.open_form(interaction, match_id, partial(form, match.game, match_id, start, own_clock(left)))

    @handles("move", move=True)
    async def submit_form(self, interaction: Interaction, match_id: int, turn: int, start: int) -> None:
        move = Move(start, read_integer(typed(interaction)))
        await moves.make_move(interaction, move, board_ref(interaction, match_id, turn))


COG = CheckersCog
