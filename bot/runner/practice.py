"""A student's private practice."""

import secrets

from bot.rules.practice import Practice, WeakFact, weak_facts
from bot.rules.refusal import Refusal
from bot.rules.tictac import Phase, TicTac
from bot.runner import decks, roster, weeks
from bot.runner.roster import Visit, class_of
from db import attempts, matches, practices
from db.players import Player
from db.practices import Sitting
from db.tx import Tx

MEMORY = 1000  # a student's latest attempts, in any game, that decide which facts are weak

Turn = tuple[int, int]  # a sitting, and how many of its cards were done


def _weak(tx: Tx, player: Player) -> list[WeakFact]:
    return weak_facts(attempts.latest_tries(tx, player.id, MEMORY))


def begin(tx: Tx, visit: Visit, deck_name: str | None) -> Sitting:
    """An unfinished practice is picked up again, unless another deck is asked for."""
    klass = class_of(tx, visit)
    roster.check_not_benched(tx, klass, visit.person.user_id)
    player = roster.enrol(tx, klass, visit.person)
    deck = decks.named(tx, klass, deck_name) if deck_name else decks.first_of(tx, klass, player.deck)
    weeks.begin(tx, klass, [player], visit.home_id, practice=True)
    sitting = practices.of_player(tx, player)
    if sitting and not sitting.state.over and sitting.state.pile.deck == deck:
        tx.change(sitting, state=sitting.state.leaning_on(_weak(tx, player)), shown=tx.now, aside=False)
        return sitting
    return practices.begin(
        tx, player, Practice.begin(secrets.randbits(40), deck, bool(deck_name or player.deck), _weak(tx, player))
    )


def again(tx: Tx, visit: Visit) -> Sitting:
    player = roster.player_of(tx, visit)
    sitting = player and practices.of_player(tx, player)
    return begin(tx, visit, sitting.state.chosen_deck if sitting else None)


def answer_if_practising(tx: Tx, visit: Visit, value: int | None) -> Sitting | None:
    """A slash command does not say which card it is for. It means practice if that is what they turned to last."""
    player = roster.player_of(tx, visit)
    sitting = practices.of_player(tx, player) if player else None
    if not player or not sitting or sitting.state.over or sitting.aside:
        return None
    if value != sitting.state.card.answer and _could_be_for_match(tx, player, value):
        # Even if it is right there: or practice would buy free guesses at the match's card.
        raise Refusal(
            "I cannot tell if that is for your match or your practice, so it costs nothing. "
            "Use the buttons under the one that you mean, or `/board` to go back to the match."
        )
    return answer(tx, visit, value, None)


def _could_be_for_match(tx: Tx, player: Player, value: int | None) -> bool:
    match = matches.of_player(tx, player.id)
    seat = match.seat_of(player.user_id or 0) if match else None
    if match is None or seat is None or match.paused or not isinstance(match.game, TicTac):
        return False
    late = match.game.seats[seat].late
    return (seat == match.game.seat and match.game.phase is not Phase.PLACE) or bool(late and late.answer == value)


def at_card(tx: Tx, visit: Visit, turn: Turn | None) -> tuple[Player, Sitting]:
    roster.check_not_benched(tx, class_of(tx, visit), visit.person.user_id)
    player = roster.player_of(tx, visit)
    sitting = player and practices.of_player(tx, player)
    if not player or not sitting or sitting.state.over:
        raise Refusal("That practice is over. `/practice` starts another.")
    if turn != (sitting.id, len(sitting.state.done)) if turn else visit.id <= sitting.last_interaction:
        raise Refusal("That was for an earlier card. `/practice` shows the one you are on.")
    return player, sitting


def answer(tx: Tx, visit: Visit, value: int | None, turn: Turn | None) -> Sitting:
    """No value is a pass."""
    player, sitting = at_card(tx, visit, turn)
    klass, attempt = class_of(tx, visit), sitting.state.marked(value)
    attempts.record(
        tx, attempts.Setting(klass.id, klass.zone, "practice", solo=True), player.id, attempt, sitting.shown
    )
    tx.change(
        sitting,
        state=sitting.state.after(attempt),
        shown=tx.now,
        aside=False,
        last_interaction=visit.id,
    )
    return sitting
