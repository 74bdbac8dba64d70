"""What to reteach, and the records behind it."""

from typing import Literal

import discord
from discord import app_commands

from bot.files import export
from bot.rules.refusal import Refusal
from bot.runner import privacy, reports
from bot.runner.reports import Period
from bot.ui.replies import Interaction, attachment, tell, think, visit_of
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
        records = await self.db.scan(
            reports.records, await self.db.run(reports.scope, visit_of(interaction), Period(period))
        )
        files = [
            await attachment("math-club.xlsx", export.workbook, records),
            await attachment("gradebook.csv", export.gradebook, records),
        ]
        contents = f"{count(len(records.students), 'student')} and {count(len(records.answers), 'card')}"
        await tell(interaction, f"{contents}, for {period}. These files name your students, so keep them safe.", files)
        for part in range(1, export.parts(records)):
            more = await attachment(f"math-club-{part + 1}.xlsx", export.workbook, records, part)
            await tell(interaction, "The answers go on here.", [more])
