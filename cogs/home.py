"""The home screen and the rules."""

from discord import app_commands

from bot.inbound import Cog, Interaction, run
from bot.inbound.home import show_home
from bot.inbound.options import GAME_CHOICES
from bot.inbound.replies import replace, tell, tell_list
from bot.inbound.router import for_teachers, handles
from bot.rules import games
from bot.transactions.classes import home, roster
from bot.views.classes import guide
from bot.views.classes import home as look


class HomeCog(Cog):
    @app_commands.command()
    @handles("home")
    async def help(self, interaction: Interaction) -> None:
        """Start here: play, practise, do homework or run your class"""
        await tell(interaction, look.home(await run(interaction, home.moment)))

    @handles("refresh")
    async def refresh(self, interaction: Interaction) -> None:
        await show_home(interaction)

    @handles("teacher-more", teachers=True)
    async def unfold(self, interaction: Interaction) -> None:
        await replace(interaction, look.more(await run(interaction, home.moment)))

    @handles("student-home")
    async def student_home(self, interaction: Interaction) -> None:
        await replace(interaction, look.for_student(await run(interaction, home.moment)))

    @handles("commands")
    async def list_commands(self, interaction: Interaction) -> None:
        teacher = await run(interaction, roster.is_teacher)
        every = (command for command in self.bot.tree.walk_commands() if isinstance(command, app_commands.Command))
        theirs = [(c.qualified_name, c.description) for c in every if teacher or not for_teachers(c)]
        await tell_list(interaction, "Points and commands", guide.command_lines(theirs), "commands")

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
