"""Beginning a starter or a check, and seeing what a check shows."""

from contextlib import suppress

from discord import app_commands

from bot.files.illustrated_report import illustrated_check
from bot.files.paper_check import paper_check
from bot.inbound import Cog, Interaction, handles, run
from bot.inbound.home import refresh_home, tell_at_home
from bot.inbound.options import Text, deck_names
from bot.inbound.permissions import check_can_post
from bot.inbound.replies import announce, ask, replace, tell, tell_list, think
from bot.inbound.requests import entered, page_of, selected
from bot.rules.refusal import Refusal
from bot.rules.sheets.checks import MOST_CARDS
from bot.rules.sheets.starters import MOST_MINUTES
from bot.transactions.classes import home
from bot.transactions.learning import decks
from bot.transactions.sheets import checks, starters
from bot.views.classes.teacher_forms import check_form, starter_form
from bot.views.common.components import Screen, route
from bot.views.common.deck_picker import MORE, more_decks
from bot.views.sheets import checks as look
from bot.views.sheets.starters import starter_post
from db import NotSaved, Tx
from db.sheets import Check, Starter


class ClassSheetsCog(Cog):
    @app_commands.command()
    @app_commands.autocomplete(deck=deck_names)
    @handles("starter", teachers=True)
    async def starter(
        self,
        interaction: Interaction,
        minutes: app_commands.Range[int, 1, MOST_MINUTES] | None = None,
        deck: Text | None = None,
    ) -> None:
        """Teachers: a few minutes of cards for everyone, towards the class's record

        Args:
            minutes: How long. Usually as last time, or 5
            deck: Which flash cards. Usually as last time, or those at each student's own level
        """
        await self._begin_starter(interaction, minutes, deck)

    async def _begin_starter(self, interaction: Interaction, minutes: int | None, deck: str | None) -> None:
        check_can_post(interaction)
        now = await run(interaction, starters.begin, minutes, deck)
        await self.bot.tiles.drawing(
            lambda tiles: self._post_sheets(interaction, now.starter, starter_post(now, tiles))
        )

    async def _post_sheets(self, interaction: Interaction, row: Starter | Check, screen: Screen) -> None:
        await refresh_home(interaction)
        message_id = await announce(interaction, screen)
        with suppress(NotSaved):  # its job will find it
            await self.db.run(Tx.change, row, message_id=message_id)

    @handles("starter-form", teachers=True)
    async def open_starter_form(self, interaction: Interaction) -> None:
        await ask(interaction, starter_form(await run(interaction, home.last_choices)))

    @handles("starter-set", teachers=True)
    async def submit_starter_form(self, interaction: Interaction) -> None:
        form = entered(interaction)
        if form["deck"] == MORE:
            await self._offer_more_decks(interaction, route("starter-deck", int(form["minutes"])))
        else:
            await self._begin_starter(interaction, int(form["minutes"]), form["deck"])

    @handles("starter-deck", teachers=True)
    async def pick_starter_deck(self, interaction: Interaction, minutes: int) -> None:
        await self._begin_starter(interaction, minutes, selected(interaction))

    async def _offer_more_decks(self, interaction: Interaction, custom_id: str) -> None:
        own = list(await run(interaction, decks.own))
        await tell(interaction, more_decks(custom_id, own, "Pick the cards, and it will begin."))

    @handles("starter-end", teachers=True)
    async def end_starter(self, interaction: Interaction, starter_id: int) -> None:
        await run(interaction, starters.end, starter_id)
        await tell_at_home(interaction, "The bell has rung. Students can still finish the sheet that they have open.")

    @handles("starter-slide", teachers=True)
    async def turn_starter_slide(self, interaction: Interaction, starter_id: int, slide: int) -> None:
        now = await run(interaction, starters.turn_to, starter_id, slide)
        await replace(interaction, starter_post(now, self.bot.tiles.up))

    @app_commands.command()
    @app_commands.autocomplete(deck=deck_names)
    async def check(
        self,
        interaction: Interaction,
        deck: Text | None = None,
        cards: app_commands.Range[int, 1, MOST_CARDS] | None = None,
        again: bool = False,
    ) -> None:
        """Teachers: give everyone the same cards, to see what they know and whether they have learnt

        Args:
            deck: Which flash cards. Usually some of every skill
            cards: How many. Usually 20
            again: Repeat the last check with other numbers, and compare the two
        """
        if again and cards:
            raise Refusal("A check that is done again has as many cards as before. Leave out `cards`.")
        check_can_post(interaction)
        if again:
            await self._post_check(interaction, await run(interaction, checks.begin_again, None, deck))
        else:
            await self._begin_check(interaction, deck, cards)

    async def _begin_check(self, interaction: Interaction, deck: str | None, cards: int | None) -> None:
        check_can_post(interaction)
        await self._post_check(interaction, await run(interaction, checks.begin, deck, cards))

    async def _post_check(self, interaction: Interaction, check: Check) -> None:
        await self._post_sheets(interaction, check, look.check_post(check))

    @handles("check-form", teachers=True)
    async def open_check_form(self, interaction: Interaction) -> None:
        await ask(interaction, check_form(await run(interaction, home.last_choices)))

    @handles("check-set", teachers=True)
    async def submit_check_form(self, interaction: Interaction) -> None:
        form = entered(interaction)
        if form["deck"] == MORE:
            await self._offer_more_decks(interaction, route("check-deck", int(form["cards"])))
        else:
            await self._begin_check(interaction, form["deck"], int(form["cards"]))

    @handles("check-deck", teachers=True)
    async def pick_check_deck(self, interaction: Interaction, cards: int) -> None:
        await self._begin_check(interaction, selected(interaction), cards)

    @handles("check-again", teachers=True)
    async def check_again(self, interaction: Interaction, check_id: int) -> None:
        check_can_post(interaction)
        await self._post_check(interaction, await run(interaction, checks.begin_again, check_id))

    async def _results(self, interaction: Interaction, check_id: int) -> checks.CheckResults:
        check = await run(interaction, checks.of_class, check_id)
        return await self.bot.worker.scan(check.class_id, checks.results, check.id)

    @handles("check-results", teachers=True)
    async def show_results(self, interaction: Interaction, check_id: int) -> None:
        await think(interaction)
        found = await self._results(interaction, check_id)
        await tell(interaction, look.results_screen(found, page_of(interaction) or 1))

    @handles("check-close", teachers=True)
    async def close_check(self, interaction: Interaction, check_id: int) -> None:
        await run(interaction, checks.close, check_id)
        await replace(interaction, look.results_screen(await self._results(interaction, check_id), 1))

    @handles("check-picture", teachers=True)
    async def show_picture(self, interaction: Interaction, check_id: int) -> None:
        await think(interaction)
        check = await run(interaction, checks.of_class, check_id)
        picture = await self.bot.worker.read(check.class_id, illustrated_check, check.id)
        await tell(interaction, "Each row is a student, and each column a skill. Tap to enlarge it.", [picture])
        await self.list_scores(interaction, check_id)

    @handles("check-scores", teachers=True)
    async def list_scores(self, interaction: Interaction, check_id: int) -> None:
        lines = look.student_by_student(await self._results(interaction, check_id))
        await tell_list(interaction, "Student by student", lines, route("check-scores", check_id))

    @handles("check-print", teachers=True)
    async def print_check(self, interaction: Interaction, check_id: int) -> None:
        await think(interaction)
        paper = paper_check(await run(interaction, checks.of_class, check_id))
        await tell(
            interaction, "Download this, open it in a browser and print it. Its last page has the answers.", [paper]
        )
