"""A student's private practice."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

import db.decks
import db.levels
from bot.rules.cards import OWN_LEVEL, Attempt, Number, Skill
from bot.rules.cards.decks import MISSED_IN_MATCH, SET_BY_TEACHER, SKILL_DECKS, Deck, Listed, OwnLevel
from bot.rules.cards.skills import skill_of
from bot.rules.cards.slips import Slip
from bot.rules.games.outcomes import Ending
from bot.rules.learning.habits import habits_in, slip_to_name
from bot.rules.learning.learner import Learner
from bot.rules.learning.next_card import go_on
from bot.rules.learning.practice import REST, Practice
from bot.rules.refusal import Refusal
from bot.rules.tournaments.state import Stage
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.homework import homework_grades
from bot.transactions.homework.homework_grades import Task
from bot.transactions.learning import decks, levels
from bot.transactions.matches import clocks, play, review
from bot.transactions.reports import weeks
from db import Class, Match, Player, Tx, attempts, matches, practice, tournaments
from db.practice import PracticeRun

JUST_NOW = 600  # seconds for which an answer may still be on their screen

Turn = tuple[int, int]  # a run, and which of its prompts


class Shown(NamedTuple):
    """All that is on a practice screen."""

    run: PracticeRun
    earned: dict[Skill, int]  # that they have not yet been told
    table: Match | None = None  # a tournament match that they have been called to
    kept_waiting: bool = False  # at that table
    homework: Task | None = None  # that these cards are
    homework_to_do: Task | None = None  # any other
    clock_running: bool = False  # in a casual match
    own_decks: Sequence[str] | None = None  # the class's, while another deck may be picked
    slip: Slip | None = None  # in their latest answer to this card


class _Student(NamedTuple):
    klass: Class
    player: Player
    learner: Learner
    run: PracticeRun | None
    assigned: Deck  # pinned on them, or else the class's, or else their level
    usual: Deck  # that, or the cards of the tournament that they are in


def _student(tx: Tx, request: Request) -> _Student:
    klass = class_of(tx, request)
    roster.check_not_benched(tx, klass, request.person.user_id)
    player = roster.enrol(tx, klass, request.person)
    weeks.begin(tx, klass, [player], request.home_id, practice=True)
    assigned = decks.first_of(tx, klass, player.deck)
    return _Student(
        klass,
        player,
        levels.current(tx, player),
        practice.of_player(tx, player),
        assigned,
        _lessons_deck(tx, klass, player) or assigned,
    )


def _lessons_deck(tx: Tx, klass: Class, player: Player) -> Deck | None:
    tournament = tournaments.live(tx, klass.id)
    if tournament is None or tournament.state.stage is not Stage.RUNNING or player.id not in tournament.state.entrants:
        return None
    options = tournament.state.options
    if player.deck and not options.ignore_pins:
        return None
    return OwnLevel(options.topic) if options.topic else decks.first_of(tx, klass, options.deck_name)


def _just_had(tx: Tx, student: _Student) -> Sequence[Attempt]:
    run = student.run
    if run and run.state.reviewing and run.shown > tx.now - JUST_NOW:  # Review's cards are in no figure
        return run.state.latest
    tries = attempts.latest_tries(tx, student.player.id, REST, since=tx.now - JUST_NOW)
    return [Attempt(0, card, mark) for card, mark in tries]


def _start(tx: Tx, student: _Student, state: Practice) -> Shown:
    state = go_on(
        state.but(assigned=student.usual.name), student.learner.knowledge, tx.now < student.player.easier_until
    )
    return _shown(tx, student.klass, student.player, student.learner, practice.begin(tx, student.player, state))


def _deal(tx: Tx, student: _Student, deck: Deck, *, picked: bool = False, homework_id: int | None = None) -> Shown:
    """An unfinished set of the same cards is picked up again."""
    run = student.run
    before = run.state if run and run.state.homework_id == homework_id else None
    if run and before and not before.over and before.pile.deck.name == deck.name:
        return _resume(tx, student, run, before.but(picked=picked, assigned=student.usual.name))
    state = Practice.of(secrets.randbits(40), deck, before, _just_had(tx, student))
    return _start(tx, student, state.but(picked=picked, homework_id=homework_id))


def _resume(tx: Tx, student: _Student, run: PracticeRun, state: Practice) -> Shown:
    tx.change(run, state=state, shown=tx.now, aside=False)
    return _shown(tx, student.klass, student.player, student.learner, run)


def begin(tx: Tx, request: Request, deck_name: str | None) -> Shown:
    student = _student(tx, request)
    if deck_name is None:
        return _carry_on(tx, student, same_again=False)
    deck = decks.named(tx, student.klass, deck_name)
    return _deal(tx, student, deck, picked=deck.name not in (student.assigned.name, student.usual.name, OWN_LEVEL.name))


def begin_on_skill(tx: Tx, request: Request, skill: Skill) -> Shown:
    """A class's own deck may have the skill's name. What comes after this set is their usual cards."""
    return _deal(tx, _student(tx, request), SKILL_DECKS[skill])


def again(tx: Tx, request: Request) -> Shown:
    return _carry_on(tx, _student(tx, request), same_again=True)


def _carry_on(tx: Tx, student: _Student, same_again: bool) -> Shown:
    """What a teacher has set comes first, and then whatever the student was doing."""
    run = student.run
    if student.learner.set_by_teacher:
        return _deal_from_teacher(tx, student)
    if run is None or (run.state.assigned != student.usual.name and not _outlasts_a_tournament(student, run.state)):
        return _deal(tx, student, student.usual)
    if not run.state.over:
        return _resume(tx, student, run, run.state)
    if same_again and (task := homework_grades.task(tx, student.klass, student.player, run.state.homework_id)):
        return _deal_homework(tx, student, task)
    if same_again and run.state.picked and (deck := decks.find(tx, student.klass, run.state.pile.deck.name)):
        return _deal(tx, student, deck, picked=True)
    return _deal(tx, student, student.usual)


def _outlasts_a_tournament(student: _Student, state: Practice) -> bool:
    return bool(state.picked or state.homework_id) and not state.over and state.assigned == student.assigned.name


def _deal_from_teacher(tx: Tx, student: _Student) -> Shown:
    """It stays on their list until they have finished it."""
    run = student.run
    state = Practice.of_cards(secrets.randbits(40), SET_BY_TEACHER, student.learner.set_by_teacher[0])
    if run and not run.state.over and run.state.pile.deck.name == SET_BY_TEACHER:
        return _resume(tx, student, run, run.state)
    return _start(tx, student, state)


def begin_homework(tx: Tx, request: Request, homework_id: int | None) -> Shown:
    student = _student(tx, request)
    return _deal_homework(tx, student, homework_grades.to_start(tx, student.klass, student.player, homework_id))


def _deal_homework(tx: Tx, student: _Student, task: Task) -> Shown:
    pinned = task.deck == OWN_LEVEL and student.player.deck  # a pinned deck is their own level
    return _deal(tx, student, student.assigned if pinned else task.deck, homework_id=task.work.id)


def begin_while_waiting(tx: Tx, request: Request) -> Shown:
    """A student with a bye leaves their match with the computer, so that its clock does not run out on them."""
    player = roster.player_of(tx, request)
    match = matches.of_player(tx, player.id) if player else None
    if player and match and match.tournament_id and not _kept_waiting(tx, match, player):
        if not match.game.options.computer:
            raise Refusal(f"Your match is waiting for you in <#{match.place.channel_id}>.")
        play.mark_present(tx, match, 0)
        play.stop(tx, match, Ending.PRACTISING)
    student = _student(tx, request)
    return _deal_from_teacher(tx, student) if student.learner.set_by_teacher else _deal(tx, student, student.usual)


def _kept_waiting(tx: Tx, match: Match, player: Player) -> bool:
    return clocks.long_wait(match, tx.now) and match.seat_of(player.user_id or 0) != match.game.seat


def begin_on_misses(tx: Tx, request: Request, match_id: int) -> Shown:
    looked_back = review.of_match(tx, request, match_id)
    cards = tuple(card for entry in looked_back.missed if (card := entry.card))
    if not cards and looked_back.timeouts:  # before any sum was chosen
        return _deal(tx, _student(tx, request), OwnLevel(looked_back.topic))
    if not cards:
        raise Refusal("You missed no cards in that match. `/practice` has new ones.")
    return _start(tx, _student(tx, request), Practice.of_cards(secrets.randbits(40), MISSED_IN_MATCH, cards))


def answer_if_practising(tx: Tx, request: Request, value: Number | None) -> Shown | None:
    """A slash command does not say which card it is for. It means practice if that is what they turned to last."""
    player = roster.player_of(tx, request)
    run = practice.of_player(tx, player) if player else None
    if not player or not run or run.state.over or run.aside:
        return None
    return answer(tx, request, value, None)


def at_card(tx: Tx, request: Request, turn: Turn | None) -> tuple[Player, PracticeRun]:
    roster.check_not_benched(tx, class_of(tx, request), request.person.user_id)
    player = roster.player_of(tx, request)
    run = player and practice.of_player(tx, player)
    if not player or not run or run.state.over:
        raise Refusal("That practice is over. `/practice` starts another.")
    stale_tap = turn and turn != (run.id, run.state.turn)
    stale_command = not turn and request.id <= run.last_interaction
    if stale_tap or stale_command:
        raise Refusal("That was for an earlier card. `/practice` shows the one you are on.")
    return player, run


def answer(tx: Tx, request: Request, value: Number | None, turn: Turn | None) -> Shown:
    """No value is a pass."""
    player, run = at_card(tx, request, turn)
    klass = class_of(tx, request)
    state, attempt = run.state.answered(value)
    learner = _record(tx, klass, player, run, attempt)
    state = go_on(state, learner.knowledge, tx.now < player.easier_until)
    tx.change(run, state=state, shown=tx.now, aside=False, last_interaction=request.id)
    if state.over and isinstance(state.pile.deck, Listed) and state.pile.deck.name == SET_BY_TEACHER:
        done = state.pile.deck.cards
        learner = learner.but(set_by_teacher=tuple(cards for cards in learner.set_by_teacher if cards != done))
        db.levels.save(tx, player, learner)
    return _shown(tx, klass, player, learner, run)


def ask_for_a_hint(tx: Tx, request: Request, turn: Turn) -> Shown:
    player, run = at_card(tx, request, turn)
    klass = class_of(tx, request)
    state, attempt = run.state.with_hint()
    learner = _record(tx, klass, player, run, attempt)
    tx.change(run, state=state, shown=tx.now, aside=False)
    return _shown(tx, klass, player, learner, run)


def _record(tx: Tx, klass: Class, player: Player, run: PracticeRun, attempt: Attempt | None) -> Learner:
    if attempt:
        state = run.state
        setting = attempts.Setting(klass.id, klass.zone, attempts.PRACTICE, solo=True)
        until = klass.paused if run.shown <= klass.paused else tx.now
        deck = state.pile.deck
        set_for_them = bool(state.homework_id) or deck.name == state.assigned
        taught = decks.is_taught(klass, player, deck, set_for_them=set_for_them)
        attempts.record(tx, setting, player.id, attempt, until - run.shown, taught)
        homework_grades.count(tx, klass, player, state.homework_id, attempt)
    return levels.current(tx, player)


def to_answer(tx: Tx, request: Request, turn: Turn) -> tuple[PracticeRun, Slip | None]:
    """For its form."""
    player, run = at_card(tx, request, turn)
    return run, _slip(levels.peek(tx, player), run.state) if run.state.said is not None else None


def _slip(learner: Learner, state: Practice) -> Slip | None:
    habits = habits_in(learner.knowledge.of(skill_of(state.card)).latest) if state.said is not None else ()
    return slip_to_name(habits, state.card, state.said)


def _shown(tx: Tx, klass: Class, player: Player, learner: Learner, run: PracticeRun) -> Shown:
    state = run.state
    match = matches.of_player(tx, player.id)
    playing = match if match and not match.paused else None
    others = [task for task in homework_grades.tasks_of(tx, klass, player) if task.work.id != state.homework_id]
    return Shown(
        run,
        earned=levels.take_news(tx, player, learner),
        table=playing if playing and playing.game.tournament else None,
        kept_waiting=bool(playing and _kept_waiting(tx, playing, player)),
        clock_running=bool(playing and not playing.game.tournament and playing.game.seconds),
        homework=homework_grades.task(tx, klass, player, state.homework_id),
        homework_to_do=next((task for task in others if task.grade.wants(tx.day(tx.now, klass.zone))), None),
        slip=_slip(learner, state),
        own_decks=list(db.decks.sizes(tx, klass.id)) if state.over or not state.turn else None,
    )
