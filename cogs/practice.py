"""Private practice."""

from discord import app_commands

from bot.rules.answers import read_answer
from bot.runner import practice
from bot.ui.options import Text, deck_names
from bot.ui.practice import practice_screen
from bot.ui.replies import Interaction, ask, replace, tell, typed, visit_of
from bot.ui.router import Cog, tap
from bot.ui.screen import number_form, route


class Practice(Cog):
    @app_commands.command(name="practice")
    @app_commands.autocomplete(deck=deck_names)
    async def begin(self, interaction: Interaction, deck: Text | None = None) -> None:
        """Ten private, untimed cards. Ones you missed before come back

        Args:
            deck: Which flash cards to use
        """
        await tell(interaction, practice_screen(await self.db.run(practice.begin, visit_of(interaction), deck)))

    @tap("practise-again")
    async def again(self, interaction: Interaction) -> None:
        await replace(interaction, practice_screen(await self.db.run(practice.again, visit_of(interaction))))

    @tap("practice-card")
    async def open_form(self, interaction: Interaction, sitting_id: int, done: int) -> None:
        _, sitting = await self.db.run(practice.at_card, visit_of(interaction), (sitting_id, done))
        form = number_form("Practice", f"{sitting.state.card} = ?", route("practice-answer", sitting_id, done))
        await ask(interaction, form)

    @tap("practice-answer")
    async def submit_form(self, interaction: Interaction, sitting_id: int, done: int) -> None:
        await self._mark(interaction, read_answer(typed(interaction)), (sitting_id, done))

    @tap("practice-pass")
    async def show_me(self, interaction: Interaction, sitting_id: int, done: int) -> None:
        await self._mark(interaction, None, (sitting_id, done))

    async def _mark(self, interaction: Interaction, value: int | None, turn: practice.Turn) -> None:
        sitting = await self.db.run(practice.answer, visit_of(interaction), value, turn)
        await replace(interaction, practice_screen(sitting))
