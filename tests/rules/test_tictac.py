import pytest

from bot.rules.cards import Sum
from bot.rules.cards.attempts import Mark
from bot.rules.cards.decks import BUILT_IN
from bot.rules.games.game import Timeout
from bot.rules.games.grid import EMPTY, LINES
from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.games.referee import allowance, play
from bot.rules.games.tictac import Answer, Pass, Phase, Place, TicTacOptions
from bot.rules.refusal import Refusal
from tests.rules.kit import SEVEN_AND_FIVE, new, right, then, wrong

DRAWN_GRID = (0, 1, 2, 4, 3, 5, 7, 6, 8)


def test_t3_a_right_answer_earns_a_square_then_the_other_side_gets_a_new_card():
    game = then(new(), Answer(12))
    assert game.seat == 0
    assert game.phase == Phase.PLACE
    game = then(game, Place(4))
    assert game.grid == "....+...."
    assert game.seat == 1
    assert game.phase == Phase.ANSWER
    assert game.cards_drawn == 2


@pytest.mark.parametrize("line", LINES)
def test_t3_three_in_a_line_wins(line):
    game = new()
    for square in line[:2]:
        game = wrong(right(game, square))
    assert right(game, line[2]).outcome == Outcome(Ending.PLAYED, 0)


def test_t4_a_wrong_answer_opens_no_steal():
    game, attempt = play(new(), 0, Answer(13))
    assert attempt.mark == Mark.WRONG
    assert attempt.card == SEVEN_AND_FIVE
    assert attempt.answer == 13
    assert game.grid == EMPTY
    assert game.seat == 1
    assert game.phase == Phase.ANSWER
    assert game.cards_drawn == 2


def test_t5_a_steal_is_at_the_same_card_and_is_the_stealers_turn():
    game = then(new(), Pass())
    assert game.seat == 1
    assert game.phase == Phase.STEAL
    assert game.card == SEVEN_AND_FIVE
    game = then(game, Answer(12), Place(0))
    assert game.grid == "-........"
    assert game.seat == 0
    assert game.phase == Phase.ANSWER
    assert game.seats[1].steals == 1


@pytest.mark.parametrize("miss", [Answer(11), Pass(), Timeout()])
def test_t6_a_missed_steal_is_never_stolen_back(miss):
    game = then(new(), Timeout(), miss)
    assert game.grid == EMPTY
    assert game.seat == 0
    assert game.phase == Phase.ANSWER
    assert game.cards_drawn == 2


def test_only_the_player_on_turn_may_act():
    with pytest.raises(Refusal, match="not your turn"):
        play(new(), 1, Answer(12))
    with pytest.raises(Refusal, match="not your turn"):
        play(then(new(), Pass()), 0, Answer(12))
    with pytest.raises(Refusal, match="partner"):
        play(new(seats=4), 2, Answer(12))


def test_placing_and_answering_each_wait_for_their_moment():
    with pytest.raises(Refusal, match="Answer the card first"):
        then(new(), Place(0))
    with pytest.raises(Refusal, match="earned a token"):
        then(new(), Answer(12), Pass())


def test_t7_t12_the_start_alternates_and_a_lead_that_cannot_be_caught_ends_the_match():
    game = right(new(best_of=3), 0, 3, 1, 4, 2)
    assert game.wins == (1, 0)
    assert game.seat == 1
    assert game.grid == EMPTY
    assert (game.outcome) is None
    game = right(game, 8, 0, 3, 1, 4, 2)
    assert game.wins == (2, 0)
    assert game.played == 2
    assert game.outcome == Outcome(Ending.PLAYED, 0)


@pytest.mark.parametrize("best_of", [0, 2, 17])
def test_t7_a_match_is_an_odd_number_of_games(best_of):
    with pytest.raises(Refusal, match="odd number"):
        TicTacOptions(best_of=best_of)


def test_t8_two_right_cards_earn_one_token():
    game = right(new(two_cards=True), 4)
    assert game.grid == EMPTY
    assert game.seat == 0
    assert game.phase == Phase.ANSWER
    assert game.cards_drawn == 2
    assert right(game, 4).grid == "....+...."


def test_t10_a_miss_on_the_second_card_carries_nothing_over():
    game = wrong(wrong(right(new(two_cards=True))))
    assert game.seat == 0
    assert not (game.banked)


