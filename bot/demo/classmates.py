"""Simulated students. They make their moves by the same transactions as anyone, and slip as people do."""

import math
from collections.abc import Set
from contextlib import suppress
from random import Random

import db.homework
from bot.files.decks.reader import Reading, read_deck
from bot.rules.calendar import DAY, next_close
from bot.rules.cards import Card, Number, Sum, Topic
from bot.rules.cards.card import answer_off_by
from bot.rules.cards.skills import skill_of
from bot.rules.cards.slips import SLIPS, slip_called
from bot.rules.games import AnyGame, AnyOptions, checkers, tictac
from bot.rules.games.difficulty import Difficulty
from bot.rules.games.game import Action
from bot.rules.homework.grades import Assignment
from bot.rules.learning.practice import Help
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Sitting
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Person, Request
from bot.transactions.homework import homework
from bot.transactions.learning import decks, practice
from bot.transactions.matches import play
from bot.transactions.matches.play import BoardRef
from bot.transactions.sheets import checks, starters
from db import Job, Match, Tx, matches, sheets, timers, tournaments
from db.sheets import Check

WEEK = 7 * DAY
SAMPLE_DECK = """\
Question,Answer,Hint
0.5 + 0.25,0.75,Think of it as money.
1/2 + 1/4,3/4,How many quarters make a half?
2 + 3 × 4,14,Multiply first.
Solve 2x + 3 = 11,4,Take 3 from both sides.
It is −3°C and gets 5 degrees warmer. What is it now?,2°C,Count up through 0.
"A coat costs £40. In a sale, its price falls by 15%. A week later it falls by £5 more. What does it cost now?",£29,
"""


def _slip(card: Card, habit: int, dice: Random) -> Number:
    """Each student has a favourite mistake, where it fits."""
    slips = SLIPS[-1 - habit % 3 :: -1]
    fitting = [answer for slip in slips for answer in slip.answers(card) if answer != card.answer]
    return fitting[0] if fitting and dice.random() < 0.7 else answer_off_by(card, dice.choice((-2, 1, 2)))


def choose(game: AnyGame, name: str, dice: Random) -> Action:
    habit = sum(name.encode())
    action = game.computer_move(Difficulty.MEDIUM)
    if isinstance(action, tictac.Place):
        return action
    card = (
        game.sum_from(action.start)
        if isinstance(action, checkers.Move) and isinstance(game, checkers.Checkers)
        else game.live_card
    )
    assert card
    harder = isinstance(card, Sum) and card.step < 0 and (card.start > 10 > card.answer or card.answer < 0)
    slips = dice.random() < (0.04 + habit % 5 * 0.03) * (3 if harder else 0.7)
    value = _slip(card, habit, dice) if slips else card.answer
    if isinstance(action, checkers.Move):
        return checkers.Move(action.start, int(value))
    return tictac.Answer(value, action.square) if isinstance(action, tictac.Answer) else action


def move(tx: Tx, request: Request, match: Match, dice: Random) -> Match:
    participant = match.participants[match.game.seat]
    person = Person(participant.user_id or 0, participant.name, False, frozenset())
    action = choose(match.game, participant.name, dice)
    board = BoardRef(match.id, match.game.turn, None)
    return play.act(tx, request._replace(person=person), action, board, replying=False).match


def take_turns(tx: Tx, request: Request, user_ids: Set[int], dice: Random) -> None:
    """Move for each of these students whose board has been waiting a couple of seconds."""
    for match in matches.live(tx, roster.class_of(tx, request).id):
        participant = match.participants.get(match.game.seat)
        started = match.clock_started
        if participant and participant.user_id in user_ids and started and tx.now - started > 2:
            move(tx, request, match, dice)


def _too_hard(card: Card, name: str, weeks_in: float) -> float:
    """Each student finds a topic hard from a different skill, which rises as the weeks go by."""
    skill, habit = skill_of(card), sum(name.encode())
    comfortable = habit % 4 - list(Topic).index(skill.topic or Topic.FURTHER) * (habit % 3) / 2 + 0.5 * weeks_in
    return max(0, skill.step - comfortable)


def _answer(card: Card, name: str, weeks_in: float, dice: Random) -> Number:
    slips = dice.random() < 0.05 + 0.35 * _too_hard(card, name, weeks_in)
    return _slip(card, sum(name.encode()), dice) if slips else card.answer


def practise(tx: Tx, request: Request, weeks_in: float, dice: Random) -> None:
    """Ten cards."""
    name = request.person.name
    shown = practice.begin(tx, request, None)
    does_homework = shown.homework_to_do and sum(name.encode()) % 4
    run = practice.begin_homework(tx, request, None).run if does_homework else shown.run
    while not run.state.over:
        card = run.state.asked
        tx.now += dice.uniform(4, 7) + 5 * _too_hard(card, name, weeks_in)
        value = _answer(card, name, weeks_in, dice) if run.state.help is Help.NONE else card.answer
        run = practice.answer(tx, request, value, (run.id, run.state.turn)).run


