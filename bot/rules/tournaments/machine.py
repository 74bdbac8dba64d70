"""The one way to change a tournament, and what it can ask the world to do."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.refusal import Refusal
from bot.rules.tournaments.state import Signal, Tournament


class SetTable(NamedTuple):
    """Start the match of this round's pairing at this index. Answer with `Seated` or `KeptApart`."""

    slot: int


class CallPlayers(NamedTuple):
    match_ids: list[int]


class Announce(NamedTuple):
    match_id: int
    signal: Signal


class Stop(NamedTuple):
    """If it is still being played."""

    match_id: int
    ending: Ending


class Award(NamedTuple):
    """Whether or not it is over."""

    match_id: int
    outcome: Outcome


class Reopen(NamedTuple):
    match_id: int


class ReportHoldUp(NamedTuple):
    table: int


Effect = SetTable | CallPlayers | Announce | Stop | Award | Reopen | ReportHoldUp
Effects = Iterable[Effect]


class Event(msgspec.Struct, frozen=True):
    def apply(self, draft: Tournament) -> Effects:
        """Change a private copy of the state, or raise a `Refusal`."""
        raise NotImplementedError


def step(state: Tournament, event: Event) -> tuple[Tournament, list[Effect]]:
    draft = msgspec.json.decode(msgspec.json.encode(state), type=Tournament)
    return draft, list(event.apply(draft))


def why_not(state: Tournament, event: Event) -> str | None:
    """So that a screen offers only what will work."""
    try:
        step(state, event)
    except Refusal as refusal:
        return str(refusal)
    return None
