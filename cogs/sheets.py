"""A student's way through a starter or a check."""

from bot.inbound import Cog, Interaction, handles
from bot.inbound.replies import ask, replace, tell, tell_list
from bot.inbound.requests import entered, run
from bot.inbound.welcome import tell_with_welcome
from bot.rules.sheets.sheet import Sitting
from bot.transactions.sheets import checks, starters
from bot.views.common.components import route
from bot.views.sheets.checks import check_screen, going_over_mine
from bot.views.sheets.sheets import sheet_form
from bot.views.sheets.starters import starter_screen


class SheetsCog(Cog):
    """A whole class sends sheets at once, so they are handled as moves are, with no follow-up."""

    @handles("starter-start")
    async def start_starter(self, interaction: Interaction, starter_id: int) -> None:
        await tell_with_welcome(interaction, starter_screen(await run(interaction, starters.show, starter_id)))

    @handles("starter-sheet", move=True)
    async def open_starter_sheet(self, interaction: Interaction, starter_id: int) -> None:
        found = await run(interaction, starters.open_sheet, starter_id)
        if isinstance(found, Sitting):
            await ask(interaction, sheet_form("starter", starter_id, found))
        else:
            await replace(interaction, starter_screen(found))

    @handles("starter-answers", move=True)
    async def submit_starter_sheet(self, interaction: Interaction, starter_id: int, turn: int) -> None:
        shown = await run(interaction, starters.answer, starter_id, turn, entered(interaction))
        await replace(interaction, starter_screen(shown))

    @handles("check-start")
    async def start_check(self, interaction: Interaction, check_id: int) -> None:
        await tell_with_welcome(interaction, check_screen(await run(interaction, checks.show, check_id)))

    @handles("check-sheet", move=True)
    async def open_check_sheet(self, interaction: Interaction, check_id: int) -> None:
        found = await run(interaction, checks.open_sheet, check_id)
        if isinstance(found, Sitting):
            await ask(interaction, sheet_form("check", check_id, found))
        else:
            await replace(interaction, check_screen(found))

    @handles("check-answers", move=True)
    async def submit_check_sheet(self, interaction: Interaction, check_id: int, turn: int) -> None:
        shown = await run(interaction, checks.answer, check_id, turn, entered(interaction))
        await replace(interaction, check_screen(shown))

    @handles("check-answers-of", move=True)
    async def go_over(self, interaction: Interaction, check_id: int) -> None:
        shown = await run(interaction, checks.show, check_id)
        if shown.score:
            await tell_list(interaction, "Your check", going_over_mine(shown), route("check-answers-of", check_id))
        else:
            await tell(interaction, check_screen(shown))
