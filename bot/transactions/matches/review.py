"""Looking back over a finished match."""

from typing import NamedTuple

from bot.rules.cards import Topic
from bot.rules.learning.habits import Habit
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Request
from bot.transactions.learning import levels
from bot.transactions.matches import play
from bot.transactions.matches.play import BoardRef
from db import Player, Tx, attempts
from db.attempts import Entry


class Review(NamedTuple):
    match_id: int
    right: int  # secret answers too
    missed: list[Entry]  # the last miss of each card
    timeouts: int  # that had no card
    topic: Topic | None
    habits: list[Habit]


def of_match(tx: Tx, request: Request, match_id: int) -> Review:
    match, seat = play.own(tx, request, BoardRef(match_id))
    if not match.game.outcome:
        raise Refusal("This match is still being played.")
    if match.game.options.together:
        raise Refusal("No answers are kept from a match that was played together.")
    whose = (match.participants[seat].player_id, match.id, match.made)
    missed = attempts.missed_in(tx, *whose)
    cards = list({entry.card: entry for entry in missed if entry.card}.values())
    timeouts = sum(entry.card is None for entry in missed)
    player = tx.get(Player, whose[0])
    habits = levels.current(tx, player).knowledge.habits if player and cards else []
    return Review(match.id, attempts.right_in(tx, *whose), cards, timeouts, match.game.options.topic, habits)
