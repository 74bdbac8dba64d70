"""Help, and delivering the plain messages that transactions leave behind."""

import re
from contextlib import suppress

from discord import app_commands

from bot.runner import roster
from bot.ui import guide
from bot.ui.board import LOOKS
from bot.ui.courier import Gone, ShutOut
from bot.ui.options import GameName
from bot.ui.replies import Interaction, replace, tell, visit_of
from bot.ui.router import Cog, job, tap
from bot.ui.screen import Button, Screen, panel, route
from db import classes, notices, outbox
from db.timers import Job


def rules_screen(page: int) -> Screen:
    looks = list(LOOKS.values())
    others = [Button(look.TITLE, route("rules", index)) for index, look in enumerate(looks) if index != page]
    return Screen(embed=panel(looks[page].TITLE, looks[page].RULES), rows=[others])


class Messages(Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """What you can do with Math Club, and how points work"""
        await tell(interaction, guide.help_for(await self.db.run(roster.is_teacher, visit_of(interaction))))

    @app_commands.command()
    async def rules(self, interaction: Interaction, game: GameName = "tictac") -> None:
        """How to play, with an example

        Args:
            game: Which game
        """
        await tell(interaction, rules_screen(list(LOOKS).index(game)))

    @tap("rules")
    async def turn_page(self, interaction: Interaction, page: int) -> None:
        await replace(interaction, rules_screen(page))

    @tap("never-mind")
    async def never_mind(self, interaction: Interaction) -> None:
        await replace(interaction, "Nothing has changed.")

    @job(Job.OUTBOX)
    async def deliver(self, letter_id: int) -> None:
        courier, letter = self.bot.courier, await self.db.run(outbox.take, letter_id)
        if letter is None:
            return
        with suppress(Gone, ShutOut):  # whatever the letter was about reports that by itself
            if letter.message_id:
                await courier.edit(letter.channel_id, letter.message_id, Screen(letter.text))
            elif not (
                letter.tried and await courier.find(letter.channel_id, letter.made, lambda m: m.content == letter.text)
            ):
                pings = [int(user_id) for user_id in re.findall(r"<@(\d+)>", letter.text)]
                await courier.send(letter.channel_id, Screen(letter.text, pings=pings), (letter.id, letter.made))
        await self.db.run(outbox.delivered, letter)

    @job(Job.NOTICES)
    async def post_notices(self, class_id: int) -> None:
        channel_id = (await self.db.run(classes.get, class_id)).staff_channel_id
        if channel_id is None:
            return
        with suppress(ShutOut):  # they are kept for a teacher's next command
            for notice in await self.db.run(notices.waiting, class_id):
                await self.bot.courier.send(channel_id, Screen(f"📌 {notice.text}"), ("notice", notice.id, notice.at))
                await self.db.run(notices.clear, [notice])
