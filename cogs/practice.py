"""Private practice."""

from discord import app_commands

from bot.inbound import Cog, Interaction, handles
from bot.inbound.options import Text, deck_names
from bot.inbound.replies import ask, replace, tell
from bot.inbound.requests import note_of, run, selected, typed
from bot.inbound.welcome import tell_with_welcome
from bot.rules.cards import MAP
from bot.transactions.learning import decks, practice
from bot.views.common.components import Screen
from bot.views.common.deck_picker import MORE, more_decks
from bot.views.learning.practice import practice_form, practice_screen


class PracticeCog(Cog):
    @app_commands.command(name="practice")
    @app_commands.autocomplete(deck=deck_names)
    @handles("practise")
    async def begin(self, interaction: Interaction, deck: Text | None = None) -> None:
        """Ten private, untimed cards at your level. Ones you missed before come back

        Args:
            deck: Which flash cards to use
        """
        await tell_with_welcome(interaction, self._screen(await run(interaction, practice.begin, deck)))

    @handles("practise-deck")
    async def pick_deck(self, interaction: Interaction) -> None:
        if (deck := selected(interaction)) == MORE:
            own = list(await run(interaction, decks.own))
            await replace(interaction, more_decks("practise-deck", own, "What would you like to practise?"))
        else:
            await replace(interaction, self._screen(await run(interaction, practice.begin, deck)))

    @handles("practise-skill")
    async def practise_skill(self, interaction: Interaction) -> None:
        skill = next(skill for skill in MAP if skill.key == note_of(interaction))
        await tell(interaction, self._screen(await run(interaction, practice.begin_on_skill, skill)))

    @handles("practise-again")
    async def again(self, interaction: Interaction) -> None:
        await replace(interaction, self._screen(await run(interaction, practice.again)))

    @handles("practise-homework")
    async def turn_to_homework(self, interaction: Interaction, homework_id: int) -> None:
        await replace(interaction, self._screen(await run(interaction, practice.begin_homework, homework_id)))

    @handles("practise-waiting")
    async def while_waiting(self, interaction: Interaction) -> None:
        await tell(interaction, self._screen(await run(interaction, practice.begin_while_waiting)))

    @handles("practise-misses")
    async def practise_misses(self, interaction: Interaction, match_id: int) -> None:
        await replace(interaction, self._screen(await run(interaction, practice.begin_on_misses, match_id)))

    @handles("practice-card")
    async def open_form(self, interaction: Interaction, run_id: int, turn: int) -> None:
        await ask(interaction, practice_form(*await run(interaction, practice.to_answer, (run_id, turn))))

    @handles("practice-hint")
    async def hint(self, interaction: Interaction, run_id: int, turn: int) -> None:
        await replace(interaction, self._screen(await run(interaction, practice.ask_for_a_hint, (run_id, turn))))

    @handles("practice-answer")
    async def submit_form(self, interaction: Interaction, run_id: int, turn: int) -> None:
        await self._mark(interaction, typed(interaction), (run_id, turn))

    @handles("practice-pass")
    async def show_me(self, interaction: Interaction, run_id: int, turn: int) -> None:
        await self._mark(interaction, None, (run_id, turn))

    async def _mark(self, interaction: Interaction, value: str | None, turn: practice.Turn) -> None:
        await replace(interaction, self._screen(await run(interaction, practice.answer, value, turn)))

    def _screen(self, shown: practice.Shown) -> Screen:
        return practice_screen(shown, self.bot.tiles.up)
