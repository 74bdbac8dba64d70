"""Erasing a student, a term or a class. Each asks first."""

from discord import app_commands

from bot.inbound import Cog, Interaction, handles, run
from bot.inbound.options import Text, names_in_class, roster_names
from bot.inbound.replies import confirm, replace
from bot.transactions.classes import erasing, roster
from bot.transactions.classes.erasing import Term
from bot.transactions.reports import progress
from bot.views.common.components import route
from db import Class

_UNDER_WAY = "I am still deleting the old answers, which can take a minute. You need not wait."
_FOR_GOOD = "This cannot be undone, so use `/class export` first if you want a copy."


def _which(klass: Class) -> str:
    return f"the class in <#{klass.channel_id}>" if klass.channel_id else "the server's class (not any channel's own)"


class ErasingCog(Cog):
    @app_commands.command()
    @app_commands.autocomplete(student=roster_names)
    async def forget(self, interaction: Interaction, student: Text) -> None:
        """Teachers: erase one student's data, even if they have left the server

        Args:
            student: Pick from the roster
        """
        player = await run(interaction, roster.student, student)
        name = (await names_in_class(interaction)).for_teacher(player.id)
        question = f"Erase the name, answers and points of **{name}** from this class? {_FOR_GOOD}"
        await confirm(interaction, question, "Erase this student", route("forget-player", player.id))

    @handles("forget-player", teachers=True)
    async def confirm_forget(self, interaction: Interaction, player_id: int) -> None:
        await run(interaction, erasing.erase_student, player_id)
        await replace(interaction, "Erased. Their opponents keep what they earned.")

    @app_commands.command(name="new-term")
    async def new_term(self, interaction: Interaction) -> None:
        """Teachers: clear all answers, results and points, and keep the roster, settings, decks and levels"""
        klass = await run(interaction, erasing.idle_class)
        question = f"Delete every answer, result, point and closed homework in {_which(klass)}? "
        question += "The roster, settings, decks and levels stay, with a summary of each student's term."
        await confirm(
            interaction, f"{question} {_FOR_GOOD}", "Start a new term", route("new-term", klass.id, klass.term)
        )

    @handles("new-term", teachers=True)
    async def confirm_new_term(self, interaction: Interaction, class_id: int, term: int) -> None:
        await run(interaction, erasing.check_same, Term(class_id, term))
        await replace(interaction, "Keeping each student's level and a summary of the term…")
        await self.bot.catch_up_levels(await run(interaction, roster.everyone))
        kept = await self.bot.worker.read(class_id, progress.to_keep, class_id)
        gone = await run(interaction, erasing.new_term, Term(class_id, term), kept)
        await interaction.edit_original_response(
            content="A new term has begun." if gone else f"A new term has begun. {_UNDER_WAY}"
        )

    @app_commands.command()
    async def erase(self, interaction: Interaction) -> None:
        """Teachers: erase everything about this class"""
        klass = await run(interaction, erasing.idle_class)
        question = f"Erase {_which(klass)}, with its roster, answers, results, settings and decks? {_FOR_GOOD}"
        await confirm(interaction, question, "Erase the class", route("erase-class", klass.id, klass.term))

    @handles("erase-class", teachers=True)
    async def confirm_erase(self, interaction: Interaction, class_id: int, term: int) -> None:
        gone = await run(interaction, erasing.erase_class, Term(class_id, term))
        await replace(interaction, "The class is erased." if gone else f"The roster is erased. {_UNDER_WAY}")
