"""Private practice, and doing homework."""

from discord import app_commands

from bot.inbound.client import Cog, Interaction
from bot.inbound.options import Text, deck_names
from bot.inbound.replies import ask, replace, request_of, tell, typed
from bot.inbound.router import handles
from bot.rules.answers import read_answer
from bot.runner import practising, set_work
from bot.views.homework import own_progress
from bot.views.practice_card import practice_screen
from bot.views.screen import number_form, route


class Practice(Cog):
    @app_commands.command(name="practice")
    @app_commands.autocomplete(deck=deck_names)
    @handles("practise")
    async def begin(self, interaction: Interaction, deck: Text | None = None) -> None:
        """Ten private, untimed cards at your level. Ones you missed before come back

        Args:
            deck: Which flash cards to use
        """
        await tell(interaction, practice_screen(await self.db.run(practising.begin, request_of(interaction), deck)))

    @handles("practise-again")
    async def again(self, interaction: Interaction) -> None:
        await replace(interaction, practice_screen(await self.db.run(practising.again, request_of(interaction))))

    @handles("practise-waiting")
    async def while_waiting(self, interaction: Interaction) -> None:
        await tell(
            interaction, practice_screen(await self.db.run(practising.begin_while_waiting, request_of(interaction)))
        )

    @handles("practise-misses")
    async def practise_misses(self, interaction: Interaction, match_id: int) -> None:
        run = await self.db.run(practising.begin_on_misses, request_of(interaction), match_id)
        await replace(interaction, practice_screen(run))

    @handles("practice-card")
    async def open_form(self, interaction: Interaction, run_id: int, done: int) -> None:
        _, run = await self.db.run(practising.at_card, request_of(interaction), (run_id, done))
        form = number_form("Practice", route("practice-answer", run_id, done), run.state.card, "Your answer")
        await ask(interaction, form)

    @handles("practice-answer")
    async def submit_form(self, interaction: Interaction, run_id: int, done: int) -> None:
        await self._mark(interaction, read_answer(typed(interaction)), (run_id, done))

    @handles("practice-pass")
    async def show_me(self, interaction: Interaction, run_id: int, done: int) -> None:
        await self._mark(interaction, None, (run_id, done))

    async def _mark(self, interaction: Interaction, value: int | None, turn: practising.Turn) -> None:
        await replace(
            interaction, practice_screen(await self.db.run(practising.answer, request_of(interaction), value, turn))
        )

    @app_commands.command()
    @handles("homework")
    async def homework(self, interaction: Interaction) -> None:
        """How far you have got with your homework, in private"""
        await tell(interaction, own_progress(*await self.db.run(set_work.mine, request_of(interaction))))

    @handles("homework-start")
    async def start_homework(self, interaction: Interaction) -> None:
        await tell(interaction, practice_screen(await self.db.run(practising.begin_homework, request_of(interaction))))
