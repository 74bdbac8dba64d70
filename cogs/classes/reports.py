"""What to reteach, and the records behind it."""

from typing import Literal

import discord
from discord import app_commands

from bot.files import export
from bot.files.illustrated_report import illustrated
from bot.files.printout import printout
from bot.inbound import TEACHERS, Cog, Interaction, handles, run
from bot.inbound.options import names_in_class
from bot.inbound.replies import ask, tell, tell_list, think
from bot.inbound.requests import note_of, picked
from bot.rules.cards.slips import SLIPS
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.learning import levels
from bot.transactions.reports import periods, reports
from bot.transactions.reports.periods import Period, Scope
from bot.views.common.components import route
from bot.views.common.naming import Names
from bot.views.common.text import count
from bot.views.learning import habits
from bot.views.reports.reports import PERIODS, details, headline, student_by_student
from db import Player

PeriodName = Literal["today", "this week", "last week", "the term"]


async def _student(interaction: Interaction, user: discord.User | None) -> Player | None:
    player = await run(interaction, roster.student, str(user.id)) if user else None
    if player and player.teacher:
        raise Refusal("Teachers are not in the class's figures. `/stats` shows your own.")
    return player


class ReportsCog(Cog):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Report", callback=self.report_on_member, extras=TEACHERS)
        menu.default_permissions = discord.Permissions(manage_guild=True)
        self.bot.tree.add_command(menu)

    async def report_on_member(self, interaction: Interaction, member: discord.User) -> None:
        await self._report(interaction, "the term", member)

    @app_commands.command()
    @handles("report", teachers=True)
    async def report(
        self, interaction: Interaction, period: PeriodName | None = None, student: discord.User | None = None
    ) -> None:
        """Teachers: progress in each skill, who has played, and what to reteach

        Args:
            period: Usually this week, or last week if this one has barely begun
            student: Just one student. Fit to show a parent
        """
        await self._report(interaction, period, student)

    async def _report(self, interaction: Interaction, period: PeriodName | None, student: discord.User | None) -> None:
        await think(interaction)
        player = await _student(interaction, student)
        scope = await run(interaction, periods.scope, Period(period) if period else Period.WEEK)
        await self._send(interaction, scope, player, or_last_week=period is None)

    @handles("report-period", teachers=True)
    async def another_period(self, interaction: Interaction, period: int, player_id: int) -> None:
        await think(interaction)
        player = (await run(interaction, roster.everyone)).get(player_id)
        if player_id and not (player and player.student):
            raise Refusal("That student is no longer on the roster.")
        await self._send(interaction, await run(interaction, periods.scope, PERIODS[period]), player)

    @handles("debrief", teachers=True)
    async def debrief(self, interaction: Interaction, tournament_id: int) -> None:
        await think(interaction)
        await self._send(interaction, await run(interaction, periods.of_tournament, tournament_id), None)

    async def _send(
        self, interaction: Interaction, scope: Scope, student: Player | None, or_last_week: bool = False
    ) -> None:
        report, bars, heat_map = await self.bot.worker.read(scope.class_id, illustrated, scope, student, or_last_week)
        await tell(interaction, headline(report, bars.name if bars else None), [bars] if bars else [])
        if report.progress:
            await tell(interaction, details(report, self.bot.settings.sample))
        if heat_map:
            await tell(interaction, "The share of cards right for each fact. Tap to enlarge it.", [heat_map])
        if student is None and report.progress:
            await self._list_students(interaction, report)

    async def _list_students(self, interaction: Interaction, report: reports.Report) -> None:
        scope = report.scope
        custom_id = route("report-students", PERIODS.index(scope.period or Period.TERM), scope.tournament_id or 0)
        await tell_list(interaction, "Student by student", student_by_student(report), custom_id)

    @handles("report-students", teachers=True)
    async def turn_page(self, interaction: Interaction, period: int, tournament_id: int) -> None:
        await think(interaction)
        if tournament_id:
            scope = await run(interaction, periods.of_tournament, tournament_id)
        else:
            scope = await run(interaction, periods.scope, PERIODS[period])
        await self._list_students(interaction, await self.bot.worker.read(scope.class_id, reports.report, scope, None))

    @handles("slip-form", teachers=True)
    async def choose_who_practises(self, interaction: Interaction, slip: int) -> None:
        everyone = await run(interaction, roster.everyone)
        group = (everyone.get(int(player)) for player in note_of(interaction).split(","))
        students = [player for player in group if player and player.student]
        if not students:
            raise Refusal("Those students are no longer on the roster.")
        await ask(interaction, habits.practice_form(SLIPS[slip], students, Names(everyone)))

    @handles("slip-set", teachers=True)
    async def set_practice(self, interaction: Interaction, slip: int) -> None:
        user_ids = set(map(int, picked(interaction, "students")))
        is_next = await run(interaction, levels.set_practice, user_ids, SLIPS[slip])
        names = await names_in_class(interaction)
        await tell(interaction, habits.practice_set(is_next, len(user_ids), SLIPS[slip], names))

    @app_commands.command(name="printout")
    async def print_pages(self, interaction: Interaction, student: discord.User | None = None) -> None:
        """Teachers: a sheet for each student, to print for a parents' evening

        Args:
            student: Just one student
        """
        await think(interaction)
        if not any(player.student for player in (await run(interaction, roster.everyone)).values()):
            raise Refusal("Nobody is on the roster yet, so there is nothing to print.")
        scope = await run(interaction, periods.scope, Period.TERM)
        file = await self.bot.worker.read(scope.class_id, printout, scope, await _student(interaction, student))
        await tell(interaction, "Download this, open it in a browser and print it. Each student has one sheet.", [file])

    @app_commands.command(name="export")
    async def export_(self, interaction: Interaction, period: PeriodName = "the term") -> None:
        """Teachers: download a workbook of students, answers and results, and a gradebook

        Args:
            period: Usually the whole term
        """
        await think(interaction)
        scope = await run(interaction, periods.scope, Period(period))
        scope = scope._replace(ends=min(scope.ends, self.db.clock() + 1e-3))  # or later parts would outrun the totals
        rest: export.Bookmark | None = export.Bookmark(export.ANSWERS_A_FILE)
        while rest:
            files, students, cards, rest = await self.bot.worker.export(scope.class_id, export.class_part, scope, rest)
            if cards is None:
                text = "The answers and results go on here."
            else:
                text = f"{count(students, 'student')} and {count(cards, 'card')}, for {period}."
                text += " These files name your students, so keep them safe."
            await tell(interaction, f"{text} Another workbook is on its way." if rest else text, files)
