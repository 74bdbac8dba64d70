"""A student's say over their name and their data."""

from discord import app_commands

from bot.files import export
from bot.inbound import Cog, Interaction, handles, request_of, run
from bot.inbound.replies import confirm, replace, tell, think
from bot.scheduler import NotYet, job
from bot.transactions.classes import erasing, privacy, roster
from bot.views.classes import guide
from bot.views.common.components import route
from db import Job
from db.erasing import delete_batch


class PrivacyCog(Cog):
    me = app_commands.Group(name="me", description="Your name on leaderboards, and your data")

    @me.command()
    async def alias(self, interaction: Interaction, on: bool = True) -> None:
        """Go by a generated alias on leaderboards. Use it again for a different one

        Args:
            on: False goes back to your name
        """
        player = await run(interaction, privacy.set_alias, on)
        back = (
            "Leaderboards will use your name, unless your teacher gives everyone an alias. "
            'If you have played this week, that starts next week. Earlier weeks will say "Someone".'
        )
        taken = (
            f'On this class\'s leaderboards you are now **{player.alias}**. Weeks already posted will say "Someone".'
        )
        await tell(interaction, taken if on else back)

    @me.command()
    async def hide(self, interaction: Interaction, on: bool = True) -> None:
        """Stay off leaderboards. You still earn points

        Args:
            on: False shows you again
        """
        await run(interaction, privacy.set_hidden, on)
        hidden = "You are hidden from every leaderboard on this server. Only you and your teachers see your points."
        await tell(interaction, hidden if on else "You can appear on leaderboards again.")

    @me.command(name="privacy")
    async def what_is_stored(self, interaction: Interaction) -> None:
        """What Math Club stores about you, and who sees it"""
        await tell(interaction, guide.PRIVACY)

    @me.command()
    async def data(self, interaction: Interaction) -> None:
        """Get a private copy of your settings, answers, results and tournaments on this server"""
        await think(interaction)
        first, *_ = await run(interaction, roster.my_rows)
        file = await self.bot.worker.read(first.class_id, export.personal_copy, request_of(interaction))
        await tell(interaction, "Here is your data from this server.", [file])

    @me.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase everything stored about you on this server, after confirming"""
        row = await run(interaction, erasing.newest_row)
        question = (
            "Erase your name, answers and points from every class on this server? This cannot be undone. "
            "Any match that you are in ends, and your teacher is told that a student did this."
        )
        if not row:
            question = (
                "Math Club has nothing stored about you on this server. If you played here before, an old backup "
                "may have. I can keep a scrambled form of your id, so that restoring one never brings you back."
            )
        await confirm(interaction, question, "Erase my data" if row else "Keep me erased", route("erase-me", row))

    @handles("erase-me")
    async def confirm_erase(self, interaction: Interaction, row: int) -> None:
        await run(interaction, erasing.erase_me, row)
        await replace(interaction, "Erased. Messages already in Discord stay until someone deletes them.")

    @job(Job.ERASURE)
    async def finish_erasing(self, erasure_id: int) -> None:
        while not await self.db.run(delete_batch, erasure_id):
            pass
        if not await self.db.empty_log():
            raise NotYet("the database is being read")
