"""Tournaments: the teacher's commands, the students' buttons, and the jobs that run the rounds."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.inbound import TEACHERS, Cog, Interaction, handles
from bot.inbound.home import refresh_home, show_home, tell_at_home
from bot.inbound.options import GAME_CHOICES, Text, deck_names, given, names_in_class
from bot.inbound.permissions import VOICE, check_can_post
from bot.inbound.replies import announce, ask, replace, tell, tell_list
from bot.inbound.requests import entered, request_of, run, selected
from bot.inbound.welcome import tell_with_welcome
from bot.rules import games
from bot.rules.games import tictac
from bot.rules.refusal import Refusal
from bot.rules.tournaments import pairing
from bot.rules.tournaments.controls import MORE_MINUTES, AddTime, Hold, LastRound
from bot.rules.tournaments.state import MOST_ROUNDS, Format, Stage
from bot.scheduler import NotYet, job
from bot.transactions.classes import home
from bot.transactions.learning import decks
from bot.transactions.tournaments import projector, rounds, tournaments
from bot.transactions.tournaments.tournaments import Ended, KeptApartInKnockout, View
from bot.views.classes.teacher_forms import tournament_form
from bot.views.common.components import Screen, route
from bot.views.common.deck_picker import MORE, more_decks
from bot.views.common.text import safe
from bot.views.tournaments import tournament_replies as replies
from bot.views.tournaments import tournaments as look
from bot.views.tournaments.projector import projector_screen
from bot.worker.process import Overloaded
from db import Job, NotSaved, Tx

log = logging.getLogger(__name__)

LARGE_FIELD = 40  # pairing this many would hold up other classes' replies

RoundNumber = app_commands.Range[int, 1, MOST_ROUNDS]
Minutes = app_commands.Range[int, 2, 240]


class TournamentsCog(Cog):
    tournament = app_commands.Group(name="tournament", description="Whole-class tournaments")

    @tournament.command(name="open", extras=TEACHERS)
    @app_commands.rename(planned="rounds")
    @app_commands.autocomplete(deck=deck_names)
    @app_commands.choices(game=GAME_CHOICES)
    async def open_sign_up(
        self,
        interaction: Interaction,
        game: str,
        format: Literal["swiss", "knockout"] = "swiss",
        planned: RoundNumber | None = None,
        minutes: Minutes | None = None,
        deck: Text | None = None,
        best_of: app_commands.Range[int, 1, tictac.MOST_GAMES] | None = None,
        two_cards: bool | None = None,
        fading: bool | None = None,
        subtract: bool | None = None,
        strict: bool | None = None,
        seconds: int | None = None,
    ) -> None:
        """Teachers: post the sign-up for a tournament

        Args:
            game: Which game
            format: In a Swiss, the default, nobody sits out
            planned: How many rounds of Swiss. Usually 4
            minutes: Fit the whole tournament into this long
            deck: Tic Math Toe: which flash cards to use. Usually each student's own level
            best_of: Tic Math Toe: games in a match. Left out, it is as many as fit in `minutes`, or else 3
            two_cards: Tic Math Toe: two right cards earn one token
            fading: Tic Math Toe: a side's fourth token lifts its oldest, so that few games are drawn
            subtract: Checkers: cards say add or subtract. Usually they do for each student who is ready
            strict: Checkers: from a third mistake on, the piece goes to the opponent. Usually on
            seconds: Time for a card, from 10 up. 0 is untimed
        """
        chosen = given(
            deck=deck,
            best_of=best_of,
            two_cards=two_cards,
            fading=fading,
            subtract=subtract,
            strict=strict,
            seconds=seconds,
        )
        await self._open(interaction, game, chosen, Format(format), planned, minutes)

    @handles("tournament-form", teachers=True)
    async def open_form(self, interaction: Interaction) -> None:
        await run(interaction, tournaments.bring_back)
        await run(interaction, tournaments.check_none_open)
        await ask(interaction, tournament_form(await run(interaction, home.last_choices)))

    @handles("tournament-open", teachers=True)
    async def submit_form(self, interaction: Interaction) -> None:
        form = entered(interaction)
        game, knockout = games.NAMES.index(form["game"]), form["format"] == Format.KNOCKOUT
        choices = (game, int(knockout), int(form["minutes"]), int(form.get("rules") == "fading"))
        if form["deck"] == MORE and games.has_option(form["game"], "deck"):
            own = list(await run(interaction, decks.own))
            question = "Pick the cards, and I will post the sign-up."
            await tell(interaction, more_decks(route("tournament-deck", *choices), own, question))
        else:
            await self.pick_deck(interaction, *choices, deck=form["deck"])

    @handles("tournament-deck", teachers=True)
    async def pick_deck(
        self, interaction: Interaction, game: int, knockout: int, minutes: int, fading: int, deck: str | None = None
    ) -> None:
        name = games.NAMES[game]
        asked = {"deck": deck or selected(interaction), "fading": bool(fading)}
        chosen = {option: value for option, value in asked.items() if games.has_option(name, option)}
        await self._open(
            interaction, name, chosen, Format.KNOCKOUT if knockout else Format.SWISS, None, minutes or None
        )

    async def _open(
        self,
        interaction: Interaction,
        game: str,
        chosen: Mapping[str, object],
        format: Format,
        planned: int | None,
        minutes: int | None,
    ) -> None:
        if isinstance(getattr(interaction.channel, "parent", None), discord.ForumChannel):
            raise Refusal("A forum has nowhere to put the tables. Open the tournament in a text channel.")
        if isinstance(interaction.channel, VOICE):
            raise Refusal(
                "A voice channel's chat has nowhere to put the tables. Open the tournament in a text channel."
            )
        check_can_post(interaction)
        await run(interaction, tournaments.bring_back)
        view = await run(interaction, tournaments.open_sign_up, game, chosen, format, planned, minutes)
        await refresh_home(interaction)
        message_id = await announce(interaction, look.live_screen(view))
        with suppress(NotSaved):  # the standings job will find it
            await self.db.run(Tx.change, view.tournament, message_id=message_id)
        if pinned := replies.pinned_students(view):
            await tell(interaction, pinned)

    @handles("include-pinned", teachers=True)
    async def include_pinned(self, interaction: Interaction, tournament_id: int) -> None:
        await run(interaction, tournaments.include_pinned, tournament_id)
        await replace(interaction, "Everyone gets this tournament's cards, from the next round that starts.")

    @tournament.command(extras=TEACHERS)
    async def start(self, interaction: Interaction, minutes: Minutes | None = None) -> None:
        """Teachers: pair the first round. Later rounds follow by themselves

        Args:
            minutes: Fit the whole tournament into this long, if that has changed since you opened it
        """
        await self.tap_start(interaction, None, minutes)

    @handles("start", teachers=True)
    async def tap_start(self, interaction: Interaction, tournament_id: int | None, minutes: int | None = None) -> None:
        try:
            state = await run(interaction, tournaments.start, tournament_id, minutes, as_swiss=False)
        except KeptApartInKnockout as refused:
            await tell(interaction, replies.not_started(refused, minutes, await names_in_class(interaction)))
        else:
            await tell_at_home(interaction, replies.started(state))

    @handles("start-swiss", teachers=True)
    async def start_as_swiss(self, interaction: Interaction, tournament_id: int, minutes: int) -> None:
        state = await run(interaction, tournaments.start, tournament_id, minutes or None, as_swiss=True)
        await show_home(interaction, replies.started(state))

    @handles("hold", teachers=True)
    async def hold(self, interaction: Interaction, tournament_id: int, number: int, on: int) -> None:
        await run(interaction, tournaments.control, tournament_id, Hold(number, bool(on)))
        await show_home(interaction)

    @handles("last-round", teachers=True)
    async def last_round(self, interaction: Interaction, tournament_id: int, number: int, on: int) -> None:
        state = await run(interaction, tournaments.control, tournament_id, LastRound(number, bool(on)))
        await show_home(interaction, replies.made_last(state, await names_in_class(interaction)) if on else None)

    @handles("add-time", teachers=True)
    async def add_time(self, interaction: Interaction, tournament_id: int, number: int) -> None:
        await run(interaction, tournaments.control, tournament_id, AddTime(number))
        await show_home(interaction, f"Round {number} has {MORE_MINUTES} more minutes, and so has the tournament.")

    @handles("slide", teachers=True)
    async def turn_slide(self, interaction: Interaction, tournament_id: int, slide: int) -> None:
        await run(interaction, projector.turn_to, tournament_id, slide)
        shown = await self.db.scan(projector.to_draw, tournament_id)
        assert shown
        await replace(interaction, projector_screen(shown, self.bot.tiles.up))

    @tournament.command(extras=TEACHERS)
    async def end(self, interaction: Interaction) -> None:
        """Teachers: finish now. Matches under way count as they stand, unless the round has barely begun"""
        await tell(interaction, replies.has_ended(await run(interaction, tournaments.end, None)))

    @handles("end-tournament", teachers=True)
    async def ask_to_end(self, interaction: Interaction, tournament_id: int) -> None:
        await self._after_asking(
            interaction, tournament_id, await run(interaction, tournaments.if_ended, tournament_id)
        )

    @handles("tournament-ended", teachers=True)
    async def confirm_end(self, interaction: Interaction, tournament_id: int, on: int, counted: int) -> None:
        ended = await run(interaction, tournaments.end, tournament_id, (on, counted))
        await self._after_asking(interaction, tournament_id, ended, again=True)

    async def _after_asking(
        self, interaction: Interaction, tournament_id: int, ended: Ended, again: bool = False
    ) -> None:
        if ended.done:
            await show_home(interaction, replies.has_ended(ended))
        else:
            await replace(interaction, replies.end_question(ended, tournament_id, again))

    @tournament.command(extras=TEACHERS)
    async def remove(self, interaction: Interaction, student: discord.User, undo: bool = False) -> None:
        """Teachers: take a player out. A match under way goes to their opponent

        Args:
            student: Who to take out
            undo: Put them back, in their match too if its round is still on
        """
        change = await run(interaction, tournaments.remove, student.id, undo)
        done = replies.taken_out(change, "`undo: True`") if change and not undo else replies.put_back(change)
        await tell(interaction, f"**{safe(student.display_name)}**: {done}")

    @tournament.command(extras=TEACHERS)
    async def correct(
        self,
        interaction: Interaction,
        student: discord.User,
        result: Literal["win", "draw", "loss", "void"],
        round: RoundNumber | None = None,
    ) -> None:
        """Teachers: set the result of a match. Standings and weekly points follow

        Args:
            student: Either player in the match
            result: What it was for that student
            round: Which round. Usually that of their latest finished match
        """
        done = await run(interaction, tournaments.correct, student.id, round, result)
        await tell(interaction, replies.corrected(done, await names_in_class(interaction)))

    @tournament.command()
    async def join(self, interaction: Interaction) -> None:
        """Join the tournament, or come back to it"""
        await self.tap_join(interaction, None)

    @handles("join")
    async def tap_join(self, interaction: Interaction, tournament_id: int | None) -> None:
        state = await run(interaction, tournaments.join, tournament_id)
        when = "" if state.stage is Stage.SIGN_UP else " from the next round"
        joined = f"You are in{when}. I will ping you when your table is ready. Meanwhile, try `/practice`."
        await refresh_home(interaction)
        await tell_with_welcome(interaction, Screen(joined))

    @tournament.command()
    async def leave(self, interaction: Interaction) -> None:
        """Leave the tournament after your present match"""
        await self.tap_leave(interaction, None)

    @handles("withdraw")
    async def tap_leave(self, interaction: Interaction, tournament_id: int | None) -> None:
        await run(interaction, tournaments.leave, tournament_id)
        await tell(
            interaction, "You will not be paired again, unless you use `/tournament join` before the next round."
        )

    @tournament.command()
    async def standings(self, interaction: Interaction) -> None:
        """The standings, and your own place, in private"""
        view = await run(interaction, tournaments.latest)
        await self._tell_place(interaction, view, look.live_screen(view).embed)

    @handles("my-place")
    async def tap_place(self, interaction: Interaction, tournament_id: int) -> None:
        await self._tell_place(interaction, await run(interaction, tournaments.latest, tournament_id), None)

    async def _tell_place(self, interaction: Interaction, view: View, embed: discord.Embed | None) -> None:
        if request_of(interaction).person.teaches(view.klass):
            await tell_list(
                interaction, "Full standings", look.teachers_table(view), route("my-place", view.tournament.id)
            )
        else:
            did = await run(interaction, tournaments.highlights, view.tournament)
            await tell(interaction, Screen(look.own_place(view, interaction.user.id, did), embed))

    @job(Job.ROUND)
    async def tick(self, tournament_id: int) -> None:
        await self.bot.connection.confirm()  # or a cap would run down while nobody could move
        if asked := await self.db.run(rounds.tick, tournament_id):
            try:
                await self._start_round(tournament_id, asked)
            except NotSaved:
                raise
            except Exception as error:
                log.exception("Tournament %s could not start a round", tournament_id)
                await self.db.run(rounds.cannot_start, tournament_id, overloaded=isinstance(error, Overloaded))
                raise NotYet("the round could not start") from error

    async def _start_round(self, tournament_id: int, asked: rounds.ToPair) -> None:
        elsewhere = self.bot.worker.call_at_once if len(asked.state.present) > LARGE_FIELD else asyncio.to_thread
        paired = await elsewhere(pairing.next_round, asked.state, asked.apart)
        await self.bot.catch_up_levels(asked.state.present)
        await self.db.run(rounds.seat_round, tournament_id, asked, paired)
