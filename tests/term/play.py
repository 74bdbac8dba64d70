"""A random term, played through simcord by simulated students and their teacher.

To add a feature, give it a step in `STEPS`, its rule in the ledger, and its figures in the audit.
"""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from math import inf, nextafter
from random import Random

from bot.rules.cards import Sum
from bot.rules.cards.answers import number
from bot.rules.cards.decks import BUILT_IN
from tests.flows.kit import give_deck, payload, refused, said, text
from tests.flows.sheet_kit import close, do_sheet, post_of, sit
from tests.flows.tournament_kit import begin, live_boards
from tests.reading import Board, buttons_of, sides_in
from tests.term.audit import Audit, marks_in
from tests.term.ledger import DAY, OWN, Ledger, Work

START = datetime(2026, 3, 2, 9, tzinfo=UTC)  # both America's clocks and Europe's change within four weeks
ZONES = ("Europe/London", "America/New_York", "Asia/Tokyo", "America/Los_Angeles")
NAMES = ("Ada", "ben", "Émile", "Łucja", "Sam 2", "Sam 10", "Zoe", "Даша", "李明")  # as people sort them
DECKS = (
    "within-5",
    "within-10",
    "within-20",
    "within-100",
    "integers",
    "crossing-ten",
    "times-tables",
    "negative-numbers",
    "further-skills",
    "2-times-table",
)
IMPORTED = "Mine"
STEPS = {
    "practise": 24,
    "do_homework": 22,
    "run_a_starter": 4,
    "set_a_check": 2,
    "play_tictac": 10,
    "play_checkers": 3,
    "hold_a_tournament": 2,
    "let_time_pass": 26,
    "set_homework": 9,
    "change_homework": 5,
    "excuse": 3,
    "cancel_homework": 0.7,
    "take_a_holiday": 2,
    "change_zone": 1.5,
    "import_deck": 2,
    "delete_deck": 1,
    "pin": 3,
    "set_class_deck": 2,
    "play_together": 2,
    "move_away_and_back": 1.5,
    "erase": 1,
    "start_a_new_term": 0.7,
    "restart": 2.5,
}


