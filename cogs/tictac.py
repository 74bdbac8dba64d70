"""Tic Math Toe's commands, buttons and form."""

import discord
from discord import app_commands

from bot.inbound import MOVE, Cog, Interaction, handles, moves
from bot.inbound.invitations import challenge, play_together
from bot.inbound.moves import board_ref
from bot.inbound.options import Computer, Text, deck_names
from bot.inbound.replies import ask, tell
from bot.inbound.requests import guest_of, run, typed
from bot.rules.games.difficulty import Difficulty
from bot.rules.games.tictac import MOST_GAMES, Answer, Pass, Place, TicTac, TicTacOptions
from bot.transactions.learning import practice
from bot.transactions.matches import steals
from bot.transactions.matches.play import BoardRef, MoveMade
from bot.views.learning.practice import practice_screen
from bot.views.matches.board import own_clock
from bot.views.matches.tictac import form, line_up_form, lined_up

Square = app_commands.Range[int, 1, 9]


class TicTacCog(Cog):
    tictac = app_commands.Group(name="tictac", description="Tic Math Toe")

    @tictac.command()
    @app_commands.autocomplete(deck=deck_names)
    async def play(
        self,
        interaction: Interaction,
        opponent: discord.Member | None = None,
        computer: Computer | None = None,
        partner: discord.Member | None = None,
        opponent_partner: discord.Member | None = None,
        deck: Text | None = None,
        best_of: app_commands.Range[int, 1, MOST_GAMES] = 1,
        two_cards: bool = False,
        fading: bool = False,
        seconds: int | None = None,
        together: bool = False,
        sides: Text | None = None,
    ) -> None:
        """Play Tic Math Toe against a classmate, the computer, or whoever accepts

        Args:
            opponent: Who to challenge. Leave out to invite anyone
            computer: Play the computer instead
            partner: Your partner, for two against two
            opponent_partner: Your opponent's partner
            deck: Which flash cards to use. Own level gives each player their own
            best_of: How many games: an odd number
            two_cards: Two right cards earn one token
            fading: A side's fourth token lifts its oldest, so that few games are drawn
            seconds: Time to answer, from 10 up. 0 is untimed
            together: Everyone plays on this screen, with no clock. Nothing is put down to you
            sides: With `together`, names for the sides, such as Windows, Door
        """
        options = TicTacOptions(
            deck, best_of, two_cards, fading, seconds=seconds, computer=Difficulty(computer) if computer else None
        )
        if together or sides:
            await play_together(interaction, options, sides, opponent, partner, opponent_partner)
            return
        partners = {2: guest_of(partner), 3: guest_of(opponent_partner)} if partner or opponent_partner else {}
        await challenge(interaction, options, {1: guest_of(opponent), **partners})

    @app_commands.command(extras=MOVE)
    async def answer(self, interaction: Interaction, value: str, square: Square | None = None) -> None:
        """Answer or steal the card in Tic Math Toe, or answer your practice card

        Args:
            value: Your answer, such as 12 or -5
            square: Where your token goes if you are right: 1 to 9, in reading order
        """
        if not await self._went_to_practice(interaction, value):
            await moves.make_move(interaction, Answer(value, square and square - 1, slash=True))

    @app_commands.command(extras=MOVE)
    async def steal(self, interaction: Interaction, value: str, square: Square | None = None) -> None:
        """Answer the other side's Tic Math Toe card in secret, in case they pass. Or take an open steal

        Args:
            value: Your answer, such as 12 or -5
            square: Where your token goes if you steal it: 1 to 9, in reading order
        """
        answer = Answer(value, square and square - 1, slash=True)
        await self._show_steal(interaction, await run(interaction, steals.by_command, answer), None)

    async def _show_steal(self, interaction: Interaction, done: MoveMade | TicTac, tapped: BoardRef | None) -> None:
        if isinstance(done, MoveMade):
            await moves.show_move(interaction, done, tapped)
            return
        self.bot.rate_limit.refund(interaction.user.id)
        await tell(interaction, lined_up(done))
        self.bot.tidy_away(interaction.delete_original_response)

    @app_commands.command(name="pass", extras=MOVE)
    async def pass_(self, interaction: Interaction) -> None:
        """Pass your card. In Tic Math Toe, the other side may steal it"""
        if not await self._went_to_practice(interaction, None):
            await moves.make_move(interaction, Pass())

    async def _went_to_practice(self, interaction: Interaction, value: str | None) -> bool:
        shown = await run(interaction, practice.answer_if_practising, value)
        if shown:
            await tell(interaction, practice_screen(shown, self.bot.tiles.up))
        return shown is not None

    @app_commands.command(extras=MOVE)
    async def place(self, interaction: Interaction, square: Square) -> None:
        """Place the token that you have earned

        Args:
            square: 1 to 9, in reading order
        """
        await moves.make_move(interaction, Place(square - 1))

    @handles("square", move=True)
    async def open_form(self, interaction: Interaction, match_id: int, turn: int, square: int) -> None:
        tapped = board_ref(interaction, match_id, turn)
        match, left = await run(interaction, steals.open_form, tapped, square)
        game = match.game
        assert isinstance(game, TicTac)
        if match.seat_of(interaction.user.id) != game.seat:
            await ask(interaction, line_up_form(game, match_id, square))
            return
        game.check_open(square)
        await moves.open_form(interaction, match_id, lambda _: form(game, match_id, square, own_clock(left)))

    @handles("line-up", move=True)
    async def line_up(self, interaction: Interaction, match_id: int, card_number: int, square: int) -> None:
        answer = Answer(typed(interaction), square)
        tapped = board_ref(interaction, match_id)
        await self._show_steal(
            interaction, await run(interaction, steals.submit_form, tapped, card_number, answer), tapped
        )

    @handles("answer", move=True)
    async def submit_form(self, interaction: Interaction, match_id: int, turn: int, square: int) -> None:
        answer = Answer(typed(interaction), square)
        await moves.make_move(interaction, answer, board_ref(interaction, match_id, turn))

    @handles("pass", move=True)
    async def tap_pass(self, interaction: Interaction, match_id: int, turn: int) -> None:
        await moves.make_move(interaction, Pass(), board_ref(interaction, match_id, turn))

    @handles("place", move=True)
    async def tap_square(self, interaction: Interaction, match_id: int, turn: int, square: int) -> None:
        await moves.make_move(interaction, Place(square), board_ref(interaction, match_id, turn))

    @handles("winning-line", move=True)
    async def tap_winning_line(self, interaction: Interaction, square: int) -> None:
        await interaction.response.defer()  # it can be tapped only because a disabled button is dim


COG = TicTacCog
