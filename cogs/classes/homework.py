"""Setting and changing homework, and seeing who has done it."""

from contextlib import suppress

import discord
from discord import ButtonStyle, app_commands

from bot.inbound import Cog, Interaction, handles, run
from bot.inbound.home import refresh_home
from bot.inbound.options import Text, deck_names, names_in_class
from bot.inbound.permissions import check_can_post
from bot.inbound.replies import announce, ask, confirm, replace, tell, tell_list, think
from bot.inbound.requests import entered, note_of, picked, selected
from bot.rules.cards import OWN_LEVEL
from bot.rules.homework.due_times import LONGEST
from bot.rules.homework.grades import MOST_RIGHT, Assignment
from bot.rules.refusal import Refusal
from bot.transactions.classes import home, roster
from bot.transactions.homework import homework, homework_grades
from bot.transactions.homework.homework import Changes, WhichHomework
from bot.transactions.learning import decks
from bot.views.classes.teacher_forms import change_form, excuse_form, homework_form
from bot.views.common.components import Screen, button, route
from bot.views.common.deck_picker import MORE, more_decks
from bot.views.homework import homework as look
from db import Homework, NotSaved, Tx
from db.classes import HomeworkDraft


def _try_again(refusal: Refusal, custom_id: str) -> Screen:
    """A form cannot be answered with another form."""
    return Screen(str(refusal), rows=[[button("Try again", custom_id, ButtonStyle.primary)]])