def test_t10_a_stolen_card_is_the_first_of_the_stealers_two():
    game = right(then(right(new(two_cards=True)), Pass()))
    assert game.seat == 1
    assert game.phase == Phase.ANSWER
    assert game.banked
    assert then(game, Pass()).phase is Phase.STEAL
    game = right(game, 0)
    assert game.grid == "-........"
    assert game.seat == 0
    assert not (game.banked)


def test_t9_the_addition_pile_only_adds():
    game = new(decks=["within-20-addition"] * 2)
    for _ in range(50):
        game = wrong(game)
        assert game.card.op == "+"


def test_t11_a_full_grid_is_drawn_and_counts_as_played():
    game = right(new(best_of=3), *DRAWN_GRID)
    assert game.played == 1
    assert game.wins == (0, 0)
    assert (game.outcome) is None
    assert right(game, *DRAWN_GRID, *DRAWN_GRID).outcome == Outcome(Ending.PLAYED, None)


def test_t11_sixty_cards_draw_the_game():
    game = new()
    for _ in range(59):
        game = wrong(game)
    assert game.outcome is None
    assert wrong(game).outcome == Outcome(Ending.PLAYED, None)


def test_t13_partners_alternate_steals_included_and_whoever_answers_places():
    game, order = new(seats=4), []
    for step in (lambda g: then(g, Pass()), right, lambda g: then(g, Place(0)), wrong, wrong, wrong):
        order.append(game.seat)
        game = step(game)
    assert order == [0, 1, 1, 2, 3, 0]


@pytest.mark.parametrize(("seconds", "clocks"), [(30, [30, 15, 30]), (10, [10, 5, 10]), (45, [45, 23, 45])])
def test_t14_the_other_clocks_scale_with_the_answer_clock(seconds, clocks):
    game = new(seconds=seconds)
    assert [allowance(game), allowance(then(game, Pass())), allowance(right(game))] == clocks


def test_t14_a_token_not_placed_in_time_goes_on_an_open_square():
    game = then(right(right(new(), 4)), Timeout())
    assert game.grid[4] == "+"
    assert game.grid.count("-") == 1
    assert game.seat == 0


def test_t14_a_right_answer_with_a_taken_square_stands():
    game = right(new(), 4, 4)
    assert game.seat == 1
    assert game.phase == Phase.PLACE
    assert game.seats[1].right == 1
    with pytest.raises(Refusal, match="taken"):
        then(game, Place(4))


def test_a_slash_answer_to_the_card_just_gone_is_late_at_no_cost():
    timed_out = then(new(), Timeout(), Pass()).but(card=Sum(1, "+", 1))
    first_of_two = right(new(two_cards=True)).but(card=Sum(1, "+", 1))
    for game in (timed_out, first_of_two):
        with pytest.raises(Refusal, match="costs nothing"):
            then(game, Answer(12, slash=True))
        assert play(game, 0, Answer(12))[1].mark is Mark.WRONG
        assert play(game.but(card=Sum(6, "+", 6)), 0, Answer(12, slash=True))[1].mark is Mark.RIGHT


def test_a_personal_deck_deals_that_seats_fresh_cards_and_a_steal_is_at_the_card_as_dealt():
    game = new(decks=["within-5-addition", "within-1000-subtraction"])
    for _ in range(10):
        game = wrong(game)
        assert game.card.op == "+-"[game.seat]
    assert then(game, Pass()).card == game.card


def test_t2_a_reshuffle_does_not_deal_a_card_whose_answer_is_on_the_board():
    game = TicTacOptions(best_of=15).deal(1, [BUILT_IN["within-5-addition"]] * 2, 30)
    for _ in range(800):
        game, _ = play(game, game.seat, Answer(99))
        assert game.card not in [news.attempt.card for news in game.news]


def test_t15_a_tournament_match_level_on_games_goes_to_the_better_share_of_own_cards():
    def drawn(game):
        return right(game, *DRAWN_GRID).outcome.winner

    tournament = new().but(tournament=True)
    assert drawn(tournament) is None
    assert drawn(tournament.with_seat(0, cards=1)) == 1
    assert drawn(tournament.with_seat(0, cards=1, steal_tries=1)) is None
    assert drawn(new().with_seat(0, cards=1)) is None


def test_to_the_bell_no_lead_is_safe_and_a_last_call_ends_with_the_card_in_play():
    game = new(to_the_bell=True)
    for _ in range(20):
        game = right(game, 0, 3, 1, 4, 2)
    assert game.outcome is None
    game = then(game.but(last_call=True), Pass())
    assert game.outcome is None
    assert right(game, 0).outcome.ending is Ending.CAPPED
