"""Holding every figure that anyone is shown to the ledger."""

import csv
import io
import re
from collections import Counter
from html import unescape
from math import inf

import openpyxl

from bot.rules.cards.decks import BUILT_IN
from bot.transactions.learning.levels import peek
from db import Player, attempts, levels
from tests.flows.kit import posts, said, text
from tests.term.ledger import TOPICS, Effort, percent


def marks_in(screen):
    kinds = {"right": "", "wrong": "", "hint": "?", "pass": "?", "timeout": "?"}
    found = re.search("".join(rf"(?:(?: · )?([\d,]+) {kind}\w*){maybe}" for kind, maybe in kinds.items()), screen)
    counts = (int(number.replace(",", "")) for number in found.groups("0")) if found else [0] * len(kinds)
    return +Counter(dict(zip(kinds, counts, strict=True)))


def skills_in(screen):
    lines = re.findall(r"\*\*(.+):\*\* ([\d,]+) of ([\d,]+) right", screen)
    return {skill: tuple(int(n.replace(",", "")) if n else None for n in figures) for skill, *figures in lines}


def scores(skills):
    return {skill: (sum(tries), len(tries)) for skill, tries in skills.items()}


def homework_in(screen):
    found = re.search(r"omework(?: done:)? (\d+) of (\d+)(?: \((\d+) late\))?", screen)
    return tuple(map(int, found.groups("0"))) if found else (0, 0, 0)


def tried(marks):
    return marks.total() - marks["timeout"]


