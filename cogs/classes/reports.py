"""What to reteach, and the records behind it."""

from typing import Literal

import discord
from discord import app_commands

from bot.files import export
from bot.rules.refusal import Refusal
from bot.runner import privacy, reports
from bot.runner.reports import Period
from bot.ui.replies import Interaction, tell, think, visit_of
from bot.ui.report import send_report
from bot.ui.router import Cog, tap
from bot.ui.text import count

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
        visit = visit_of(interaction)
        await think(interaction)
        player = await self.db.run(privacy.student, visit, str(student.id)) if student else None
        if player and player.teacher:
            raise Refusal("Teachers are not in the class's figures. `/stats` shows your own.")
        finding = (
            self.db.run(reports.scope, visit, Period(period)) if period else self.db.run(reports.latest_week, visit)
        )
        await send_report(interaction, await finding, player)

    @tap("debrief", teachers=True)
    async def debrief(self, interaction: Interaction, event_id: int) -> None:
        await think(interaction)
        await send_report(interaction, await self.db.run(reports.tournament_scope, visit_of(interaction), event_id))

    @app_commands.command(name="export")
    async def export_(self, interaction: Interaction, period: PeriodName = "the term") -> None:
        """Teachers: download a workbook of students, answers and results, and a gradebook

        Args:
            period: Usually the whole term
        """
        await think(interaction)
        scope = await self.db.run(reports.scope, visit_of(interaction), Period(period))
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
