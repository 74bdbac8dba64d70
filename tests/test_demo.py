import os
import re
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, demo, demo_address
from tests.reading import Board


def test_the_demo_starts_and_serves_its_page():
    with demo_address() as url, build_opener(ProxyHandler({})).open(url) as page:
        assert b"viewer-picker" in page.read()


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="no Chromium or Chrome on PATH")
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
        ben.press("Steal")
        ben.submit(answer)
        ben.press("5")
        assert "Ben stole it" in ada.sees("Took square 5")
        assert ada.sees("Ada's turn")
