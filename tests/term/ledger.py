"""What each simulated student typed, and every figure that follows, by the manual's rules.

It shares no counting with the bot. It borrows only what a card is: its skill, and which built-in decks hold it.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction
from itertools import groupby
from math import floor, inf
from zoneinfo import ZoneInfo

from bot.rules.cards.decks import BUILT_IN
from bot.rules.cards.skills import Topic, skill_of

DAY = 86_400
OWN = "own-level"
TOPICS = {topic.value: topic for topic in Topic}


@dataclass(eq=False)
class Pupil:
    """One spell on the roster. Erasing ends it."""

    name: str
    joined: float
    pin: str | None = None
    last_term: int | None = None  # right answers


@dataclass
class Typed:
    pupil: Pupil
    at: float
    day: str
    card: object
    mark: str
    solo: bool


@dataclass
class Ended:
    pupil: Pupil
    at: float
    day: str
    rival: Pupil | None
    result: str
    right: int
    steals: int


@dataclass
class Effort:
    cards: int = 0
    first_time: int = 0
    rights: list = field(default_factory=list)  # the time and day of each
    excused: bool = False

    @property
    def right(self):
        return len(self.rights)


@dataclass(eq=False)
class Work:
    right: int
    days: int
    deck: str
    chosen: datetime  # the due time, on the wall clock
    due: float
    efforts: dict = field(default_factory=lambda: defaultdict(Effort))
    after: float = 0  # the week before ended

    def percent(self, pupil, before=inf):
        days = [day for at, day in self.efforts[pupil].rights if at < before]
        return floor(100 * min(1, Fraction(len(days), self.right), Fraction(len(set(days)), self.days)))

    def state(self, pupil):
        effort = self.efforts[pupil]
        if self.percent(pupil) == 100:
            return "Done" if self.percent(pupil, before=self.due) == 100 else "Done late"
        return "Excused" if effort.excused else "Part-way" if effort.cards else "Not started"

    def owed(self, pupil):
        return self.state(pupil) in ("Part-way", "Not started")

    def next_week(self):
        return Work(self.right, self.days, self.deck, self.chosen, self.due, after=self.due)


def percent(right, tried):
    if tried < 3:
        return None
    nearest = floor(Fraction(100 * right, tried) + Fraction(1, 2))
    return max(int(right > 0), min(nearest, 100 - (right < tried)))


class Ledger:
    def __init__(self, zone, now):
        self.checks = []  # each one's scores, by pupil
        self.zone, self.now = ZoneInfo(zone), now
        self.roster, self.typed, self.helped, self.ended = {}, [], [], []
        self.imported, self.class_deck = {}, None
        self.homework, self.next_homework, self.holiday_until = [], None, 0
        self.closes = []  # when the first week opened, and then when each closes
        self.to_be_posted = []

    def wall(self, moment):
        return datetime.fromtimestamp(moment, self.zone).replace(tzinfo=None)

    def moment(self, wall):
        return wall.replace(tzinfo=self.zone).timestamp()

    @property
    def today(self):
        return str(self.wall(self.now).date())

    def friday_after(self, moment):
        three = self.wall(moment).replace(hour=15, minute=0, second=0, microsecond=0)
        days = (three + timedelta(days=ahead) for ahead in range(9))
        return next(self.moment(day) for day in days if day.weekday() == 4 and self.moment(day) > moment)

    def time_is(self, now):
        self.now = now
        while self.closes and self.closes[-1] <= now:
            if self.closes[-1] > self.holiday_until and self.marks(None, *self.closes[-2:])["right"]:
                self.to_be_posted.append(tuple(self.closes[-2:]))
            self.closes.append(self.friday_after(self.closes[-1] + DAY))
        while work := self.next_homework:
            week, soonest = timedelta(weeks=1), max(now + DAY * max(1, work.days - 1), work.after + 3 * DAY)
            work.chosen -= 9 * week
            while self.moment(work.chosen) < soonest or self.moment(work.chosen - week) <= self.holiday_until:
                work.chosen += week
            work.due = self.moment(work.chosen)
            if self.moment(work.chosen - week) > now:
                break
            self.homework.append(work)
            self.next_homework = work.next_week()

    @property
    def current(self):
        return next((work for work in reversed(self.homework) if self.now < work.due), self.next_homework)

    @property
    def taking_work(self):
        """Newest first."""
        return [work for work in reversed(self.homework) if self.now < work.due + 7 * DAY]

    def enrol(self, name):
        return self.roster.setdefault(name, Pupil(name, self.now))

    def plays(self, name):
        self.closes = self.closes or [self.now, self.friday_after(self.now)]
        return self.enrol(name)

    def erase(self, name):
        pupil = self.roster.pop(name)
        self.typed = [typed for typed in self.typed if typed.pupil is not pupil]
        self.helped = [typed for typed in self.helped if typed.pupil is not pupil]

    def new_term(self):
        for pupil in self.roster.values():
            marks = self.marks(pupil)
            counted = [work for work in self.was_set(pupil) if work.due <= self.now and work.state(pupil) != "Excused"]
            if marks.total() - marks["timeout"] or counted:
                pupil.last_term = marks["right"]
        self.typed, self.helped, self.ended, self.closes, self.to_be_posted = [], [], [], [], []
        self.homework, self.checks = [work for work in self.homework if self.now < work.due], []

    def change_zone(self, zone):
        self.zone = ZoneInfo(zone)
        if self.closes:
            self.closes[-1] = self.friday_after(max(self.now, self.closes[-2] + DAY * (len(self.closes) > 2)))
        for work in self.homework:
            if work.due > self.now < self.moment(work.chosen):
                work.due = self.moment(work.chosen)
        self.time_is(self.now)

    # Answers

    def holds(self, deck, card):
        return card in (self.imported[deck] if deck in self.imported else BUILT_IN[deck])

    def answer(self, pupil, card, mark, solo, helped=False, homework=None):
        """Only an unhelped first try is in the figures. Homework is the cards that Start dealt."""
        (self.helped if helped else self.typed).append(Typed(pupil, self.now, self.today, card, mark, solo))
        if homework:
            effort = homework.efforts[pupil]
            effort.cards += not helped
            effort.first_time += mark == "right" and not helped
            effort.rights += [(self.now, self.today)] * (mark == "right")

    def result(self, pupil, rival, result, right, steals):
        self.ended.append(Ended(pupil, self.now, self.today, rival, result, right, steals))

    # Figures

    def is_theirs(self, work, pupil):
        return pupil.joined < work.due or work.percent(pupil) == 100

    def was_set(self, pupil):
        return [work for work in self.homework if self.is_theirs(work, pupil)]

    def to_do(self, pupil):
        """Newest first."""
        return [
            work
            for work in self.taking_work
            if self.now < work.due
            or (
                (self.is_theirs(work, pupil) or work.efforts[pupil].cards)
                and (work.owed(pupil) or work.percent(pupil) > work.percent(pupil, before=work.due))
            )
        ]

    def homework_record(self, pupil, starts=0, ends=inf):
        """Done, set and late."""
        states = Counter(
            work.state(pupil)
            for work in self.was_set(pupil)
            if starts < work.due <= ends and (work.due <= self.now or not work.owed(pupil))
        )
        return states["Done"] + states["Done late"], states.total() - states["Excused"], states["Done late"]

    def between(self, pupil, starts=0, ends=inf):
        return [typed for typed in self.typed if pupil in (None, typed.pupil) and starts <= typed.at < ends]

    def marks(self, pupil, starts=0, ends=inf):
        return Counter(typed.mark for typed in self.between(pupil, starts, ends))

    def skills(self, pupil, starts=0, ends=inf):
        """Whether each card was right, by skill."""
        tried = defaultdict(list)
        for typed in self.between(pupil, starts, ends):
            if typed.mark != "timeout":
                tried[skill_of(typed.card).title].append(typed.mark == "right")
        return tried

    def results(self, pupil, starts=0, ends=inf):
        return [ended for ended in self.ended if ended.pupil is pupil and starts <= ended.at < ends]

    def points(self, pupil, starts=0, ends=inf):
        earned = [(t.at, t.day, 1, t.solo) for t in self.between(pupil) if t.mark == "right"]
        met = Counter()
        for ended in self.results(pupil):
            met[ended.day, ended.rival] += 1
            if ended.rival and ended.right and met[ended.day, ended.rival] <= 3:
                earned.append((ended.at, ended.day, {"win": 5, "draw": 2, "loss": 0}[ended.result], False))
        in_all, alone, points = Counter(), Counter(), 0
        for at, day, worth, solo in sorted(earned):
            allowed = min(worth, 100 - in_all[day], 30 - alone[day] if solo else worth)
            in_all[day] += allowed
            alone[day] += allowed * solo
            points += allowed * (starts <= at < ends)
        return points

    def bests(self, pupil):
        """Their longest run, their best day, and when they beat either record from an earlier day."""
        best_run = best_day = run = 0
        beaten = []
        tried = [typed for typed in self.between(pupil) if typed.mark != "timeout"]
        for _, day in groupby(tried, lambda typed: typed.day):
            old_run, old_day, today = best_run, best_day, 0
            for typed in day:
                if typed.mark != "right":
                    run = 0
                else:
                    run, today = run + 1, today + 1
                    if (old_run and run > best_run == old_run) or (old_day and today > best_day == old_day):
                        beaten.append(typed.at)
                    best_run, best_day = max(best_run, run), max(best_day, today)
        return best_run, best_day, beaten
