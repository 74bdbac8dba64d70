"""A student's practice in progress."""

from bot.rules.learning.practice import Practice
from db.players import Player
from db.tx import Row, Tx


class PracticeRun(Row):
    table = "practices"
    packed = ("state",)

    shown: float
    aside: bool
    last_interaction: int
    state: Practice


def of_player(tx: Tx, player: Player) -> PracticeRun | None:
    return tx.first(PracticeRun, "player_id = ?", player.id)


def begin(tx: Tx, player: Player, state: Practice) -> PracticeRun:
    tx.run("DELETE FROM practices WHERE player_id = ?", player.id)
    return tx.create(PracticeRun, class_id=player.class_id, player_id=player.id, shown=tx.now, state=state)


def set_aside(tx: Tx, player_id: int) -> None:
    tx.run("UPDATE practices SET aside = 1 WHERE player_id = ? AND NOT aside", player_id)


def end_on_deck(tx: Tx, class_id: int, name: str) -> None:
    """Each holds its own copy of the deck's cards."""
    tx.run("DELETE FROM practices WHERE class_id = ? AND json_extract(state, '$.pile.deck.name') = ?", class_id, name)


def last_shown(tx: Tx, class_id: int, since: float) -> dict[int, float]:
    """When each player's practice last moved on."""
    sql = (
        "SELECT p.id, shown FROM players p CROSS JOIN practices ON player_id = p.id WHERE p.class_id = ? AND shown >= ?"
    )
    return dict(tx.rows(sql, class_id, since))


def leave_out_pause(tx: Tx, class_id: int, seconds: float) -> None:
    """From the time that each card has been up."""
    tx.run("UPDATE practices SET shown = min(?, shown + ?) WHERE class_id = ?", tx.now, seconds, class_id)
