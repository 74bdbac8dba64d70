"""Plain messages that a transaction wants in Discord. They name people only by mention."""

from db import timers
from db.timers import Job
from db.tx import Row, Tx


class Letter(Row):
    table = "outbox"

    class_id: int
    channel_id: int
    message_id: int | None
    text: str
    made: float
    tried: bool


def send(tx: Tx, class_id: int, channel_id: int, text: str, *, replacing: int | None = None) -> None:
    """A new message pings those it mentions."""
    letter = tx.insert("outbox", class_id=class_id, channel_id=channel_id, message_id=replacing, text=text, made=tx.now)
    timers.put(tx, Job.OUTBOX, letter, class_id)


def take(tx: Tx, letter_id: int) -> Letter | None:
    """The letter as it was. From now on it counts as tried, and may already be in the channel."""
    letter = tx.get(Letter, letter_id)
    tx.run("UPDATE outbox SET tried = 1 WHERE id = ? AND message_id IS NULL", letter_id)
    return letter


def delivered(tx: Tx, letter: Letter) -> None:
    tx.delete(letter)


def send_list(tx: Tx, class_id: int, channel_id: int, heading: str, lines: list[str]) -> None:
    """In as few messages as Discord's limit allows."""
    texts: list[str] = []
    for line in lines:
        if not texts or len(texts[-1]) + len(line) >= 2000:
            texts.append(heading)
        texts[-1] += f"\n{line}"
    for text in texts:
        send(tx, class_id, channel_id, text)
