"""Looking after students, one at a time and in private."""

from typing import Literal

import discord
from discord import app_commands

from bot.inbound import Cog, Interaction, handles
from bot.inbound.options import Text, deck_names_or_default, given, names_in_class
from bot.inbound.replies import tell, tell_list
from bot.inbound.requests import person_of, run
from bot.transactions.classes import moving, students
from bot.views.classes.students import kept_apart, moved, student_line
from bot.views.common.text import count, plain, safe
from bot.views.tournaments.tournament_replies import put_back, taken_out

_EXTRA_TIME = {"none": 1, "×1.5": 1.5, "×2": 2, "untimed": 0}


class StudentsCog(Cog):
    @app_commands.command()
    @app_commands.autocomplete(deck=deck_names_or_default)
    async def student(
        self,
        interaction: Interaction,
        student: discord.Member,
        real_name: app_commands.Range[str, 1, 60] | None = None,
        extra_time: Literal["none", "×1.5", "×2", "untimed"] | None = None,
        deck: Text | None = None,
        bench: bool | None = None,
    ) -> None:
        """Teachers: add a student to the roster, or privately see or change their settings

        Args:
            student: Who
            real_name: Only teachers see it. A single - removes it
            extra_time: For every card, from now on. Boards show only the class's clock
            deck: Their own flash cards, in Tic Math Toe and practice. Classmates see them on a shared board
            bench: True stops them playing until you set it to False
        """
        changes = given(extra_time=extra_time and _EXTRA_TIME[extra_time])
        if real_name:
            changes["real_name"] = None if real_name.strip() == "-" else plain(real_name, 60)
        if deck:
            changes["deck"] = None if deck.casefold() == "default" else deck
        result, change = await run(interaction, students.set_student, person_of(student), bench, **changes)
        lines = [f"On the roster: {student_line(result, await names_in_class(interaction))}"]
        if changes.get("deck"):
            lines.append(
                "Nobody is told, but a shared board shows each card, so classmates may notice that theirs differ."
            )
        if change:
            lines.append(taken_out(change, "`bench: False`") if bench else put_back(change))
        await tell(interaction, "\n".join(lines))

    @app_commands.command()
    async def move(self, interaction: Interaction, student: discord.Member, to: discord.TextChannel) -> None:
        """Teachers: take a student to another class in this server, with their level and history

        Args:
            student: Who. They must be in this channel's class
            to: The channel of their new class
        """
        done = await run(interaction, moving.move, person_of(student), to.id)
        await tell(interaction, moved(done, to.id))
        await self.bot.catch_up_levels([done.player.id])

    @app_commands.command()
    @handles("roster", teachers=True)
    async def roster(self, interaction: Interaction) -> None:
        """Teachers: list this class's students and their settings"""
        listed = await run(interaction, students.of_class)
        names = await names_in_class(interaction)
        by_id = {student.player.id: student for student in listed}
        lines = [student_line(by_id[player], names) for player in names.in_order(by_id)]
        empty = ["Students join by playing, or you can add them with `/class student`."]
        await tell_list(interaction, count(len(listed), "student"), lines or empty, "roster")

    @app_commands.command()
    async def apart(
        self, interaction: Interaction, first: discord.Member, second: discord.Member, on: bool = True
    ) -> None:
        """Teachers: keep two students from being paired or playing each other

        Args:
            first: One student
            second: The other
            on: False lets them meet again
        """
        meeting = await run(interaction, students.keep_apart, person_of(first), person_of(second), on)
        pair = f"{safe(first.display_name)} and {safe(second.display_name)}"
        await tell(interaction, kept_apart(pair, meeting) if on else f"{pair} can meet again.")
