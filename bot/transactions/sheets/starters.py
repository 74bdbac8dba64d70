"""Running a starter, and a student's way through it."""

import secrets
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

import db.sheets
from bot.rules.cards import OWN_LEVEL, Deck, OwnLevel, Skill
from bot.rules.cards.decks import Listed
from bot.rules.cards.easier import easier_cards
from bot.rules.learning import dealer
from bot.rules.learning.habits import Habit
from bot.rules.learning.needs import LESSON
from bot.rules.refusal import Refusal
from bot.rules.sheets.sheet import Sitting, most_missed
from bot.rules.sheets.starters import FIRST_GOAL, TICK, USUAL_MINUTES, Countdown, next_sheet
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.learning import decks, levels
from bot.transactions.matches.play import REPLY_WITHIN
from bot.transactions.sheets import sheets
from bot.transactions.sheets.sheets import Desk
from db import Class, Job, Tx, classes, players, timers
from db.sheets import Starter


class StarterNow(NamedTuple):
    starter: Starter
    paused: bool
    cards: str  # the name of its deck


def begin(tx: Tx, request: Request, minutes: int | None, deck_name: str | None) -> StarterNow:
    """Whatever is not given is as it was last time."""
    klass = sheets.free_class(tx, request)
    last = db.sheets.latest_starter(tx, klass.id)
    minutes = minutes or (last.minutes if last else USUAL_MINUTES)
    record = db.sheets.record(tx, klass.id, minutes)
    starter = tx.create(
        Starter,
        class_id=klass.id,
        channel_id=request.channel_id,
        opened=tx.now,
        minutes=minutes,
        deck=decks.named(tx, klass, deck_name).name if deck_name else last and last.deck,
        countdown=Countdown(60 * minutes, tx.now),
        to_beat=record or FIRST_GOAL * minutes * max(1, len(players.students(tx, klass.id))),
        is_record=record > 0,
    )
    timers.put(tx, Job.STARTER, starter.id, klass.id, tx.now + REPLY_WITHIN)
    return _now(tx, klass, starter)


def _now(tx: Tx, klass: Class, starter: Starter) -> StarterNow:
    return StarterNow(starter, bool(klass.paused), decks.first_of(tx, klass, starter.deck).name)


def count_down(tx: Tx, klass: Class, starter: Starter) -> None:
    if not starter.ended:
        countdown = starter.countdown.at(tx.now, bool(klass.paused))
        tx.change(starter, countdown=countdown, ended=None if countdown.left else tx.now)


def before_a_pause_changes(tx: Tx, klass: Class) -> None:
    if starter := db.sheets.live_starter(tx, klass.id):
        count_down(tx, klass, starter)
        timers.put(tx, Job.STARTER, starter.id, klass.id)


def end(tx: Tx, request: Request, starter_id: int) -> None:
    starter = _of_class(tx, request, starter_id)
    if starter.ended:
        raise Refusal("That starter is over already.")
    tx.change(starter, countdown=Countdown(0, tx.now), ended=tx.now)
    timers.put(tx, Job.STARTER, starter.id, starter.class_id)


def tick(tx: Tx, starter_id: int) -> StarterNow | None:
    """The cards to go over stay as they are once the teacher has begun on them."""
    starter = tx.get(Starter, starter_id)
    if starter is None:
        return None
    klass = classes.get(tx, starter.class_id)
    count_down(tx, klass, starter)
    if starter.ended and not starter.slide:
        sittings = db.sheets.students_sittings(tx, "starter", starter.id).values()
        missed = most_missed(each.card for sitting in sittings for each in sitting.marked if not each.right)
        tx.change(starter, missed=tuple(missed))
    elif not (starter.ended or klass.paused):
        timers.put(tx, Job.STARTER, starter.id, klass.id, tx.now + min(TICK, starter.countdown.left))
    return _now(tx, klass, starter)


def turn_to(tx: Tx, request: Request, starter_id: int, slide: int) -> StarterNow:
    starter = _of_class(tx, request, starter_id)
    tx.change(starter, slide=slide)
    return _now(tx, class_of(tx, request), starter)


def _of_class(tx: Tx, request: Request, starter_id: int) -> Starter:
    klass, starter = class_of(tx, request), tx.get(Starter, starter_id)
    if starter is None or starter.class_id != klass.id or starter.opened < klass.term_began:
        raise Refusal("That starter is over, and its answers are no longer kept.")
    count_down(tx, klass, starter)
    return starter


class AtStarter(NamedTuple):
    """All that is on one student's screen."""

    now: StarterNow
    sitting: Sitting
    habits: list[Habit]
    earned: dict[Skill, int]
    best_before: int | None  # once they have finished

    @property
    def finished(self) -> bool:
        return bool(self.now.starter.ended) and not self.sitting.sheet


def _sit_down(tx: Tx, request: Request, starter_id: int) -> tuple[Starter, Desk]:
    """The open sheet can be finished after the bell, until the lesson is over."""
    starter = _of_class(tx, request, starter_id)
    desk = sheets.sit_down(tx, request, "starter", starter.id)
    if starter.ended and starter.ended < tx.now - LESSON:
        tx.change(desk.row, state=desk.row.state.but(sheet=(), unread=()))
    return starter, desk


def _shown(tx: Tx, starter: Starter, desk: Desk) -> AtStarter:
    learner, sitting = levels.current(tx, desk.player), desk.row.state
    habits = [] if all(each.right for each in sitting.latest) else learner.knowledge.habits
    earlier = db.sheets.earlier_sittings(tx, desk.player, starter) if starter.ended else []
    best = max((each.right for each in earlier if each.marked), default=None)
    return AtStarter(_now(tx, desk.klass, starter), sitting, habits, levels.take_news(tx, desk.player, learner), best)


def show(tx: Tx, request: Request, starter_id: int) -> AtStarter:
    return _shown(tx, *_sit_down(tx, request, starter_id))


def _deck(tx: Tx, starter: Starter, desk: Desk) -> Deck:
    return decks.first_of(tx, desk.klass, desk.player.deck, starter.deck)


def open_sheet(tx: Tx, request: Request, starter_id: int) -> Sitting | AtStarter:
    """Their screen, if they can have no sheet now."""
    starter, desk = _sit_down(tx, request, starter_id)
    sitting = desk.row.state
    if desk.klass.paused or (starter.ended and not sitting.sheet):
        return _shown(tx, starter, desk)
    if not sitting.sheet:
        knowledge, dice = levels.current(tx, desk.player).knowledge, Random(secrets.randbits(40))
        deck = _deck(tx, starter, desk)
        if tx.now < desk.player.easier_until:
            theirs = dealer.at_their_level(knowledge, deck.topic, False) if isinstance(deck, OwnLevel) else deck
            deck = Listed.of(deck.name, easier_cards(theirs, dice))
        tx.change(desk.row, state=sitting.with_sheet(next_sheet(sitting, knowledge, deck, dice)))
    return desk.row.state


def answer(tx: Tx, request: Request, starter_id: int, turn: int, typed: Mapping[str, str]) -> AtStarter:
    starter, desk = _sit_down(tx, request, starter_id)
    right = sheets.mark(tx, desk, turn, typed, _deck(tx, starter, desk).name != OWN_LEVEL.name)
    if desk.player.student:
        tx.change(starter, right_answers=starter.right_answers + right)
        timers.put_by(tx, Job.STARTER, starter.id, starter.class_id, tx.now + sheets.REDRAWN_WITHIN)
    return _shown(tx, starter, desk)
