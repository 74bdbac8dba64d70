import re
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.browser import demo, demo_address, needs_a_browser
from tests.reading import Board


@pytest.mark.slow
def test_the_demo_starts_and_serves_its_page():
    with demo_address() as url, build_opener(ProxyHandler({})).open(url) as page:
        assert b"viewer-picker" in page.read()


@pytest.mark.slow
@needs_a_browser
def test_a_steal_in_the_browser_at_phone_width():
    with demo() as tab:
        ada, ben = tab("Ada"), tab("Ben")
        ben.sees("Sample data")
        ada.slash("tictac play", opponent="Ben", seconds=60)
        expect(ada.messages.get_by_role("button", name="Accept")).to_be_in_viewport()
        ben.press("Accept")
        ada.press("Pass")
        ben.sees("STEAL!")
        answer = Board(ben.sees(re.compile(r"= \?")), {}).answer
        ben.press("5")
        ben.submit(answer)
        assert ada.sees("Ben stole it")
        assert ada.sees("Ada's turn")


@pytest.mark.slow
@needs_a_browser
@pytest.mark.parametrize(("game", "button"), [("tictac", "5"), ("checkers", "0")])
def test_a_board_fits_a_phone_and_keeps_its_height_after_a_wrong_answer(game, button):
    with demo() as tab:
        ada = tab("Ada")
        ada.slash(f"{game} play", computer="easy")
        before = ada.height("Ada's turn")
        ada.press(button)
        ada.submit(77)
        assert ada.height("Not this time") == before <= 440


@needs_a_browser
def test_a_newcomer_is_one_tap_from_a_game_and_a_teacher_finds_sample_data():
    with demo() as tab:
        ada, teacher = tab("Ada"), tab("Teacher")
        teacher.press("Home")
        teacher.press("More")
        for button, words in (
            ("Levels", "move by themselves"),
            ("Homework status", "Not started"),
            ("Report", "Class report"),
        ):
            teacher.press(button)
            assert teacher.sees(words)
        teacher.press("Who needs me?")
        assert teacher.sees("the same slip")
        ada.press("Practise")
        ada.press("Answer")
        ada.submit(9999)
        assert ada.sees("Try again")
        ada.press("Play the computer")
        assert ada.sees("Ada's turn")