class ClassHomeworkCog(Cog):
    homework = app_commands.Group(name="homework", description="Teachers: homework")

    @homework.command(name="set")
    @app_commands.autocomplete(deck=deck_names)
    async def set_homework(
        self,
        interaction: Interaction,
        right: app_commands.Range[int, 1, MOST_RIGHT],
        days: app_commands.Range[int, 1, LONGEST] = 1,
        due: Text | None = None,
        deck: Text | None = None,
        repeat: bool = False,
        remind: bool = True,
    ) -> None:
        """Teachers: set homework, and post it here

        Args:
            right: How many right answers to ask for
            days: On how many different days they must work. Usually 1
            due: Such as Friday 3pm or 15 March. Usually a week from now
            deck: Which flash cards it deals. Usually those at each student's own level
            repeat: Set it again every week
            remind: One reminder in this channel, the day before. It names nobody. Usually on
        """
        check_can_post(interaction)
        asked = Assignment(right, days, deck or OWN_LEVEL.name, repeat, remind)
        await self._post(interaction, await run(interaction, homework.set_new, asked, due))

    @handles("homework-form", teachers=True)
    async def open_homework_form(self, interaction: Interaction) -> None:
        await run(interaction, homework.check_none_set)
        await ask(interaction, homework_form(await run(interaction, home.last_choices)))

    @handles("homework-set", teachers=True)
    async def submit_homework_form(self, interaction: Interaction) -> None:
        form = entered(interaction)
        asked = Assignment(int(form["right"]), int(form["days"]), form["deck"], weekly=form["repeat"] == "weekly")
        draft = HomeworkDraft(asked, form.get("due"))
        if asked.deck != MORE:
            await self._set_from_form(interaction, draft)
            return
        await run(interaction, homework.keep_draft, draft)
        own = list(await run(interaction, decks.own))
        await tell(interaction, more_decks("homework-deck", own, "Pick the cards, and I will set the homework."))

    @handles("homework-deck", teachers=True)
    async def pick_homework_deck(self, interaction: Interaction) -> None:
        asked, due = await run(interaction, homework.draft)
        await self._set_from_form(interaction, HomeworkDraft(asked.but(deck=selected(interaction)), due))

    async def _set_from_form(self, interaction: Interaction, draft: HomeworkDraft) -> None:
        try:
            check_can_post(interaction)
            work = await run(interaction, homework.set_new, *draft)
        except Refusal as refusal:
            await run(interaction, homework.keep_draft, draft)
            await tell(interaction, _try_again(refusal, "homework-form"))
        else:
            await self._post(interaction, work)

    async def _post(self, interaction: Interaction, work: Homework) -> None:
        await refresh_home(interaction)
        message_id = await announce(interaction, look.homework_post(work, self.db.clock()))
        with suppress(NotSaved):  # its job will find it
            await self.db.run(Tx.change, work, message_id=message_id)

    @homework.command(name="status")
    @handles("homework-status", teachers=True)
    async def homework_status(self, interaction: Interaction) -> None:
        """Teachers: who is done, part-way or not started"""
        await self.status_of(interaction, 0)

    @handles("homework-status-of", teachers=True)
    async def status_of(self, interaction: Interaction, homework_id: int) -> None:
        await think(interaction)
        klass = await run(interaction, roster.class_of)
        status = await self.bot.worker.scan(klass.id, homework_grades.status, klass.id, homework_id)
        again = route("homework-status-of", homework_id)
        await tell_list(interaction, "📚 Homework", look.status_lines(status), again, look.status_buttons(status))

    @homework.command(name="change")
    async def change_homework(
        self,
        interaction: Interaction,
        due: Text | None = None,
        right: app_commands.Range[int, 1, MOST_RIGHT] | None = None,
        repeat: bool | None = None,
    ) -> None:
        """Teachers: change the homework. Students keep the work that they have done

        Args:
            due: A new due time, such as Friday 3pm. It is for one week alone, and opens a closed one again
            right: How many right answers to ask for
            repeat: False stops it being set again each week
        """
        changes = Changes(due, right, repeat)
        if changes == Changes():
            await self.open_change_form(interaction, None)
            return
        try:
            await tell(interaction, await self._change(interaction, None, changes))
        except WhichHomework as asked:
            await tell(interaction, look.which_homework(asked, changes))

    @handles("homework-change-one", teachers=True)
    async def change_one(self, interaction: Interaction, homework_id: int, right: int, repeat: int) -> None:
        changes = Changes(note_of(interaction), right, look.REPEATS[repeat])
        await replace(interaction, await self._change(interaction, homework_id, changes))

    async def _change(self, interaction: Interaction, homework_id: int | None, changes: Changes) -> str:
        return look.changed(await run(interaction, homework.change, homework_id, changes), self.db.clock())

    @handles("homework-change-form", teachers=True)
    async def open_change_form(self, interaction: Interaction, homework_id: int | None) -> None:
        work, next_week, zone = await run(interaction, homework.planned, homework_id)
        await ask(interaction, change_form(work, zone, work.assignment.right, next_week is not None))

    @handles("homework-change-again", teachers=True)
    async def reopen_change_form(self, interaction: Interaction, homework_id: int, right: int, weekly: int) -> None:
        work, _, zone = await run(interaction, homework.planned, homework_id)
        await ask(interaction, change_form(work, zone, right, bool(weekly)))

    @handles("homework-change", teachers=True)
    async def submit_change_form(self, interaction: Interaction, homework_id: int) -> None:
        form = entered(interaction)
        right, weekly = int(form["right"]), form["repeat"] == "weekly"
        try:
            await tell(
                interaction, await self._change(interaction, homework_id, Changes(form.get("due"), right, weekly))
            )
        except Refusal as refusal:
            again = route("homework-change-again", homework_id, right, int(weekly))
            await tell(interaction, _try_again(refusal, again))

    @homework.command(name="excuse")
    async def excuse_student(self, interaction: Interaction, student: discord.User, undo: bool = False) -> None:
        """Teachers: let one student off the latest homework, so that it does not count against them

        Args:
            student: Who
            undo: True asks it of them again
        """
        await self._excuse(interaction, {student.id}, None, not undo)

    @handles("homework-excuse-form", teachers=True)
    async def open_excuse_form(self, interaction: Interaction, homework_id: int) -> None:
        latest = await run(interaction, homework_grades.excusable)
        everyone = await run(interaction, roster.everyone)
        if not any(player.student for player in everyone.values()):
            raise Refusal("Nobody is on the roster yet.")
        await ask(interaction, excuse_form(latest, homework_id, everyone, await run(interaction, roster.zone_of)))

    @handles("homework-excuse", teachers=True)
    async def submit_excuse_form(self, interaction: Interaction) -> None:
        form = entered(interaction)
        user_ids = set(map(int, picked(interaction, "students")))
        await self._excuse(interaction, user_ids, int(form["homework"]), form["excuse"] == "yes")

    async def _excuse(self, interaction: Interaction, user_ids: set[int], homework_id: int | None, on: bool) -> None:
        work, grades = await run(interaction, homework_grades.excuse, user_ids, homework_id, on)
        await tell(interaction, look.excused(work, grades, await names_in_class(interaction)))

    @homework.command(name="cancel")
    async def cancel_homework(self, interaction: Interaction) -> None:
        """Teachers: cancel the homework and stop it repeating, after confirming"""
        await self.ask_to_cancel(interaction, None)

    @handles("homework-cancel", teachers=True)
    async def ask_to_cancel(self, interaction: Interaction, homework_id: int | None) -> None:
        cancelling = await run(interaction, homework.if_cancelled, homework_id)
        agreed = route("homework-cancelled", cancelling.work.id)
        await confirm(interaction, look.cancel_question(cancelling), "Yes, cancel it", agreed, no="Keep it")

    @handles("homework-cancelled", teachers=True)
    async def confirm_cancel(self, interaction: Interaction, homework_id: int) -> None:
        await replace(interaction, look.cancelled(await run(interaction, homework.cancel, homework_id)))
