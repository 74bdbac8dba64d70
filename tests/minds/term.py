"""A class whose true knowledge is known plays six weeks through the bot, and each screen is held to the truth."""

import re
from collections import Counter
from random import Random
from statistics import mean

from bot.rules.calendar import DAY
from bot.rules.cards import MAP, Skill, Topic
from bot.rules.cards.skills import skill_of
from tests.flows.kit import posts, printout, said, text
from tests.minds import minds
from tests.reading import Board

SIZE = 24
UNIT = Topic.NEGATIVES  # is set in weeks 2 to 4
LESSONS = {8: Skill.CROSSING_ZERO, 14: Skill.ADDING_NEGATIVES, 21: Skill.SUBTRACTING_NEGATIVES}  # by day
SLIPS = {"smaller-from-larger": Skill.REGROUPING, "drops-a-minus": Skill.SUBTRACTING_NEGATIVES}
BY_TITLE = {skill.title: skill for skill in Skill}


class KnownClass:
    """One is perfect, four hold a slip, a third learn what they are taught, and the rest never learn."""

    def __init__(self, room, kind, seed):
        self.room, self.dice = room, Random(seed)
        self.minds = {student: kind(self.dice) for student in room.students}
        self.minds[room.students[0]] = minds.perfect()
        for student, key in zip(room.students[1:5], [*SLIPS] * 2, strict=True):
            mind = self.minds[student]
            for skill in SLIPS[key].topic.skills[: SLIPS[key].step + 1]:
                mind.chances[skill.place] = minds.SURE
            mind.slip, mind.slips_in = minds.SLIP[key], SLIPS[key]
        self.learners = room.students[-SIZE // 3 :]
        self.met = {student: Counter() for student in room.students}  # in the unit
        self.figures = {}

    async def practise(self, student, cards):
        room, screen = self.room, ""
        for _ in range(cards):
            if not Board(screen, {}).card:
                screen = said(await room.slash(student, "practice"))
            card = Board(screen, {}).card
            self.met[student][skill_of(card)] += 1
            typed = self.minds[student].answer(card, self.dice)
            screen = await room.through_the_help(student, said(await room.slash(student, "answer", value=str(typed))))
            await room.wait(1)

    async def play(self):
        room = self.room
        for day in range(42):
            if day == 7:
                await self.check_placing()
                await room.teach("class setup", deck=UNIT.value)
                self.met = {student: Counter() for student in room.students}
            if day == 28:
                await self.check_the_unit()
                await room.teach("class setup", clear="deck")
            for student in self.learners if day in LESSONS else ():
                self.minds[student].learn(LESSONS[day])
            for student in room.students if day % 7 in (0, 1, 4) else ():
                await self.practise(student, 20)
            await room.wait(DAY)
        await self.check_the_term()
        return self.figures

    async def maps(self):
        """What `/stats` tells each student of each skill."""
        screens = {student: said(await self.room.slash(student, "stats")) for student in self.minds}
        rows = {
            student: re.findall(r"^([🟩🟨⬜]) (.+?)(?: ⭐+)?$", screen, re.M) for student, screen in screens.items()
        }
        return {student: {BY_TITLE[title]: square for square, title in rows[student]} for student in rows}

    async def check_placing(self):
        def near(student, shown, topic):
            level = next((skill.step for skill in topic.skills if shown[skill] != "🟩"), len(topic.skills))
            return abs(level - self.minds[student].level_in(topic)) <= 1

        placed = (all(near(student, shown, topic) for topic in Topic) for student, shown in (await self.maps()).items())
        self.figures["placed within one skill in all four topics"] = mean(placed)

    async def check_the_unit(self):
        rarest = min(met[skill] / met.total() for met in self.met.values() for skill in UNIT.skills)
        self.figures["least share of any student's cards on a skill of the unit"] = rarest
        pages = (await printout(self.room)).split("<section>")[1:]
        led = []
        for student, mind in self.minds.items():
            [page] = [page for page in pages if f"<bdi>{student.name}</bdi>" in page]
            if any(mind.share_right(skill) < 0.5 for skill in UNIT.skills):
                first = BY_TITLE.get(re.search(r"<ol><li>(?:<b>(.+?)\.</b>)?", page)[1])
                led.append(first in UNIT.skills and not mind.can_do(first))
        self.figures["sheets that lead with a true gap in the unit"] = mean(led)

    async def check_the_term(self):
        figures, maps = self.figures, await self.maps()
        truths = [
            (maps[student][skill], mind.share_right(skill)) for student, mind in self.minds.items() for skill in MAP
        ]
        figures["said to be able, and get under 60%"] = mean(true < 0.6 for square, true in truths if square == "🟩")
        figures["said to be learning, and get over 90%"] = mean(true > 0.9 for square, true in truths if square == "🟨")

        report = await self.room.teach("class report", period="the term")
        bars = report.response.attachments[0].description
        counts = {skill: int(re.search(rf"{re.escape(skill.title)}: (\d+)", bars)[1]) for skill in MAP}
        errors = [abs(counts[skill] - sum(mind.can_do(skill) for mind in self.minds.values())) for skill in MAP]
        figures["bars within 10 points"] = mean(error <= SIZE / 10 for error in errors)
        figures["worst bar, in points"] = 100 * max(errors) / SIZE

        named = "".join(text(post).partition("new skill\n")[2].partition("\n")[0] for post in posts(self.room))
        for label, learnt in (("did not", False), ("did", True)):
            group = [student for student, mind in self.minds.items() if bool(mind.learnt) is learnt]
            figures[f"said to have learnt, of those who {label}"] = mean(f"**{each.name}**" in named for each in group)

        groups = re.findall(r"🔎 (.+)\nSuch as .+\n(.+)", text(report.followups[0]))
        listed = {(slip, name) for slip, who in groups for name in re.findall(r"(?:^|, )(.+?) \(", who)}
        held = {(mind.slip.name, student.name) for student, mind in self.minds.items() if mind.slip}
        figures["slips held that are listed"] = len(held & listed) / len(held)
        figures["students listed under a slip that they do not hold"] = len({name for _, name in listed - held})