class Audit:
    def __init__(self, term):
        self.term, self.room, self.ledger = term, term.room, term.ledger
        self.figures, self.goals, self.posts_seen = 0, {}, 0

    def same(self, shown, expected, what):
        self.figures += 1
        assert shown == expected, f"{what}: shown {shown}, but the ledger has {expected}"

    @property
    def pupils(self):
        return [self.ledger.roster[person.name] for person in self.term.in_order if person.name in self.ledger.roster]

    @property
    def week(self):
        return (self.ledger.closes[-2], inf) if self.ledger.closes else (self.ledger.now, inf)

    def fixed_deck(self, pupil):
        deck = pupil.pin or self.ledger.class_deck
        return [] if not deck or deck in TOPICS else [BUILT_IN[deck].title if deck in BUILT_IN else deck]

    async def knowledge(self, pupil):
        """Whatever has happened, it is their start and then their stored answers."""
        [(player,)] = self.room.sql("SELECT id FROM players WHERE user_id = ?", self.term.people[pupil.name].id)

        def both(tx):
            replayed = levels.start_of(tx, player).after(attempts.answers_after(tx, player, (0, 0)))
            return peek(tx, tx.get(Player, player)).knowledge, replayed.knowledge

        kept, replayed = await self.room.bot.db.scan(both)
        self.same((kept.can_do, kept.cards), (replayed.can_do, replayed.cards), f"what {pupil.name} can do")
        return kept

    async def stats(self, pupil):
        ledger, who = self.ledger, f"{pupil.name}'s /stats"
        person = self.term.people[pupil.name]
        reply = await self.room.slash(person, "stats")
        screen, _, last_term = said(reply).partition("Last term")
        screen += said(await person.click(reply.response, label="Cards I have tried"))
        self.same(marks_in(screen), ledger.marks(pupil), who)
        self.same(skills_in(screen), scores(ledger.skills(pupil)), who)
        points = [int(n.replace(",", "")) for n in re.findall(r"([\d,]+) points? this", screen)]
        self.same(points, [ledger.points(pupil, *self.week), ledger.points(pupil)], who)
        self.same(homework_in(screen), ledger.homework_record(pupil), who)
        self.same(
            re.search(r"(\d+) right in a row · (\d+)", screen).groups(), tuple(map(str, ledger.bests(pupil)[:2])), who
        )
        results = Counter(ended.result for ended in ledger.results(pupil))
        record = [results["win"], results["draw"], results["loss"], sum(e.steals for e in ledger.results(pupil))]
        self.same([*map(int, re.search(r"(\d+) won · (\d+) drawn · (\d+) lost · (\d+)", screen).groups())], record, who)
        self.same(re.findall(r"working on \*\*(.+?)\*\*", screen), self.fixed_deck(pupil), who)
        can_do = [skill.title for skill in (await self.knowledge(pupil)).can_do]
        self.same(re.findall(r"^🟩 (.+?)(?: ⭐+)?$", screen, re.M), can_do, who)
        kept = re.search(r"([\d,]+) right answer", last_term)
        self.same(kept and int(kept[1].replace(",", "")), pupil.last_term, who)

    async def own_homework(self, pupil):
        screen = said(await self.room.slash(self.term.people[pupil.name], "homework"))
        to_do = self.ledger.to_do(pupil)[:4]
        expected = [(str(min(work.efforts[pupil].right, work.right)), str(work.right)) for work in to_do]
        self.same(re.findall(r"(\d+) of (\d+) right", screen), expected, f"{pupil.name}'s /homework")
        dues = [str(int(work.due)) for work in to_do]
        self.same(re.findall(r"(?:Due|closed) <t:(\d+)", screen), dues, f"{pupil.name}'s due times")

    async def status(self):
        screen, ledger = said(await self.room.teach("class homework status")), self.ledger
        waiting = [str(int(work.due)) for work in [ledger.next_homework] if work]
        self.same(re.findall(r"is then due <t:(\d+)", screen), waiting, "next week's homework")
        if not ledger.homework:
            return
        work, shown, group = ledger.homework[-1], [], None
        self.same("This closed" in screen, work.due <= ledger.now, "whether it has closed")
        for line in screen.splitlines():
            name, _, figures = line.partition(" · ")
            if heading := re.fullmatch(r"\*\*\S+ (.+)\*\*", name):
                group = heading[1]
            elif name in ledger.roster:
                right = re.match(r"(\d+) of \d+ done", figures)
                first_time = re.search(r"(\d+) of (\d+) cards? right first time|$", figures).groups("0")
                shown.append((name, group, int(right[1]) if right else None, *map(int, first_time)))
        order = ["Done", "Done late", "Part-way", "Not started", "Excused"]
        expected = []
        for pupil in (pupil for pupil in self.pupils if ledger.is_theirs(work, pupil)):
            effort, state = work.efforts[pupil], work.state(pupil)
            so_far = min(effort.right, work.right) if effort.cards and "Done" not in state else None
            expected.append((pupil.name, state, so_far, effort.first_time, effort.cards))
        self.same(shown, sorted(expected, key=lambda row: order.index(row[1])), "homework status")
        for last in ledger.homework[-2:-1]:
            missed = ", ".join(p.name for p in self.pupils if p.joined < last.due <= ledger.now and last.owed(p))
            self.same("".join(re.findall(r"did not finish: (.*)", screen)), missed, "last time's homework")

    async def report(self, period, pupil=None):
        ledger = self.ledger
        midnight = ledger.moment(ledger.wall(ledger.now).replace(hour=0, minute=0, second=0, microsecond=0))
        span = {
            "today": (midnight, inf),
            "this week": self.week,
            "last week": ledger.closes[-3:-1],
            "the term": (0, inf),
        }[period]
        only = {"student": self.term.people[pupil.name]} if pupil else {}
        whole = said(await self.room.teach("class report", period=period, **only))
        screen, _, one_by_one = whole.partition("Student by student")
        marks, what = ledger.marks(pupil, *span), f"the report for {period}"
        self.same(marks_in(screen), marks, what)
        headline = re.search(r"· (\d+)% right", screen)
        self.same(headline and int(headline[1]), percent(marks["right"], tried(marks)), what)
        self.same(skills_in(screen), scores(ledger.skills(pupil, *span)), what)
        if pupil:
            self.same(homework_in(screen.partition("Last term")[0]), ledger.homework_record(pupil, *span), what)
            return
        away = [p.name for p in self.pupils if not tried(ledger.marks(p, *span))]
        self.same("".join(re.findall(r"Not played: (.*)", screen)), ", ".join(away), what)
        blocks = re.findall(r"(?ms)^\*\*([^\n*]+)\*\*(.*?)(?=^\*\*|\Z)", one_by_one)
        shown = [(name, marks_in(block), homework_in(block)) for name, block in blocks]
        self.same(
            shown, [(p.name, ledger.marks(p, *span), ledger.homework_record(p, *span)) for p in self.pupils], what
        )

    async def printout(self):
        html = (await (await self.room.teach("class printout")).response.attachments[0].read()).decode()
        pages = html.split("<section>")[1:]
        self.same(
            [unescape(re.search("<bdi>(.*?)<", page)[1]) for page in pages], [p.name for p in self.pupils], "sheets"
        )
        for page, pupil in zip(pages, self.pupils, strict=True):
            words = re.sub(
                "<.*?>", "", page.replace(" <small>", "|").replace("<td>", "|").replace("<tr>", "\n")
            ).partition("Earlier terms")[0]
            marks, what = self.ledger.marks(pupil), f"{pupil.name}'s sheet"
            totals = re.search(
                r"Tried ([\d,]+) cards?, and got ([\d,]+) right first time.(?: Asked for a hint on (\d+) of them.)?"
                r"(?: Passed on (\d+))?",
                words,
            )
            shown = [int(n.replace(",", "")) for n in totals.groups("0")] if totals else [0, 0, 0, 0]
            self.same(shown, [tried(marks), marks["right"], marks["hint"], marks["pass"]], what)
            self.same(homework_in(words), self.ledger.homework_record(pupil), what)
            rows = re.findall(r"<tr><td>(.+?) <small>.*?<td>.*?<td>(?:–|[^>]+>([\d,]+) of ([\d,]+))", page)
            shown = {unescape(skill): tuple(int(n.replace(",", "")) for n in of) for skill, *of in rows if of[0]}
            self.same(shown, scores(self.ledger.skills(pupil)), what)
            self.same(re.findall("Is working on (.+?), which", words), self.fixed_deck(pupil), what)
            self.same(1 <= page.count("<li>") <= 3, True, what)

    async def gradebook(self):
        reply = (await self.room.teach("class export")).response
        workbook, gradebook = [await file.read() for file in reply.attachments]
        rows, ledger = list(csv.DictReader(io.StringIO(gradebook.decode("utf-8-sig")))), self.ledger
        self.same([row["Name"] for row in rows], [pupil.name for pupil in self.pupils], "the gradebook's names")
        for row, pupil in zip(rows, self.pupils, strict=True):
            marks, results = ledger.marks(pupil), Counter(ended.result for ended in ledger.results(pupil))
            expected = {
                **{
                    "Right": marks["right"],
                    "Wrong": marks["wrong"],
                    "Passes": marks["pass"],
                    "Timeouts": marks["timeout"],
                    "Hints": marks["hint"],
                },
                **{"Wins": results["win"], "Draws": results["draw"], "Losses": results["loss"]},
                **dict(
                    zip(("Homework done", "Homework set", "Homework late"), ledger.homework_record(pupil), strict=True)
                ),
                "Accuracy %": percent(marks["right"], tried(marks)),
            }
            shown = {column: int(row[column]) if row[column] else None for column in expected}
            self.same(shown, expected, f"{pupil.name}'s row")
            cells = [cell for column, cell in row.items() if column.startswith("Homework due")]
            self.same(cells, [self._cell(work, pupil) for work in ledger.homework], f"{pupil.name}'s marks")
            cells = [cell for column, cell in row.items() if re.match(r"Check \d+, \d", column)]
            self.same(cells, [str(scores.get(pupil, "")) for scores in ledger.checks], f"{pupil.name}'s checks")
            cells = [cell for column, cell in row.items() if column.startswith("Right first time")]
            efforts = [work.efforts[pupil] if ledger.is_theirs(work, pupil) else Effort() for work in ledger.homework]
            self.same(cells, [str(e.first_time) if e.cards else "" for e in efforts], f"{pupil.name}'s first tries")
        answers = list(openpyxl.load_workbook(io.BytesIO(workbook))["Answers"].values)[1:]
        self.same(
            Counter((row[1], row[9]) for row in answers),
            Counter((t.pupil.name, t.mark) for t in ledger.typed)
            + Counter((t.pupil.name, f"{t.mark} with help") for t in ledger.helped),
            "answers",
        )
        counts = re.match(r"(\d+) students? and ([\d,]+) cards?", reply.content).groups()
        self.same(counts, (str(len(self.pupils)), f"{len(ledger.typed):,}"), "the export's message")

    def _cell(self, work, pupil):
        if not self.ledger.is_theirs(work, pupil) or (work.owed(pupil) and self.ledger.now < work.due):
            return ""
        return "excused" if work.state(pupil) == "Excused" else str(work.percent(pupil))

    def _leaderboard(self, screen, starts, ends, what):
        ledger = self.ledger
        total, goal = re.search(r"\*\*([\d,]+) right answers?\*\*.* goal of ([\d,]+)", screen).groups()
        self.same(int(total.replace(",", "")), ledger.marks(None, starts, ends)["right"], what)
        self.same(goal, self.goals.setdefault(starts, goal), f"the goal in {what}")
        played = [p for p in self.pupils if tried(ledger.marks(p, starts, ends))]
        points = {p.name: ledger.points(p, starts, ends) for p in self.pupils}
        field = sorted((n for name, n in points.items() if n or ledger.roster[name] in played), reverse=True)
        half = min(10, max(1, len(field) // 2))
        leaders = {name: n for name, n in points.items() if n > [*field, 0, 0][half]}
        self.same(
            {name: int(n) for name, n in re.findall(r"(?m)^(?:[🥇🥈🥉]|`.+`) \*\*(.+)\*\* · (\d+)$", screen)},
            leaders,
            what,
        )
        bests = [p.name for p in played if any(starts <= at < ends for at in ledger.bests(p)[2])]
        self.same(re.findall(r"\*\*(.+?)\*\*", "".join(re.findall(r"Personal bests\n(.*)", screen))), bests, what)

    async def weekly_posts(self):
        up = posts(self.room)
        self.same(len(up) - self.posts_seen, len(self.ledger.to_be_posted), "how many weeks were posted")
        for post, week in zip(up[self.posts_seen :], self.ledger.to_be_posted, strict=True):
            self._leaderboard(text(post), *week, "the weekly post")
        self.posts_seen, self.ledger.to_be_posted = len(up), []

    async def quick(self, dice):
        """The screens that need no worker."""
        for pupil in dice.sample(self.pupils, min(2, len(self.pupils))):
            await self.stats(pupil)
            await self.own_homework(pupil)
        await self.status()
        if self.ledger.closes:
            self._leaderboard(said(await self.room.teach("leaderboard")), *self.week, "this week's leaderboard")

    async def whole(self, dice):
        if not self.pupils:
            return
        for pupil in self.pupils:
            await self.stats(pupil)
            await self.own_homework(pupil)
        periods = ["today", "this week", "the term", *["last week"] * (len(self.ledger.closes) > 2)]
        await self.report(dice.choice(periods))
        await self.report(dice.choice(periods), dice.choice(self.pupils))
        await self.printout()
        await self.gradebook()
