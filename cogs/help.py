"""Help and the rules."""

from discord import app_commands

from bot.inbound.client import Cog, Interaction
from bot.inbound.options import GAME_CHOICES
from bot.inbound.replies import replace, request_of, tell
from bot.inbound.router import handles
from bot.rules import games
from bot.runner import roster
from bot.views import guide


class Help(Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """What you can do with Math Club, and how points work"""
        await tell(interaction, guide.help_for(await self.db.run(roster.is_teacher, request_of(interaction))))

    @app_commands.command()
    @app_commands.choices(game=GAME_CHOICES)
    async def rules(self, interaction: Interaction, game: str = games.NAMES[0]) -> None:
        """How to play, with an example

        Args:
            game: Which game
        """
        await tell(interaction, guide.rules_screen(games.NAMES.index(game)))

    @handles("rules")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await replace(interaction, guide.rules_screen(page))

    @handles("never-mind")
    async def never_mind(self, interaction: Interaction) -> None:
        await replace(interaction, "Nothing has changed.")
        self.bot.tidy_away(interaction.delete_original_response)