class Term:
    def __init__(self, room, seed):
        self.room, self.dice = room, Random(seed)
        self.in_order = [room.add_student(name) for name in NAMES]
        self.people = {person.name: person for person in self.in_order}
        room.students.extend(self.in_order)
        self.accuracy = {name: self.dice.uniform(0.5, 0.98) for name in NAMES}
        self.arrived = self.dice.sample(NAMES, 5)  # the rest join late
        self.ledger = Ledger("UTC", room.env.now().timestamp())
        self.other_class = None
        self.audit, self.taken = Audit(self), Counter()

    async def run(self, steps, audit_every):
        for step in range(1, steps + 1):
            [name] = self.dice.choices(list(STEPS), list(STEPS.values()))
            self.taken[name] += 1
            if self.dice.random() < 0.03 and (late := [name for name in NAMES if name not in self.arrived]):
                self.arrived.append(late[0])
            try:
                await self.keep_clear_of_deadlines()
                await getattr(self, name)()
                await self.wait(60)
                if step % audit_every == 0:
                    await self.audit.whole(self.dice)
                elif step % 3 == 0:
                    await self.audit.quick(self.dice)
            except AssertionError as error:
                error.add_note(f"At step {step}, {name}, on {self.ledger.wall(self.ledger.now)}")
                raise

    async def wait(self, seconds):
        await self.room.wait(seconds)
        await self.catch_up()

    async def catch_up(self):
        self.ledger.time_is(self.room.env.now().timestamp())
        if self.ledger.to_be_posted:
            await self.audit.weekly_posts()

    async def keep_clear_of_deadlines(self):
        """The ledger knows when a timeout fell only to within a few seconds."""
        ledger = self.ledger
        midnight = ledger.moment(
            datetime.combine(ledger.wall(ledger.now).date() + timedelta(days=1), datetime.min.time())
        )
        deadlines = [
            midnight,
            *ledger.closes[-1:],
            *(work.due + late for work in ledger.homework for late in (0, 7 * DAY)),
        ]
        if near := [moment for moment in deadlines if 0 <= moment - ledger.now < 1800]:
            await self.wait(max(near) - ledger.now + 5)
            await self.keep_clear_of_deadlines()

    def any_deck(self):
        return self.dice.choice([*DECKS, *list(self.ledger.imported) * 3])

    def mark_for(self, name):
        return "right" if self.dice.random() < self.accuracy[name] else self.dice.choice(("wrong", "wrong", "pass"))

    # Students

    async def practise(self):
        name = self.dice.choice(self.arrived)
        pupil, picked = self.ledger.plays(name), self.dice.random() < 0.4 and self.any_deck()
        screen = (await self.room.slash(self.people[name], "practice", **{"deck": picked} if picked else {})).response
        await self.ten_cards(pupil, screen, picked or pupil.pin or self.ledger.class_deck or OWN)

    async def one_sheet(self, name, screen, just_shown=()):
        """Returns each card's mark. An answer that was on their screen just before is helped."""
        pupil, marks = self.ledger.plays(name), {}

        def answer(card):
            marks[card] = mark = self.mark_for(name)
            self.ledger.answer(pupil, card, mark, solo=True, helped=mark == "right" and card in just_shown)
            return "" if mark == "pass" else card.answer + (mark == "wrong")

        await do_sheet(self.people[name], screen, answer)
        await self.wait(5)
        return marks

    async def run_a_starter(self):
        await self.room.teach("class starter", minutes=2, deck=self.dice.choice([OWN, self.any_deck()]))
        right = 0
        for name in self.dice.sample(self.arrived, 3):
            screen, missed = await sit(self.room, self.people[name], "Starter"), []
            for _ in range(self.dice.randint(1, 3)):
                marks = await self.one_sheet(name, screen, missed)
                missed = [card for card, mark in marks.items() if mark != "right"]
                right += len(marks) - len(missed)
        await self.wait(130)
        self.audit.same(f"🔔 {right} right" in text(post_of(self.room, "Starter")), True, "a starter's total")

    async def set_a_check(self):
        again = bool(self.ledger.checks) and self.dice.random() < 0.5
        await self.room.teach("class check", **{"again": True} if again else {"deck": self.any_deck(), "cards": 10})
        scores = {}
        for name in self.dice.sample(self.arrived, 3):
            screen, marks = await sit(self.room, self.people[name], "Check"), {}
            while "Answer" in buttons_of(payload(screen)):
                marks |= await self.one_sheet(name, screen)
            scores[self.ledger.plays(name)] = list(marks.values()).count("right")
        await close(self.room)
        self.ledger.checks.append(scores)

    async def play_together(self):
        """It goes in nobody's ledger. Left unfinished, it must block nothing and take no answer that is not its own."""
        who = self.people[self.ledger.enrol(self.dice.choice(self.arrived)).name]
        await self.room.slash(who, "tictac play", together=True)
        await self.wait(1)
        for square in range(1, 5):
            await self.room.fill_in(who, self.room.message, square, self.room.board.answer + (square == 3))
        if self.dice.random() < 0.5:
            await self.room.slash(who, "resign")

    async def do_homework(self):
        """From its post, so a late joiner may start one that has closed."""
        if not self.ledger.taking_work:
            return
        name, place = self.dice.choice(self.arrived), int(len(self.ledger.taking_work) * self.dice.random() ** 2)
        work = self.ledger.taking_work[place]
        homework_id = self.id_of(work)
        [post] = [post for post in self.room.messages() if text(post).endswith(f"Homework {homework_id}")]
        screen = (await self.people[name].click(post, label="Start")).response
        pupil = self.ledger.plays(name)
        await self.ten_cards(pupil, screen, pupil.pin or OWN if work.deck == OWN else work.deck, work)

    def id_of(self, work):
        ids = self.room.sql("SELECT id FROM homework WHERE class_id = 1 AND status IN ('open', 'closed') ORDER BY id")
        return ids[self.ledger.homework.index(work)][0]

    async def ten_cards(self, pupil, screen, deck, homework=None):
        who, giving_up = self.people[pupil.name], self.dice.random() < 0.08
        for _ in range(10):
            card = Board(text(screen), {}).card
            assert deck == OWN or self.ledger.holds(deck, card), f"{card} is not in {deck}"
            marks = ["hint"] * (self.dice.random() < 0.1) + ["pass" if giving_up else self.mark_for(pupil.name)]
            marks += [self.mark_for(pupil.name)] * (marks[-1] == "wrong")
            for place, mark in enumerate(marks):
                self.ledger.answer(pupil, card, mark, solo=True, helped=place > 0, homework=homework)
                if mark in ("hint", "pass"):
                    await who.click(screen, label="Hint" if mark == "hint" else "Show me")
                else:
                    await self.room.fill_in(who, screen, "Answer", card.answer + (mark == "wrong"))
            while (value := Board(text(screen), {}).to_go_on) is not None:
                await self.room.fill_in(who, screen, "Answer", value)
        await self.wait(30)

    async def play_tictac(self):
        pupils = [self.ledger.plays(name) for name in self.dice.sample(self.arrived, 2)]
        picked = self.dice.random() < 0.5 and self.dice.choice([OWN, self.any_deck()])
        options = {"seconds": 20, "fading": self.dice.random() < 0.3} | ({"deck": picked} if picked else {})
        await self.room.start(*(self.people[p.name] for p in pupils), **options)
        await self.wait(1)
        board = self.room.message
        missed = await self.tictac(board, pupils, timed=True)
        if missed:
            await self.review(board, missed[0])

    async def tictac(self, message, pupils, *, timed=False):
        """Returns who has a wrong answer to review."""
        ledger, tally = self.ledger, Counter()
        rival_of = dict(zip(pupils, pupils[::-1], strict=True))

        def note(pupil, card, mark, steal=False, solo=False):
            ledger.answer(pupil, card, mark, solo)
            if not solo:
                tally.update([(pupil, mark), *[(pupil, "steal")] * (steal and mark == "right")])

        while (board := Board.of(payload(message))).player:
            pupil, card, stealing = ledger.roster[board.player], board.card, "STEAL" in board.text
            mover, rival = self.people[pupil.name], rival_of[pupil]
            waiter, square = self.people[rival.name], str(self.dice.choice(board.squares))
            form = not stealing and self.dice.random() < 0.5 and await self.room.tap(waiter, message, square)
            secret = form and self.dice.choice(("right", "right", "wrong", None))
            if secret:
                await waiter.submit_modal(form, {"value": str(card.answer + (secret == "wrong"))})
            mark = (
                "timeout"
                if timed and self.dice.random() < 0.06 and not tally[pupil, "timeout"]
                else self.mark_for(pupil.name)
            )
            note(pupil, card, mark, stealing)
            if secret:
                note(rival, card, secret, steal=True, solo=mark in ("right", "wrong") or secret == "wrong")
            if mark == "timeout":
                await self.wait(11 if stealing else 21)
            elif mark == "pass":
                await mover.click(message, label="Pass")
            else:
                await self.room.fill_in(mover, message, square, card.answer + (mark == "wrong"))
                if form and not secret:  # the board has printed the answer
                    refused(await waiter.submit_modal(form, {"value": str(card.answer)}), "turned over")
        for pupil in pupils:
            result = "draw" if "A draw" in board.text else "win" if f"{pupil.name} wins" in board.text else "loss"
            ledger.result(pupil, rival_of[pupil], result, tally[pupil, "right"], tally[pupil, "steal"])
        return [pupil for pupil in pupils if tally[pupil, "wrong"]]

    async def review(self, board, pupil):
        """All of it is helped."""
        who = self.people[pupil.name]
        screen = (await who.click(board, label="Review")).response
        await who.click(screen, label="Practise these")
        while card := Board(text(screen), {}).card:
            for mark in self.dice.choice([["right"], ["wrong", "right"], ["wrong", "wrong"]]):
                self.ledger.answer(pupil, card, mark, solo=True, helped=True)
                await self.room.fill_in(who, screen, "Answer", card.answer + (mark == "wrong"))
            while (value := Board(text(screen), {}).to_go_on) is not None:
                await self.room.fill_in(who, screen, "Answer", value)

    async def play_checkers(self):
        """A few moves against the computer, and then they resign."""
        pupil = self.ledger.plays(self.dice.choice(self.arrived))
        who, right = self.people[pupil.name], 0
        await self.room.slash(who, "checkers play", computer="easy", seconds=0)
        await self.wait(1)
        for _ in range(4):
            while self.room.board.player == "Computer":
                await self.wait(4.5)
            board = self.room.board
            start, wrong = self.dice.choice(board.starts), self.mark_for(pupil.name) != "right"
            card = Sum(start, "-", -board.step) if "Card: subtract" in board.text else Sum(start, "+", board.step)
            self.ledger.answer(pupil, card, "wrong" if wrong else "right", solo=True)
            await self.room.fill_in(who, self.room.message, number(start), start + board.step + 50 * wrong)
            right += not wrong
        await who.slash(self.room.place_of(self.room.message), "resign")
        self.ledger.result(pupil, None, "loss", right, 0)

    async def hold_a_tournament(self):
        room, ledger = self.room, self.ledger
        pupils, began = [ledger.plays(name) for name in self.dice.sample(self.arrived, 4)], ledger.now
        await begin(room, [self.people[pupil.name] for pupil in pupils], rounds=1, best_of=1, seconds=0)
        await self.wait(1)
        for message, board in live_boards(room):
            pair = [pupil for pupil in pupils if pupil.name in sides_in(board.text).values()]
            if "Table" in board.text:
                await self.tictac(message, pair)
        await self.wait(5)
        podium, expected = room.showing("the podium")[-1], ledger.marks(None, began, nextafter(ledger.now, inf))
        self.audit.same(int(re.search(r"got \*\*(\d+) answer", text(podium))[1]), expected["right"], "the podium")
        self.audit.same(
            marks_in(said(await room.teacher.click(podium, label="Teacher's debrief"))), expected, "the debrief"
        )

    async def erase(self):
        if self.ledger.roster:
            name = self.dice.choice(list(self.ledger.roster))
            await self.people[name].click(
                (await self.room.slash(self.people[name], "me erase")).response, label="Erase my data"
            )
            self.ledger.erase(name)

    # The teacher

    def due_time(self, soonest):
        day = self.ledger.wall(self.ledger.now).date() + timedelta(days=self.dice.randint(soonest, 6))
        return datetime.combine(day, datetime.min.time()) + timedelta(minutes=self.dice.choice((90, 150, 540, 1320)))

    async def set_homework(self):
        ledger, dice, chosen = self.ledger, self.dice, self.due_time(2)
        deck = dice.choice([OWN, self.any_deck()])
        work = Work(dice.choice((7, 12, 25)), dice.choice((1, 1, 2)), deck, chosen, ledger.moment(chosen))
        weekly = dice.random() < 0.6
        options = {
            "right": work.right,
            "days": work.days,
            "deck": deck,
            "repeat": weekly,
            "due": f"{chosen:%F %R}",
        }
        reply = await self.room.teach("class homework set", **options)
        if ledger.current:
            refused(reply, "already has homework")
        else:
            ledger.homework.append(work)
            ledger.next_homework = work.next_week() if weekly else None

    async def change_homework(self):
        """Each week's is the teacher's to change until its late week ends, and a new due time moves no other."""
        ledger = self.ledger
        if not ledger.taking_work:
            return
        work, chosen = self.dice.choice(ledger.taking_work), self.due_time(2)
        status = await self.status_of(work)
        if status is None:
            return
        form = await self.room.teacher.click(status, label="Change")
        right, repeat = self.dice.choice((work.right, 10, 20)), bool(ledger.next_homework) and self.dice.random() < 0.8
        due = self.dice.choice(("", f"{chosen:%F %R}"))
        values = {"due": due, "right": [str(right)], "repeat": ["weekly" if repeat else "once"]}
        assert "Changed" in said(await self.room.teacher.submit_modal(form, values))
        if due:
            work.chosen, work.due = chosen, ledger.moment(chosen)
        if not repeat:
            ledger.next_homework = None
        elif work is ledger.homework[-1] and right != work.right:
            ledger.next_homework.right = right
        work.right = right

    async def status_of(self, work):
        """None if another is due on the same day, and so has the same button."""
        status = (await self.room.teach("class homework status")).response
        if work is self.ledger.homework[-1]:
            return status
        days = [self.ledger.wall(other.due).date() for other in self.ledger.taking_work]
        if days.count(day := self.ledger.wall(work.due).date()) > 1:
            return None
        await self.room.teacher.click(status, label=f"See the one due {day.day} {day:%b}")
        return status

    async def excuse(self):
        for work in self.ledger.homework[-1:]:
            if theirs := [pupil for pupil in self.ledger.roster.values() if pupil.joined < work.due]:
                pupil, undo = self.dice.choice(theirs), self.dice.random() < 0.2
                await self.room.teach("class homework excuse", student=self.people[pupil.name], undo=undo)
                work.efforts[pupil].excused = not undo and work.percent(pupil) < 100

    async def cancel_homework(self):
        ledger = self.ledger
        if ledger.taking_work and (status := await self.status_of(work := self.dice.choice(ledger.taking_work))):
            question = await self.room.teacher.click(status, label="Cancel this homework")
            await self.room.teacher.click(question.response, label="Yes, cancel it")
            ledger.next_homework = None if work is ledger.homework[-1] else ledger.next_homework
            ledger.homework.remove(work)

    async def take_a_holiday(self):
        ledger, weeks = self.ledger, self.dice.choice((0, 1, 2))
        await self.room.teach("class leaderboard pause", weeks=weeks)
        ledger.holiday_until = weeks and ledger.moment(ledger.wall(ledger.now) + timedelta(weeks=weeks))
        ledger.time_is(ledger.now)

    async def change_zone(self):
        zone = self.dice.choice(ZONES)
        await self.room.teach("class setup", time_zone=zone)
        self.ledger.change_zone(zone)

    async def import_deck(self):
        pool = BUILT_IN[self.dice.choice(("within-100", "integers", "times-tables"))]
        cards = [pool[index] for index in self.dice.sample(range(len(pool)), 12)]
        assert "12 cards" in said(await give_deck(self.room, map(str, cards), IMPORTED, replace=True))
        self.ledger.imported[IMPORTED] = cards

    async def delete_deck(self):
        ledger, reply = self.ledger, await self.room.teach("deck delete", name=IMPORTED)
        if any(work and work.deck == IMPORTED for work in [*ledger.taking_work, ledger.next_homework]):
            refused(reply, "homework needs this deck")
        elif ledger.imported.pop(IMPORTED, None):
            ledger.class_deck = None if ledger.class_deck == IMPORTED else ledger.class_deck
            for pupil in ledger.roster.values():
                pupil.pin = None if pupil.pin == IMPORTED else pupil.pin

    async def pin(self):
        pupil = self.ledger.enrol(self.dice.choice(self.arrived))
        pupil.pin = self.dice.choice([None, self.any_deck()])
        await self.room.teach("class student", student=self.people[pupil.name], deck=pupil.pin or "default")

    async def set_class_deck(self):
        deck = self.ledger.class_deck = self.dice.choice([None, None, self.any_deck()])
        await self.room.teach("class setup", **{"deck": deck} if deck else {"clear": "deck"})

    async def move_away_and_back(self):
        """Which changes no figure."""
        if not self.ledger.roster:
            return
        if self.other_class is None:
            self.other_class = self.room.guild.create_text_channel("other-class")
            await self.room.env.settle()
            await self.room.teacher.slash(self.other_class, "class separate")
        pupil = self.dice.choice(list(self.ledger.roster.values()))
        student = self.people[pupil.name]
        assert "is now in" in said(await self.room.teach("class move", student=student, to=self.other_class))
        back = await self.room.teacher.slash(self.other_class, "class move", student=student, to=self.room.channel)
        assert "is now in" in said(back)
        pupil.pin = None if pupil.pin == IMPORTED else pupil.pin

    async def start_a_new_term(self):
        await self.room.teacher.click((await self.room.teach("class new-term")).response, label="Start a new term")
        self.ledger.new_term()

    # The world

    async def let_time_pass(self):
        await self.wait(self.dice.uniform(3600, 1.2 * DAY))

    async def restart(self):
        await self.room.restart(downtime=self.dice.choice((5, 3600, 0.8 * DAY)))
        await self.catch_up()
