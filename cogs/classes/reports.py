"""What to reteach, and the records behind it."""

from typing import Literal

import discord
from discord import app_commands

from bot.files import export
from bot.files.illustrated_report import illustrated
from bot.inbound.client import Cog, Interaction
from bot.inbound.replies import request_of, tell, tell_list, think
from bot.inbound.router import handles
from bot.rules.refusal import Refusal
from bot.runner import privacy, reports
from bot.runner.reports import Period
from bot.views.report import report_panel, student_by_student
from bot.views.text import count
from db.players import Player

PeriodName = Literal["today", "this week", "last week", "the term"]


class Reports(Cog):
    @app_commands.command()
    async def report(
        self, interaction: Interaction, period: PeriodName | None = None, student: discord.User | None = None
    ) -> None:
        """Teachers: who has played, the most-missed facts, and repeated mistakes

        Args:
            period: Usually this week, or last week if this one is empty
            student: Just one student, with their trend. Fit to show a parent
        """
        request = request_of(interaction)
        await think(interaction)
        player = await self.db.run(privacy.student, request, str(student.id)) if student else None
        if player and player.teacher:
            raise Refusal("Teachers are not in the class's figures. `/stats` shows your own.")
        finding = (
            self.db.run(reports.scope, request, Period(period)) if period else self.db.run(reports.latest_week, request)
        )
        await self._send(interaction, await finding, player)

    @handles("debrief", teachers=True)
    async def debrief(self, interaction: Interaction, tournament_id: int) -> None:
        await think(interaction)
        await self._send(
            interaction, await self.db.run(reports.tournament_scope, request_of(interaction), tournament_id)
        )

    async def _send(self, interaction: Interaction, scope: reports.Scope, student: Player | None = None) -> None:
        made = await self.bot.worker.read(scope.class_id, illustrated, scope, student)
        await tell(
            interaction, report_panel(made, student, self.bot.settings.sample), [made.picture] if made.picture else []
        )
        if student is None and made.report.students:
            await tell_list(interaction, "Student by student", student_by_student(made.report))

    @app_commands.command(name="export")
    async def export_(self, interaction: Interaction, period: PeriodName = "the term") -> None:
        """Teachers: download a workbook of students, answers and results, and a gradebook

        Args:
            period: Usually the whole term
        """
        await think(interaction)
        scope = await self.db.run(reports.scope, request_of(interaction), Period(period))
        scope = scope._replace(ends=min(scope.ends, self.db.clock() + 1e-3))  # or later parts would outrun the totals
        rest: export.Bookmark | None = export.Bookmark(export.ANSWERS_A_FILE)
        while rest:
            files, students, cards, rest = await self.bot.worker.read(scope.class_id, export.class_part, scope, rest)
            if cards is None:
                text = "The answers and results go on here."
            else:
                text = f"{count(students, 'student')} and {count(cards, 'card')}, for {period}."
                text += " These files name your students, so keep them safe."
            await tell(interaction, f"{text} Another workbook is on its way." if rest else text, files)
