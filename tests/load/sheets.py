"""Starters and checks over loopback: a whole class at once, and through the fault run's troubles."""

import asyncio
from collections import defaultdict
from random import Random
from tempfile import TemporaryDirectory

from tests.load import history
from tests.load.hall import Hall, no_collections
from tests.load.process import Process, until
from tests.load.standin import MODAL, UPDATE, StandIn
from tests.reading import buttons_of, cards_on, text_of


async def measure():
    """The slowest reply when 120 students with a year behind them tap, and then send a sheet, in the same instant."""
    with TemporaryDirectory() as folder, no_collections():
        async with StandIn() as standin:
            hall, bot, channel = Hall(standin, 0), Process(standin, folder), standin.add_channel(1)
            history.fill(bot.database, {1: history.YEAR}, Random(1))
            students, everyone = hall.students, [history.user_id(1, n) for n in range(history.YEAR.students)]
            async with bot:
                await bot.ready()
                await until(lambda: bot.count("learners") == len(everyone), 120, "each student to be rebuilt")
                post = (await hall.teach(channel, "class starter")).message
                students.took.clear()
                screens = await asyncio.gather(*(students.click(who, post, "Start") for who in everyone))
                desks = [(who, screen.message) for who, screen in zip(everyone, screens, strict=True)]
                for _ in range(3):
                    forms = await asyncio.gather(*(students.click(who, screen, "Answer") for who, screen in desks))
                    await asyncio.gather(
                        *(students.send_sheet(*at, form) for at, form in zip(desks, forms, strict=True))
                    )
                    await asyncio.sleep(2)
                assert bot.count("attempts", "game = 'starter'") == 15 * len(everyone)
                assert not (bot.faults or students.missed or standin.errors[429])
    return {"whole_class_worst_ms": round(1000 * max(students.took))}


class SheetLesson:
    """One server's teacher sets a check and a starter in turn, and three students keep sending sheets."""

    GUILD, TEACHER = 5, 999

    def __init__(self, standin, students):
        self.standin, self.students, self.channel = standin, students, standin.add_channel(self.GUILD)
        self.acknowledged, self.sent = defaultdict(int), defaultdict(set)

    def steps(self):
        """Who can do something now, and what."""
        yield "the sheets' teacher", self._teach
        for who in range(5000, 5003):
            yield f"S{who}", lambda who=who: self._work(who)

    def _post(self, kind):
        return next((m for m in reversed(self.channel.messages.values()) if f"{kind} " in text_of(m)[-20:]), None)

    async def _teach(self):
        if self._post("Check") is None:
            await self.students.slash(self.TEACHER, self.channel, "class check", True, cards=60)
        else:
            await self.students.slash(self.TEACHER, self.channel, "class starter", True, minutes=1)
        await asyncio.sleep(2)

    async def _work(self, who):
        post = self._post(self.students.dice.choice(["Starter", "Starter", "Check"]))
        screen = post and "Start" in buttons_of(post) and (await self.students.click(who, post, "Start")).message
        form = screen and "Answer" in buttons_of(screen) and await self.students.click(who, screen, "Answer")
        if form and form.kind == MODAL:
            self.sent[who].add((form.data["custom_id"], len(cards_on(form.data))))
            if (await self.students.send_sheet(who, screen, form)).kind == UPDATE:
                self.acknowledged[who, form.data["custom_id"]] = len(cards_on(form.data))

    def audit(self, bot):
        """No acknowledged sheet is lost, none counts twice, and no post is doubled."""
        for who, sheets in self.sent.items():
            stored = bot.count("attempts", f"player_id = (SELECT id FROM players WHERE user_id = {who})")
            told = sum(cards for (whose, _), cards in self.acknowledged.items() if whose == who)
            assert told <= stored <= sum(cards for _, cards in sheets), f"{who} has {stored} answers"
        assert bot.sql("SELECT total(right_answers) FROM starters") == [
            (bot.count("attempts", "game = 'starter' AND mark = 'right'"),)
        ]
        tags = [text_of(message).rsplit("\n", 1)[-1] for message in self.channel.messages.values()]
        tags = [tag for tag in tags if "Starter " in tag or "Check " in tag]
        assert len(tags) == len(set(tags)) == bot.count("starters") + bot.count("checks"), tags
        assert self.acknowledged
        return {"sheets": len(self.acknowledged), "starters": bot.count("starters")}
