"""Who plays whom in the next round."""

from collections import Counter
from collections.abc import Set
from itertools import combinations, permutations
from random import Random

from bot.rules.tournaments.standings import standings
from bot.rules.tournaments.state import Format, Pairing, Tournament

Apart = Set[frozenset[int]]
Round = list[tuple[int, ...]]

_BYE = 0  # no player has this number
# Each cost outweighs all that the smaller ones can add up to in a round.
_SECOND_BYE, _BYE_POINT, _REMATCH, _SCORE_GAP, _START = 10**21, 10**18, 10**13, 10**7, 10**3


def next_round(tournament: Tournament, apart: Apart) -> Round:
    if tournament.format is Format.SWISS:
        return _swiss(tournament, apart)
    return _next_in_bracket(tournament, apart) if tournament.rounds else _bracket(tournament)


def _swiss(tournament: Tournament, apart: Apart) -> Round:
    import networkx  # 13 MB that a bot with no tournament can do without

    dice = tournament.dice("pairing")
    played = [pairing.players for pairing in tournament.pairings if len(pairing.players) == 2]
    starts = Counter(first for first, _ in played)
    starts.subtract(second for _, second in played)

    costs = _costs(tournament, apart, starts, dice)
    dearest = max(costs.values(), default=0) + 1
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, dearest - cost) for (a, b), cost in costs.items())
    matching = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))

    pairs = [tuple(sorted(pair, key=lambda p: (starts[p], dice.random()))) for pair in matching if _BYE not in pair]
    dice.shuffle(pairs)  # there is no bottom table
    seated = {player for pair in pairs for player in pair}
    return [*pairs, *((player,) for player in tournament.present if player not in seated)]


def _costs(tournament: Tournament, apart: Apart, starts: Counter[int], dice: Random) -> dict[tuple[int, int], int]:
    """Of each pair that may meet, and of each bye."""
    points = {row.player: row.points for row in standings(tournament, with_teachers=True)}
    met = Counter(frozenset(pairing.players) for pairing in tournament.pairings)
    field = tournament.present
    costs = {
        (a, b): _REMATCH * met[pair] ** 2
        + _SCORE_GAP * (points[a] - points[b]) ** 2
        + _START * max(0, starts[a] * starts[b])
        + dice.randrange(10)
        for a, b in combinations(field, 2)
        if (pair := frozenset((a, b))) not in apart
    }
    for a in field if len(field) % 2 else ():
        costs[a, _BYE] = _SECOND_BYE * met[frozenset([a])] + _BYE_POINT * points[a] + dice.randrange(10)
    return costs


def _bracket(tournament: Tournament) -> Round:
    """A random draw, with the byes spread out."""
    field = tournament.present
    if len(field) < 2:
        return [tuple(field)]
    depth = (len(field) - 1).bit_length() - 1
    # Reversing a slot's bits visits the halves, then the quarters, in turn.
    slots = [int(f"{slot:0{depth}b}"[::-1], 2) for slot in range(2**depth)] * 2
    draw = dict(zip(tournament.dice("bracket").sample(field, len(field)), slots, strict=False))
    return [tuple(player for player, at in draw.items() if at == slot) for slot in range(2**depth)]


def _next_in_bracket(tournament: Tournament, apart: Apart) -> Round:
    def still_in(pairing: Pairing) -> tuple[int, ...]:
        player = pairing.through
        return (player,) if player and player in tournament.present else ()

    last = tournament.rounds[-1]
    pairs = [still_in(upper) + still_in(lower) for upper, lower in zip(last[::2], last[1::2], strict=False)]
    # A pair kept apart since it began changes opponents with another table. Only a final has none to change with.
    for here, there in permutations(range(len(pairs)), 2):
        if frozenset(pairs[here]) in apart:
            swapped = pairs[here][:1] + pairs[there][:1], pairs[here][1:] + pairs[there][1:]
            if apart.isdisjoint(map(frozenset, swapped)):
                pairs[here], pairs[there] = swapped
    return pairs
