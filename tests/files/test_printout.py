import re
import time
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import sync_playwright

from bot.files.printout import printout
from bot.rules.cards.attempts import Attempt, Mark
from bot.rules.cards.decks import BUILT_IN
from bot.rules.cards.slips import SLIPS
from bot.transactions.reports import periods, progress
from db import attempts, players
from db import progress as stored_progress
from db.database import connect
from tests.browser import CHROMIUM, LOOPBACK_ONLY, needs_a_browser
from tests.load import history

DECKS = ("within-10", "within-20", "within-100", "within-1000", "integers", "larger-integers")
DECKS += ("times-tables", "division-facts", "missing-numbers")


def fullest_sheets(path):
    """Three students with long names, every skill, repeated slips and earlier terms."""
    history.fill(path, {1: history.Size(3, 1, 100)}, dice := Random(1))
    with closing(connect(path, "UTC")) as tx:
        tx.now = time.time()
        tx.execute("BEGIN")
        for player in players.students(tx, 1):
            tx.change(player, real_name="Wolfeschlegelsteinhausenbergerdorff Maximiliana Wilhelmina W")
            for deck in map(BUILT_IN.get, DECKS * 150):
                card = deck[dice.randrange(len(deck))]
                slips = [answer for slip in SLIPS for answer in slip.answers(card) if answer != card.answer]
                wrong = slips and dice.random() < 0.8
                attempt = (
                    Attempt(0, card, Mark.WRONG, slips[0])
                    if wrong
                    else Attempt(0, card, dice.choice([Mark.HINT, Mark.PASS, Mark.TIMEOUT]))
                )
                attempts.record(
                    tx, attempts.Setting(1, None, "practice", True), player.id, attempt, 112.5, taught=False
                )
            summary = progress.to_keep(tx, 1)[player.id].but(
                moved_up=3, homework_set=14, homework_done=12, homework_late=3
            )
            for _ in range(3):
                stored_progress.keep_term(tx, player, summary)
        return printout(tx, periods.whole_term(tx, 1), None).data.decode()


@needs_a_browser
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.slow
def test_the_fullest_printout_is_one_sheet_a_student(tmp_path, paper):
    html = fullest_sheets(tmp_path / "class.db")
    assert html.count("<tr>") == 3 * (1 + 18 + 2)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=LOOPBACK_ONLY).new_page()
        page.set_content(html)
        pdf = page.pdf(format=paper, path=tmp_path / "sheets.pdf")
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 3
