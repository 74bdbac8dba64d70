"""Places, worked out afresh from the results."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil
from typing import Literal, NamedTuple

from bot.rules.tournaments.state import Format, Status, Tournament, Verdict

POINTS: dict[Verdict | None, tuple[int, int]] = {
    Verdict.FIRST: (2, 0),
    Verdict.SECOND: (0, 2),
    Verdict.DRAW: (1, 1),
    Verdict.BYE: (2, 0),
}


class Standing(NamedTuple):
    place: int
    player: int
    points: int
    share: Fraction  # right answers, of the cards faced
    opponents: int  # their total points. A bye counts as an opponent who did as well as they did


def share_of(right: int, cards: int) -> Fraction:
    return Fraction(right, cards or 1)


def standings(tournament: Tournament, *, with_teachers: bool = False) -> list[Standing]:
    rows = [row for row in _unplaced(tournament) if with_teachers or row.player not in tournament.teachers]
    if tournament.format is Format.KNOCKOUT:
        return _by_round_reached(tournament, rows)

    def merit(row: Standing) -> tuple[int | Fraction, ...]:
        return (row.points, row.share, row.opponents)

    rows.sort(key=merit, reverse=True)
    order = list(map(merit, rows))
    return [row._replace(place=order.index(merit(row)) + 1) for row in rows]


def _by_round_reached(tournament: Tournament, rows: list[Standing]) -> list[Standing]:
    """A beaten finalist is second and a semi-finalist third, however many of those above them are missing."""
    final = tournament.planned or len(tournament.rounds)
    reached = defaultdict[int, int](int)
    for number, round_ in enumerate(tournament.rounds, 1):
        for pairing in round_:
            reached.update(dict.fromkeys(pairing.players, number))
            # A correction that came too late for the next round gives no place in it.
            if pairing.through and not pairing.overtaken and number >= min(final - 1, len(tournament.rounds)):
                reached[pairing.through] = number + 1
    rows.sort(key=lambda row: (reached[row.player], row.points, row.share, row.opponents), reverse=True)
    order = [reached[row.player] for row in rows]
    winner = champion(tournament)

    def place(player: int) -> int:
        if player == winner or (winner in tournament.teachers and reached[player] == final):
            return 1
        return max(order.index(reached[player]) + 1, min(final + 2 - reached[player], 4), 2)

    return [row._replace(place=place(row.player)) for row in rows]


def tie_broken_by(row: Standing, rows: list[Standing]) -> Literal["share", "opponents"] | None:
    """The field that puts them ahead of someone on the same points, in a Swiss."""
    below = next((other for other in rows if other.place > row.place), None)
    if below is None or below.points != row.points:
        return None
    return "share" if below.share != row.share else "opponents"


def _unplaced(tournament: Tournament) -> list[Standing]:
    points, right, cards = (Counter[int]() for _ in range(3))
    met = defaultdict[int, list[int]](list)
    for pairing in (pairing for pairing in tournament.pairings if pairing.verdict not in (None, Verdict.VOID)):
        for seat, player in enumerate(pairing.players):
            points[player] += POINTS.get(pairing.verdict, (0, 0))[seat]
            right[player] += pairing.right[seat]
            cards[player] += pairing.cards[seat]
            met[player] += [player] if pairing.verdict is Verdict.BYE else set(pairing.players) - {player}
    return [
        Standing(0, p, points[p], share_of(right[p], cards[p]), sum(points[rival] for rival in met[p]))
        for p, status in tournament.entrants.items()
        if status is not Status.REMOVED
    ]


def still_in(tournament: Tournament) -> list[int]:
    """Those left in a knockout whose final was never decided, and which so has no winner."""
    left = _not_knocked_out(tournament) if tournament.format is Format.KNOCKOUT else []
    return left if len(left) > 1 else []


def _not_knocked_out(tournament: Tournament) -> list[int]:
    left: list[int] = []
    for pairing in tournament.this_round:
        if pairing.through:
            left.append(pairing.through)
        elif pairing.verdict in (Verdict.DRAW, Verdict.VOID):
            left += pairing.players
    return [player for player in left if tournament.entrants[player] is not Status.REMOVED]


def is_knocked_out(tournament: Tournament, player: int) -> bool:
    if tournament.format is not Format.KNOCKOUT or not tournament.rounds:
        return False
    pairing = tournament.pairing_of(player)
    return pairing is None or (pairing.verdict is not None and player not in _not_knocked_out(tournament))


def champion(tournament: Tournament) -> int | None:
    """Of a knockout."""
    left = _not_knocked_out(tournament)
    return left[0] if len(left) == 1 and not tournament.unfinished else None


def medallists(tournament: Tournament) -> list[Standing]:
    """The first three places, for those who have answered a card."""
    rows = standings(tournament)
    earned = [row for row in rows if row.place <= 3 and row.player in tournament.answered]
    if tournament.format is Format.SWISS:  # which never shows who came in its lower half
        return [row for row in earned if row.points and row.place <= ceil(len(rows) / 2)]
    return earned if champion(tournament) else []


def winners(tournament: Tournament) -> list[int]:
    return [row.player for row in medallists(tournament) if row.place == 1]
