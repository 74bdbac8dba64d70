from contextlib import closing

import pytest

from bot.rules.games.checkers import CheckersOptions
from db import matches
from db.database import connect

GAME = CheckersOptions().deal(1, [], 45)


def steps_taken(tx, look):
    """SQLite's own count, which does not depend on the machine."""
    steps = []
    tx.set_progress_handler(lambda: steps.append(1), 1)
    look(tx)
    tx.set_progress_handler(None, 1)
    return len(steps)


@pytest.mark.parametrize(
    "look",
    [
        lambda tx: matches.live(tx, 1),
        lambda tx: matches.live_ids(tx, 1),
        lambda tx: matches.channel_busy(tx, 1, 6),
        lambda tx: matches.thread_in_use(tx, 1, 6),
        lambda tx: matches.is_playing(tx, 1, 11),
        lambda tx: matches.of_player(tx, 1),
        lambda tx: matches.latest(tx, 1),
        matches.classes_at_play,
    ],
)
def test_finding_live_matches_costs_no_more_for_every_match_that_is_over(path, look):
    with closing(connect(path, "UTC")) as tx:
        tx.now = 1
        tx.execute("BEGIN")
        player = tx.insert("players", class_id=1, user_id=11, name="Ada", alias="Otter")

        def cost_after_finishing(count):
            for _ in range(count):
                matches.free_players(tx, matches.create(tx, 1, GAME, {0: player}, home_id=5, channel_id=6))
            look(tx)  # so that the statement is prepared
            return steps_taken(tx, look)

        assert 0 < cost_after_finishing(1) == cost_after_finishing(50)
