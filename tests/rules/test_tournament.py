from collections import Counter
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.rules.games import checkers, tictac
from bot.rules.tournaments.bracket import decide
from bot.rules.tournaments.entries import Withdraw
from bot.rules.tournaments.machine import step
from bot.rules.tournaments.pairing import next_round
from bot.rules.tournaments.rounds import Paired, Start
from bot.rules.tournaments.standings import is_knocked_out, medallists, standings, still_in, winners
from bot.rules.tournaments.state import Format, Pairing, Stage, Status, Tournament, Verdict
from bot.rules.tournaments.timing import BREAK, round_length, rounds_for

RESULTS = (Verdict.FIRST, Verdict.SECOND, Verdict.DRAW)


def new(size, format=Format.SWISS, seed=1, planned=None, minutes=None, options=None):
    entrants = dict.fromkeys(range(1, size + 1), Status.IN)
    options = options or tictac.TicTacOptions(best_of=3)
    return Tournament(seed, options, format, planned, minutes, entrants=entrants, answered=set(entrants))


def play_round(tournament, dice, apart=frozenset()):
    paired = next_round(tournament, apart)
    tournament.rounds.append([Pairing(p, verdict=dice.choice(RESULTS) if len(p) == 2 else Verdict.BYE) for p in paired])
    if tournament.format is Format.KNOCKOUT:
        for pairing in tournament.rounds[-1]:
            decide(tournament, pairing, pairing.verdict)
    return paired


