"""Who needs the teacher now, and one tap to help them."""

from dataclasses import replace as with_changes

from discord import app_commands

from bot.inbound import Cog, Interaction, handles, run
from bot.inbound.options import names_in_class
from bot.inbound.replies import replace, tell
from bot.inbound.requests import selected
from bot.transactions.classes import class_now
from bot.transactions.classes.class_now import Support
from bot.views.classes import class_now as look
from bot.views.tournaments.tournament_replies import corrected, put_back, taken_out


class ClassNowCog(Cog):
    @app_commands.command()
    @handles("class-now", teachers=True)
    async def now(self, interaction: Interaction) -> None:
        """Teachers: who needs you at this moment, in a tournament or a practice lesson"""
        await tell(interaction, look.now_screen(await run(interaction, class_now.of_class)))

    @handles("now", teachers=True)
    async def back_to_now(self, interaction: Interaction) -> None:
        await replace(interaction, look.now_screen(await run(interaction, class_now.of_class)))

    @handles("now", teachers=True)
    async def name_more(self, interaction: Interaction, first: int) -> None:
        await replace(interaction, look.now_screen(await run(interaction, class_now.of_class), first))

    @handles("student-picked", teachers=True)
    async def pick_student(self, interaction: Interaction) -> None:
        await self.show_student(interaction, int(selected(interaction)))

    @handles("student", teachers=True)
    async def show_student(self, interaction: Interaction, user_id: int, news: str | None = None) -> None:
        screen = look.student_screen(await run(interaction, class_now.of_student, user_id))
        await replace(interaction, with_changes(screen, content=news))

    @handles("support", teachers=True)
    async def give_support(self, interaction: Interaction, user_id: int, support: int) -> None:
        await run(interaction, class_now.give, user_id, Support(support))
        student = await run(interaction, class_now.of_student, user_id)
        news = look.support_given(Support(support), student)
        await replace(interaction, with_changes(look.student_screen(student), content=news))

    @handles("remove", teachers=True)
    async def remove_student(self, interaction: Interaction, user_id: int, tournament_id: int, undo: int) -> None:
        change = await run(interaction, class_now.remove, user_id, tournament_id, bool(undo))
        news = taken_out(change, "**Put back**") if change and not undo else put_back(change)
        await self.show_student(interaction, user_id, news)

    @handles("result", teachers=True)
    async def correct_result(
        self, interaction: Interaction, user_id: int, tournament_id: int, number: int, result: int
    ) -> None:
        done = await run(interaction, class_now.correct, user_id, tournament_id, number, look.RESULTS[result])
        await self.show_student(interaction, user_id, corrected(done, await names_in_class(interaction)))
