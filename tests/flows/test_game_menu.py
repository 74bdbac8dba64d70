"""Starting a match by taps alone, and fading."""

import json

import pytest

from tests.flows.kit import move_to, payload, refused, said
from tests.reading import buttons_of

DRAWN = (1, 2, 3, 5, 4, 6, 8, 7, 9)


async def menu(room, game):
    screen = (await room.slash(room.students[0], "help")).response
    await room.students[0].click(screen, label=game)
    return screen


def stored(room):
    return json.loads(room.sql("SELECT state FROM matches ORDER BY id DESC")[0][0])


@pytest.mark.parametrize("class_deck", [None, "own-level"])
@pytest.mark.parametrize(("cards", "piles"), [("one pile", 1), ("own levels", 2)])
async def test_a_classmate_is_picked_for_one_pile_or_own_levels(room, class_deck, cards, piles):
    ada, ben = room.students[:2]
    if class_deck:
        await room.teach("class setup", deck=class_deck)
    await move_to(room, ada, 8)
    screen = await menu(room, "Tic Math Toe")
    await room.pick(ada, screen, ben)
    await ben.click((await ada.click(screen, label=f"Tic Math Toe: {cards}")).response, label="Accept")
    assert room.pings(ben) >= 1
    assert len(stored(room)["piles"]) == piles


async def test_a_classmate_is_picked_for_checkers(room):
    ada, ben = room.students[:2]
    screen = await menu(room, "Number Line Checkers")
    assert "Fading: off" not in buttons_of(payload(screen))
    refused(await room.pick(ada, screen, ada), "Pick a different classmate")
    assert all(message.ephemeral for message in (await room.pick(ada, screen, ben)).followups)
    await ben.click(room.messages()[-1], label="Accept")
    assert room.board.step


async def test_a_classmate_who_is_kept_apart_is_refused_and_so_is_a_bot(room):
    ada, _, cleo = room.students[:3]
    challenge = (await ada.context_menu(room.channel, "Challenge", cleo)).response
    await room.teach("class apart", first=ada, second=cleo)
    refused(await ada.click(challenge, label="Number Line Checkers"), "not free to play")
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    refused(await room.pick(ada, await menu(room, "Tic Math Toe"), robot), "Bots do not play")
    assert room.count("invitations") == 0


@pytest.mark.parametrize("taps", [0, 1, 2])
async def test_fading_is_off_until_it_is_tapped(room, taps):
    ada = room.students[0]
    screen = await menu(room, "Tic Math Toe")
    for label in ("Fading: off", "Fading: on")[:taps]:
        await ada.click(screen, label=label)
    await ada.click(screen, label="Easy")
    assert stored(room)["options"]["fading"] == (taps == 1)


async def test_a_draw_offers_fading_and_a_win_does_not(room):
    ada, ben = room.students[:2]
    await room.win(ada, ben)
    assert "Rematch with fading" not in room.board.buttons
    await room.start(ada, ben)
    for square in DRAWN:
        await room.turn(by="slash", square=square)
        await room.wait(2)
    drawn = room.message
    assert "The grid is full" in room.board.text
    assert "fading: a fourth token" in said(await ada.click(drawn, label="Rematch with fading"))
    refused(await ben.click(drawn, label="Rematch"), "other rules")
    await ben.click(drawn, label="Rematch with fading")
    for square in (1, 5, 2, 3, 7, 4):
        await room.turn(square=square)
    await room.restart()
    await room.turn(square=6)
    assert room.board.squares == [1, 8, 9]


async def test_a_tournament_can_fade_but_not_at_checkers(room):
    refused(await room.teach("tournament open", game="checkers", fading=True), "belongs to another game")
    assert "fading" in said(await room.teach("tournament open", game="tictac", fading=True))
