"""What a board shows, turn after turn."""

import re
from random import Random

import pytest

from bot.rules.cards.decks import BUILT_IN
from bot.rules.games import checkers, tictac
from bot.rules.games.difficulty import Difficulty
from bot.rules.games.game import Timeout
from bot.rules.games.referee import Resign, play
from bot.views.common.naming import told_apart
from bot.views.common.text import safe
from bot.views.common.tiles import EVERY_TILE, TileSet
from bot.views.matches import checkers as checkers_view
from bot.views.matches.board import GAME_VIEWS, board
from tests.boards import match_of
from tests.flows.limits import check_message
from tests.reading import NUMBER, buttons_of, grid_of, integer, number_line, parts_of, text_of, tiles_in
from tests.rules.kit import new, right, then, wrong

ALL_UP = TileSet({tile.name: 10**18 + number for number, tile in enumerate(EVERY_TILE)})


def shown(game, *names, tiles=ALL_UP):
    match = match_of(game, names or ("Ada", "Ben", "Cleo", "Dev"))
    return {"embeds": [], "components": board(match, 0, tiles).view().to_components()}


def marked(game):
    return {at: look for at, look in number_line(text_of(shown(game))).items() if look != "number"}


def position(**changes):
    return (
        checkers.CheckersOptions()
        .deal(1, [], 45)
        .but(pieces=((-19, -3, 0, 0), (0, 2, 19)), op="+", value=7)
        .but(**changes)
    )


@pytest.mark.parametrize(
    ("options", "seats"),
    [
        (tictac.TicTacOptions(best_of=15, two_cards=True), 4),
        (tictac.TicTacOptions(best_of=3, fading=True), 2),
        (checkers.CheckersOptions(True, True), 2),
    ],
)
def test_a_live_board_has_the_same_lines_and_rows_every_turn_and_is_within_discords_limits(options, seats):
    shapes = set()
    for seed in range(8):
        game, dice = options.deal(seed, [BUILT_IN["within-1000"]] * seats, 30), Random(seed)
        while not game.outcome:
            message = shown(game, *(f"{seat}" + "_*" * 16 for seat in range(seats)))
            check_message(message)
            shapes.add(tuple(part.get("content", "").count("\n") for part in parts_of(message) if part["type"] != 2))
            game, _ = play(game, game.seat, Timeout() if dice.random() < 0.05 else game.computer_move(Difficulty.EASY))
        check_message(shown(game))
    assert len(shapes) == 1


def test_every_position_carries_its_number_between_two_ends_and_the_last_jump_and_its_captures_are_drawn():
    game = then(position(), checkers.Move(-3, 4))
    text = text_of(shown(game))
    assert list(number_line(text)) == list(range(-19, 20))
    assert tiles_in(text)[0] == tiles_in(text)[43] == "end_of_the_line"
    assert tiles_in(text.split("On 0:")[1]) == ["red_on_0", "red_on_0", "blue_on_0"]
    jumped = dict.fromkeys((-3, -2, -1, 0, 1, 3), "jumped")
    assert marked(game) == jumped | {-19: "red_on", 2: "captured_on", 4: "red_on", 19: "blue_on"}


@pytest.mark.parametrize("up", [0, 20, 50, 100, 150])
def test_every_position_carries_its_number_however_many_tiles_are_up(up):
    tiles = TileSet({tile.name: 1 for tile in EVERY_TILE[:up]})
    rows = text_of(shown(then(position(), checkers.Move(-3, 4)), tiles=tiles)).split("\n")[1:5]
    read_aloud = re.sub(r":1>", " ", " ".join(rows)).replace("minus_", "−")
    assert [integer(found) for found in re.findall(NUMBER, read_aloud)] == list(range(-19, 20))


def test_after_a_wrong_sum_the_right_jump_is_drawn_with_no_piece_at_its_end():
    drawn = marked(then(position(op="-", value=4), checkers.Move(-3, 1)))
    assert [at for at, look in drawn.items() if look == "jumped"] == [-7, -6, -5, -4, -3]


def test_a_blocked_move_is_not_drawn():
    blocked = then(position(value=5), checkers.Move(-3, 2))
    assert marked(blocked) == marked(position())
    assert "Nothing moved" in text_of(shown(blocked))


@pytest.mark.parametrize("start", [-19, -3, 0, 16])
def test_the_form_has_every_number_that_any_card_could_reach_even_past_an_end(start):
    for card in checkers.NUMBERS:
        form = checkers_view.form(position(pieces=((start,), (2,)), value=card), 1, start, "", ALL_UP)
        line = number_line(text_of(form.to_dict()))
        assert list(line) == list(range(start - 9, start + 10))
        assert line[start] == "red_on"
        assert "jumped" not in line.values()
        assert all((look == "past_the_end") == (abs(at) > 19) for at, look in line.items())


def test_a_finished_grid_lights_its_winning_line_and_names_it():
    message = shown(right(new(), 0, 3, 1, 4, 2))
    assert grid_of(message) == [*["winning_plus"] * 3, "minus", "minus", "6", "7", "8", "9"]
    assert list(buttons_of(message)) == ["winning_plus", "Rematch", "Review"]
    assert "That won the game, with the top row." in text_of(message)