@settings(max_examples=25)
@given(st.integers(2, 120), st.integers(0, 999))
@example(2, 0)
@example(3, 0)
@example(120, 0)
@pytest.mark.slow
def test_a_swiss_seats_everyone_once_with_no_needless_rematch_or_second_bye(size, seed):
    tournament, dice, seen = new(size, seed=seed), Random(seed), Counter()
    apart = {frozenset(dice.sample(range(1, size + 1), 2)) for _ in range(size // 10)}
    for _ in range(rounds_for(tournament, size)):
        paired = play_round(tournament, dice, apart)
        assert sorted(player for pair in paired for player in pair) == list(range(1, size + 1))
        assert sum(len(pair) == 1 for pair in paired) == size % 2
        seen.update(map(frozenset, paired))
    assert apart.isdisjoint(seen)
    assert max(seen.values()) == 1 or size in (5, 6)  # six players can paint themselves into a corner
    starts = Counter(p.players[0] for p in tournament.pairings if len(p.players) == 2)
    starts.subtract(p.players[1] for p in tournament.pairings if len(p.players) == 2)
    assert sum(abs(balance) > 2 for balance in starts.values()) <= size // 10


def test_winners_meet_winners():
    tournament = new(16)
    tournament.rounds.append([Pairing((n, n + 8), verdict=Verdict.FIRST) for n in range(1, 9)])
    assert all((a <= 8) == (b <= 8) for a, b in next_round(tournament, set()))


@pytest.mark.parametrize("seed", range(10))
def test_no_second_bye_while_someone_present_has_had_none(seed):
    tournament, dice, byes = new(29, seed=seed), Random(seed), Counter()
    for _ in range(5):
        tournament.entrants = {p: dice.choice([Status.IN, Status.PARKED]) for p in tournament.entrants}
        fewest = min(byes[player] for player in tournament.present)
        for [player] in (pair for pair in play_round(tournament, dice) if len(pair) == 1):
            assert byes[player] == fewest
            byes[player] += 1


def test_a_rematch_is_better_than_a_stall_but_a_pair_kept_apart_never_meets():
    tournament = new(8)
    assert all(len(play_round(tournament, Random(n))) == 4 for n in range(9))
    assert next_round(new(2), {frozenset((1, 2))}) == [(1,), (2,)]


@given(st.integers(2, 120), st.integers(0, 999))
def test_a_knockout_has_one_winner_and_byes_only_in_its_first_round(size, seed):
    tournament, dice = new(size, Format.KNOCKOUT, seed), Random(seed)
    rounds = [play_round(tournament, dice) for _ in range(rounds_for(tournament, size))]
    assert sorted(player for pair in rounds[0] for player in pair) == list(range(1, size + 1))
    assert all(rounds[0])
    assert all(len(pair) == 2 for paired in rounds[1:] for pair in paired)
    assert [row.player for row in standings(tournament) if row.place == 1] == [tournament.rounds[-1][0].through]


def test_a_drawn_knockout_match_goes_to_accuracy_then_a_coin():
    tournament = new(4, Format.KNOCKOUT)
    earlier = [
        Pairing((1, 3), verdict=Verdict.FIRST, right=(5, 0), cards=(5, 5)),
        Pairing((2, 4), verdict=Verdict.FIRST),
    ]
    for history, right, expected in (
        ([], (3, 4), "match"),
        ([earlier], (4, 4), "overall"),
        ([], (4, 4), "coin"),
    ):
        pairing = Pairing((1, 2), 1, 1, verdict=Verdict.DRAW, right=right, cards=(5, 5))
        tournament.rounds = [*history, [pairing]]
        decide(tournament, pairing, pairing.verdict)
        assert pairing.tie_break == expected
        assert pairing.through in {"match": [2], "overall": [1]}.get(expected, [1, 2])


def test_when_both_are_absent_the_next_opponent_gets_a_bye():
    tournament = new(4, Format.KNOCKOUT)
    tournament.rounds.append([Pairing((1, 2), verdict=Verdict.NOBODY), Pairing((3, 4), verdict=Verdict.SECOND)])
    for pairing in tournament.pairings:
        decide(tournament, pairing, pairing.verdict)
    assert next_round(tournament, set()) == [(4,)]


def test_points_then_share_of_right_answers_then_opponents_and_a_win_can_be_shared():
    tournament = new(7)
    tournament.rounds.append(
        [
            Pairing((1, 2), verdict=Verdict.FIRST, right=(4, 1), cards=(4, 4)),
            Pairing((3, 4), verdict=Verdict.SECOND, right=(1, 8), cards=(4, 8)),
            Pairing((5, 6), verdict=Verdict.DRAW, right=(3, 2), cards=(4, 4)),
            Pairing((7,), verdict=Verdict.BYE),
        ]
    )
    table = [(row.place, row.player, row.points) for row in standings(tournament)]
    assert table == [(1, 1, 2), (1, 4, 2), (3, 7, 2), (4, 5, 1), (5, 6, 1), (6, 2, 0), (6, 3, 0)]
    assert winners(tournament) == [1, 4]
    tournament.rounds.append([Pairing((3,), verdict=Verdict.BYE)])
    assert winners(tournament) == [4]


def test_rounds_fit_the_field_and_the_lesson():
    assert [rounds_for(new(size), size) for size in (2, 3, 4, 5, 29)] == [1, 3, 3, 4, 4]
    assert rounds_for(new(29, minutes=25), 29) == 4
    assert rounds_for(new(29, minutes=25, options=checkers.CheckersOptions()), 29) == 3
    assert rounds_for(new(29, minutes=10), 29) == 3
    assert rounds_for(new(29, minutes=10, planned=9), 29) == 4
    tournament = new(29, planned=4, minutes=25)
    assert round_length(tournament, 4) == (25 * 60 - 3 * BREAK) / 4
    tournament.clock = 25 * 60 - 90
    assert round_length(tournament, 1) == 90
    tournament.clock += 1
    assert round_length(tournament, 1) is None


@pytest.mark.parametrize("format", Format)
def test_every_planned_round_fits(format):
    tournament = new(29, format, minutes=25)
    tournament.planned = rounds_for(tournament, 29)
    for left in range(tournament.planned, 0, -1):
        tournament.clock += 5  # pairing, and posting the boards
        tournament.clock += round_length(tournament, left) + BREAK
        tournament.rounds.append([])
    assert tournament.clock - BREAK <= 25 * 60


def test_a_pair_kept_apart_changes_tables_in_a_later_round_and_an_unplayed_final_has_no_winner():
    tournament = new(4, Format.KNOCKOUT)
    tournament.rounds.append([Pairing((n,), verdict=Verdict.BYE, through=n) for n in (1, 2, 3, 4)])
    assert next_round(tournament, {frozenset((1, 2))}) == [(1, 3), (2, 4)]
    tournament.rounds.append([Pairing((1, 2), verdict=Verdict.NOBODY)])
    assert winners(tournament) == []


@given(st.integers(0, 999), st.sampled_from([3, 5, 7, 29]))
def test_the_bye_goes_to_the_lowest_scorer_who_has_had_none(seed, size):
    tournament, dice, had = new(size, seed=seed), Random(seed), set()
    for _ in range(3):
        points = {row.player: row.points for row in standings(tournament) if row.player not in had}
        [[player]] = (pair for pair in play_round(tournament, dice) if len(pair) == 1)
        assert points[player] == min(points.values())
        had.add(player)


def test_a_bye_is_a_win_and_tied_medallists_are_all_there_if_they_have_answered():
    tournament = new(3)
    tournament.rounds.append([Pairing((1, 2), verdict=Verdict.DRAW), Pairing((3,), verdict=Verdict.BYE)])
    tournament.stage = Stage.OVER
    assert [(row.place, row.player) for row in medallists(tournament)] == [(1, 3), (2, 1), (2, 2)]
    tournament.answered = {1}
    assert [(row.place, row.player) for row in medallists(tournament)] == [(2, 1)]


def test_a_knockout_left_with_one_player_before_its_first_pairing_ends():
    tournament = new(2, Format.KNOCKOUT)
    for event in (Start(), Withdraw(1)):
        tournament, _ = step(tournament, event)
    tournament, _ = step(tournament, Paired(next_round(tournament, set())))
    assert tournament.stage is Stage.OVER
    assert medallists(tournament) == []


def test_a_knockout_round_by_round():
    tournament, dice = new(8, Format.KNOCKOUT, planned=3), Random(1)

    def out():
        return sum(is_knocked_out(tournament, player) for player in tournament.entrants)

    assert out() == 0
    places = ([2] * 4 + [5] * 4, [2, 2, 3, 3] + [5] * 4, [1, 2, 3, 3] + [5] * 4)
    for left, expected in zip((4, 2, 1), places, strict=True):
        play_round(tournament, dice)
        assert (out(), len(still_in(tournament))) == (8 - left, left if left > 1 else 0)
        assert [row.place for row in standings(tournament)][left:] == expected[left:]


def test_nobody_is_knocked_out_of_a_swiss_and_a_teacher_takes_no_place():
    tournament = new(4)
    tournament.teachers = {1}
    play_round(tournament, Random(1))
    assert not any(is_knocked_out(tournament, player) for player in tournament.entrants)
    assert {row.player for row in standings(tournament)} == {2, 3, 4}