def _filled_in(sitting: Sitting, name: str, weeks_in: float, dice: Random) -> dict[str, str]:
    return {str(place): str(_answer(card, name, weeks_in, dice)) for place, card in enumerate(sitting.sheet)}


def do_the_starter(tx: Tx, request: Request, people: list[Person], dice: Random) -> None:
    """One of them sends a sheet, if a starter is on."""
    if starter := sheets.live_starter(tx, roster.class_of(tx, request).id):
        theirs = request._replace(person=dice.choice(people))
        with suppress(Refusal):  # the teacher may have benched them
            if isinstance(sitting := starters.open_sheet(tx, theirs, starter.id), Sitting):
                starters.answer(tx, theirs, starter.id, sitting.turn, _filled_in(sitting, theirs.person.name, 3, dice))


def take_the_check(tx: Tx, request: Request, people: list[Person], weeks_in: float, dice: Random) -> None:
    """The latest, if they have not."""
    check = sheets.latest_check(tx, roster.class_of(tx, request).id)
    for person in people if check else ():
        theirs = request._replace(person=person)
        with suppress(Refusal):
            while check and isinstance(sitting := checks.open_sheet(tx, theirs, check.id), Sitting):
                checks.answer(tx, theirs, check.id, sitting.turn, _filled_in(sitting, person.name, weeks_in, dice))


def _hold_check(tx: Tx, request: Request, check: Check, people: list[Person], weeks_in: float, dice: Random) -> None:
    take_the_check(tx, request, people, weeks_in, dice)
    checks.close(tx, request, check.id)
    _never_posted(tx, Job.CHECK, check.id, check.class_id)


def _never_posted(tx: Tx, job: Job, ref: int, class_id: int) -> None:
    timers.put(tx, job, ref, class_id, math.inf)
    timers.call_off(tx, job, ref)


def practise_now(tx: Tx, request: Request, people: list[Person], dice: Random) -> None:
    """A card each, unless a tournament is open. The first keeps making one slip, and the second keeps missing."""
    klass = roster.class_of(tx, request)
    if tournaments.live(tx, klass.id):
        return
    for place, person in enumerate(people):
        theirs = request._replace(person=person)
        with suppress(Refusal):  # the teacher may have benched them
            run = practice.begin(tx, theirs, "subtracting-a-negative" if place == 0 else None).run
            card = run.state.asked
            wrong = [*slip_called("drops-a-minus").answers(card), answer_off_by(card, dice.randint(3, 9))]
            value = {0: wrong[0], 1: wrong[-1]}.get(place, card.answer)
            run = practice.answer(tx, theirs, value, (run.id, run.state.turn)).run
            while run.state.help not in (Help.NONE, Help.OVER):
                run = practice.answer(tx, theirs, run.state.asked.answer, (run.id, run.state.turn)).run


def begin_lesson(tx: Tx, request: Request, people: list[Person], dice: Random) -> None:
    """Its first few minutes. The last of them stops after one card."""
    now = tx.now
    for minutes in range(5, 0, -1):
        tx.now = now - 60 * minutes
        practise_now(tx, request, people if minutes == 5 else people[:-1], dice)
    tx.now = now


def make_history(tx: Tx, request: Request, people: list[Person], dice: Random) -> None:
    """Two whole weeks and this one so far, between a check and its repeat, played out on a clock that is set back."""
    today = tx.now
    klass = roster.class_of(tx, request)
    closes = next_close(today, tx.zone(klass.zone), klass.post_day, klass.post_minute)
    tx.now = began = int(closes) - 3 * WEEK + 60
    sample = read_deck("sample.csv", SAMPLE_DECK.encode())
    assert isinstance(sample, Reading)
    decks.add(tx, request, "Mixed review", sample.cards, replace=False)
    homework.set_new(tx, request, Assignment(30, days=2, weekly=True), None)
    _hold_check(tx, request, checks.begin(tx, request, None, None), people, 0, dice)
    for lesson in range(began, int(today) - 3600, DAY):
        tx.now = lesson
        _move_homework_on(tx, klass.id)
        for person in dice.sample(people, len(people) * 2 // 3):
            practise(tx, request._replace(person=person), (lesson - began) / WEEK, dice)
        present = [roster.enrol(tx, klass, person) for person in dice.sample(people, len(people) - 2)]
        for first, second in zip(present[::2], present[1::2], strict=False):
            options: AnyOptions = (
                checkers.CheckersOptions() if dice.random() < 0.25 else tictac.TicTacOptions(best_of=3)
            )
            match = play.start(tx, klass, options, {0: first, 1: second}, request.home_id)
            while not match.game.outcome:
                tx.now += dice.uniform(0.5, 2)
                match = move(tx, request, match, dice)
            _never_posted(tx, Job.BOARD, match.id, klass.id)
    _hold_check(tx, request, checks.begin_again(tx, request, None), people, (tx.now - began) / WEEK, dice)
    tx.now = today
    _move_homework_on(tx, klass.id)


def _move_homework_on(tx: Tx, class_id: int) -> None:
    for work in db.homework.changeable(tx, class_id):
        homework.tick(tx, work.id)