def test_a_winning_steal_is_named():
    before = then(right(new(), 0, 3, 1, 4), tictac.Pass())
    assert "Ben stole" in text_of(shown(right(before, 5)))
    assert "That steal won the game, with the middle row." in text_of(shown(right(before, 5)))
    assert "Ben stole:" in text_of(shown(right(before.but(options=tictac.TicTacOptions(best_of=3)), 5)))


def test_the_token_that_fades_next_is_dim():
    game = right(new(fading=True), 0, 4, 1, 2, 6)
    assert grid_of(shown(game)) == ["fading_plus", "plus", "minus", "4", "minus", "6", "plus", "8", "9"]
    after = shown(right(game, 3, 5))
    assert grid_of(after) == ["1", "fading_plus", "minus", "minus", "fading_minus", "plus", "plus", "8", "9"]
    assert "Took square 6, and 1 faded" in text_of(after)


def test_a_winning_line_stays_in_sight_through_the_next_games_first_move():
    won = right(new(best_of=3), 0, 3, 1, 4, 2)
    for game in (won, right(won, 8), then(won, tictac.Pass())):
        text = text_of(shown(game))
        assert "Ada won game 1" in text
        assert tiles_in(text)[2:7] == [*["winning_plus"] * 3, "minus", "minus"]
    assert "winning" not in text_of(shown(right(won, 8, 7)))
    assert "Not this time" in text_of(shown(wrong(won)))


def test_a_worked_answer_stays_up_for_one_more_turn():
    assert "7 → 10 → 12" in text_of(shown(right(wrong(new()), 0)))
    assert "7 → 10 → 12" not in text_of(shown(right(wrong(new()), 0, 1)))


def any_move(game):
    start = game.legal_starts()[0]
    return then(game, checkers.Move(start, game.sum_from(start).answer))


def test_a_missed_jump_stays_up_for_one_more_turn():
    answered = any_move(then(position(), checkers.Move(-19, 0)))
    assert "−19 + 7 = −12" in text_of(shown(answered))
    assert "−19 + 7 = −12" not in text_of(shown(any_move(answered)))


@pytest.mark.parametrize(
    ("game", "earlier"), [(right(new(), 0, 1), "7 + 5 = 12"), (any_move(any_move(position())), "−19 + 7 = −12")]
)
def test_a_right_answer_stays_up_only_beside_the_computers_quick_reply(game, earlier):
    story = GAME_VIEWS[game.options.game].story
    assert earlier in story(game, ["Ada", "Computer"], ALL_UP)[0]
    assert earlier not in "".join(story(game, ["Ada", "Ben"], ALL_UP))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        (
            {"pieces": ((-3,), (2,))},
            "Ada jumped from −3 to 4. That captured 1 piece, on 2.\nBen has no pieces left.\nAda kept more: 1 to 0.",
        ),
        ({"turns": 79}, "All 80 turns are played.\nAda kept more: 1 to 0."),
        (
            {"turns": 79, "kept": (0, 1), "mistakes": (1, 0), "timeouts": (2, 0)},
            "Both kept 1, so fewer misses wins.\nBen: none\nAda: 1 wrong sum, 2 timeouts",
        ),
    ],
)
def test_checkers_says_why_it_ended_and_why_that_side_won(changes, words):
    assert words in text_of(shown(then(position(**changes), checkers.Move(-3, 4))))


def test_a_resignation_publishes_no_misses():
    assert "wrong sum" not in text_of(shown(then(position(mistakes=(3, 1)), Resign())))


@pytest.mark.parametrize(
    "names",
    [
        ("Sam", "Sam"),
        ("Sam", "sam\u200b"),
        ("Sam Lee", "SamLee"),
        ("\u3164", "\u200b\u2800"),
        ("Maximiliana Wolfe the First", "Maximiliana Wolfe the Worst"),
        ("Maximiliana 1", "Maximiliana 2"),
        ("Sam", "Sam", "Sam #00"),
    ],
)
def test_two_people_can_be_told_apart(names):
    shown = told_apart([(1_000_000 * (n + 1), name) for n, name in enumerate(names)], 10)
    assert len({re.sub(r"[^\w#]|\u3164", "", name).casefold() for name in shown} - {""}) == len(names)


def test_nobody_can_pass_for_the_computer_or_for_someone_who_was_told_apart():
    assert told_apart([(1234, "computer")], 16) == ["computer #34"]
    assert told_apart([(1234, "Sam #56")], 16) == ["Sam #56 #34"]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("@everyone", "@\u200beveryone"),
        ("http://a.b", "http\\:\u200b//a.\u200bb"),
        ("*_[a](b)_*", r"\*\_\[a\]\(b\)\_\*"),
        ("Sam L.", "Sam L."),
    ],
)
def test_a_name_cannot_ping_link_or_format(name, written):
    assert safe(name) == written


def test_the_rules_are_short_enough_for_one_screen():
    assert all(len(view.RULES) < 700 for view in GAME_VIEWS.values())


def test_a_match_that_ends_on_its_last_card_says_what_that_card_did():
    last_call = then(right(new(to_the_bell=True), 0, 3, 1, 4), tictac.Pass()).but(last_call=True)
    assert "That steal won game 1, with the middle row.\nTime is up" in text_of(shown(right(last_call, 5)))


def test_a_steal_that_was_the_first_of_two_cards_is_named():
    game = new(two_cards=True).but(grid="++.--....")
    assert "Ben stole 7 + 5 = 12." in text_of(shown(right(then(game, tictac.Pass()), None, 5)))
