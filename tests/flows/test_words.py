"""The board in words, for a screen reader."""

import re

import pytest

from tests.flows.kit import new_term, private, text
from tests.reading import NUMBER, Board, integer


async def ask(room, who):
    return private(await room.slash(who, "board", words=True))


async def listen(room, who):
    await who.click((await room.slash(who, "board", words=True)).response, label="Tell me after every move")


def heard(room, who):
    """Their private messages, oldest first."""
    stored = sorted(room.env.backend.messages[room.channel.id].values(), key=lambda message: message.id)
    theirs = [message.content for message in stored if message.is_ephemeral and message.visible_to(who.id)]
    return [words for words in theirs if "You can do" not in words]


def numbers(line):
    return [integer(found) for found in re.findall(NUMBER, line)]


async def move_from_words(room, who, words):
    assert "<:" not in words
    assert "**" not in words
    if step := Board(words, {}).step:
        sides = re.findall(r"(\w+) is (?:red|blue).* Out on the line: (.*)\. Waiting on 0: (\d)", words)
        taken = {at for _, out, _ in sides for at in numbers(out)}
        [mine] = [numbers(out) + [0] * int(home) for name, out, home in sides if name == who.name]
        start = room.dice.choice([at for at in mine if at + step not in taken])
        reply = await room.slash(who, "move", **{"from": str(start), "to": str(start + step)})
    else:
        square = room.dice.choice(numbers(re.search(r"Open: (.*?)\.", words)[1]))
        reply = await room.slash(who, "answer", value=str(Board(words, {}).answer), square=square)
    assert not reply.response.ephemeral


@pytest.mark.parametrize("every_move", [False, True], ids=["asking", "told"])
@pytest.mark.parametrize(
    ("game", "options"), [("tictac", {"best_of": 3}), ("tictac", {"fading": True}), ("checkers", {"subtract": True})]
)
async def test_a_whole_match_is_played_from_words_alone(room, game, options, every_move):
    players = room.students[:2]
    for who in players if every_move else ():
        await listen(room, who)
    await room.start(*players, game, **options)
    for _ in range(200):
        await room.wait(2)
        words = {who: heard(room, who)[-1] if every_move else await ask(room, who) for who in players}
        if all("The match is over" in told for told in words.values()):
            break
        [who] = [who for who in players if "It is your turn" in words[who]]
        await move_from_words(room, who, words[who])
    assert room.board.player is None
    assert room.count("attempts") == room.count("attempts", "mark = 'right'") >= 5


async def test_they_give_the_position_the_last_move_the_card_and_only_the_players_own_time(room):
    ada, ben = room.students[:2]
    await room.teach("class student", student=ada, extra_time="×2")
    await room.start(ada, ben)
    await room.turn(square=5)
    card = room.board.card
    await room.turn(square=1)
    await room.wait(8)
    assert (await ask(room, ada)).split("\n")[:6] == [
        f"Ben got {card.solved}, and took square 1.",
        "It is your turn. You have 52 seconds.",
        f"The card is {room.board.card.question}",
        "Ada is plus, on square 5.",
        "Ben is minus, on square 1.",
        "Open: squares 2, 3, 4, 6, 7, 8 and 9. The rows are 1 2 3, then 4 5 6, then 7 8 9.",
    ]
    assert "It is Ada's turn" in await ask(room, ben)
    assert "second" not in await ask(room, ben)


async def test_they_keep_a_passed_cards_answer_and_the_other_sides_secret(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben, deck="within-1000")
    before, answer = await ask(room, ada), room.board.answer
    await room.slash(ben, "steal", value=str(answer + 1))
    assert await ask(room, ada) == before
    await room.slash(ada, "pass")
    assert "open to steal" in await ask(room, ben)
    assert not re.search(rf"= {answer}\b", await ask(room, ben))


async def test_a_listener_hears_once_of_each_timeout_warning_computer_move_and_pause(room):
    ada = room.students[0]
    await listen(room, ada)
    await room.slash(ada, "tictac play", computer="hard", deck="within-20")
    await room.wait(1)
    before = len(heard(room, ada))
    await room.wait(34)
    await room.teach("class pause")
    await room.wait(1)
    warning, timeout, computer, paused = heard(room, ada)[before:]
    assert "You have 10 seconds" in warning
    assert "Time ran out for Ada" in timeout
    assert "Computer stole" in computer
    assert "paused" in paused


async def test_a_listener_is_not_warned_about_the_other_sides_clock(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    await listen(room, ben)
    await room.turn()
    await room.turn()
    before = heard(room, ben)
    await room.wait(25)
    assert "Nearly out of time" in room.board.text
    assert heard(room, ben) == before


async def test_nobody_else_is_told_and_it_can_be_stopped(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    await listen(room, ada)
    await room.turn()
    assert "It is Ben's turn" in heard(room, ada)[-1]
    assert not [told for told in heard(room, ben) if "turn" in told]
    await ada.click((await room.slash(ada, "board", words=True)).response, label="Stop telling me every move")
    before = heard(room, ada)
    await room.turn()
    assert heard(room, ada) == before


async def test_the_choice_outlasts_a_restart_and_a_new_term_but_not_erasing(room):
    ada, ben = room.students[:2]
    await listen(room, ada)
    await new_term(room)
    await room.restart()
    await room.start(ada, ben)
    assert "It is your turn" in heard(room, ada)[-1]
    await ada.click((await room.slash(ada, "me erase")).response, label="Erase my data")
    assert "I will tell you" not in text((await room.slash(ada, "board", words=True)).response)
    assert room.count("players", "words") == 0


async def test_words_that_discord_refuses_cost_the_match_nothing(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    await listen(room, ada)
    room.env.inject_error("POST", "/webhooks/*", status=404, code=10015, times=None)
    await room.turn()
    await room.turn()
    assert len(room.board.squares) == 7


async def test_a_reports_pictures_have_alt_text(room):
    await room.practise(room.students[0], 9, 1, deck="within-10")
    [picture] = (await room.teach("class report")).response.attachments
    assert re.search(r"can do each skill. Within 10: 1", picture.description)


async def test_a_listener_is_pinged_after_a_restart_as_nothing_can_be_told_until_they_act(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    await listen(room, ben)
    before = room.pings(ben)
    await room.restart()
    await room.wait(1)
    assert room.pings(ben) == before + 1
