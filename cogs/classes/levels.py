"""Who is on which skill, and moving many students at once."""

from discord import app_commands

from bot.inbound import Cog, Interaction, handles
from bot.inbound.options import names_in_class
from bot.inbound.replies import ask, tell, tell_list, think
from bot.inbound.requests import picked, run, selected
from bot.rules.cards import MAP, Topic
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.learning import levels
from bot.views.common.components import route
from bot.views.learning import levels as view


class LevelsCog(Cog):
    @app_commands.command(name="levels")
    @handles("levels", teachers=True)
    async def show_levels(self, interaction: Interaction) -> None:
        """Teachers: what each student most needs to learn. Move, pin or free students"""
        found = await self._of_class(interaction)
        await tell_list(
            interaction, "Levels", view.class_on_the_map(found), "levels", view.buttons() if found.students else ()
        )

    @handles("levels-topic", teachers=True)
    async def pick_topic(self, interaction: Interaction) -> None:
        await self.show_topic(interaction, list(Topic).index(Topic(selected(interaction))))

    @handles("levels-topic", teachers=True)
    async def show_topic(self, interaction: Interaction, place: int) -> None:
        topic = list(Topic)[place]
        lines = view.class_in_topic(await self._of_class(interaction), topic)
        await tell_list(interaction, topic.title, lines, route("levels-topic", place), view.buttons(in_a_topic=True))

    async def _of_class(self, interaction: Interaction) -> levels.ClassLevels:
        await think(interaction)
        klass = await run(interaction, roster.class_of)
        return await self.bot.worker.read(klass.id, levels.of_class, klass.id)

    @handles("levels-form", teachers=True)
    async def open_levels_form(self, interaction: Interaction, action: int) -> None:
        form = view.form(action, await run(interaction, roster.everyone))
        if form is None:
            raise Refusal("Nobody is pinned." if action == view.FREE else "Nobody is on the roster yet.")
        await ask(interaction, form)

    @handles("levels-set", teachers=True)
    async def set_levels(self, interaction: Interaction, action: int) -> None:
        user_ids = set(map(int, picked(interaction, "students")))
        key = next(iter(picked(interaction, "skill")), None)
        if action == view.MOVE:
            chosen = await run(interaction, levels.move, user_ids, next(skill for skill in MAP if skill.key == key))
        else:
            chosen = await run(interaction, levels.pin, user_ids, key)
        if not chosen:
            raise Refusal("Nothing has changed. Choose at least one student who is on this class's roster.")
        await tell(interaction, view.changed(action, chosen, key, await names_in_class(interaction)))
