"""Running a tournament through its screens."""

import re

from tests.flows.kit import payload, text
from tests.reading import Board


def sign_up(room):
    return next(message for message in reversed(room.messages()) if re.search(r"Tournament \d+$", text(message)))


async def begin(room, players, game="tictac", **options):
    await room.teach("tournament open", game=game, **options)
    for player in players:
        await player.click(sign_up(room), label="Join")
    return await room.teach("tournament start")


def live_boards(room):
    return [(message, board) for message, board in room.boards() if board.player]


async def play(room, until, away=(), slips=0.1):
    """Everyone who is there makes one move every five seconds."""
    for _ in range(600):
        if until():
            return
        for message, _ in live_boards(room):
            if Board.of(payload(message)).player not in (None, "Computer", *away):  # a bell may have stopped it
                await room.turn(message, off=50 * (room.dice.random() < slips))
        await room.wait(5)
    raise AssertionError("the tournament stalled")


def in_round(room, number):
    return lambda: room.showing(f"Round {number}: to your tables")


def over(room):
    return lambda: room.showing("the podium")


async def table(room):
    return await room.every_page(room.teacher, await room.teach("tournament standings"))
