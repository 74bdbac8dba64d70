"""Two sides, or one against the computer, on one screen."""

import io
import re

import pytest
from PIL import Image

from bot.rules.cards import Topic
from bot.rules.cards.answers import number
from bot.rules.cards.skills import skill_of
from tests.flows.kit import form_text, payload, private, refused, said, text
from tests.flows.tournament_kit import begin
from tests.reading import buttons_of


async def turn(room, who, off=0):
    board = room.board
    if board.step:
        start = board.starts[0]
        return await room.fill_in(who, room.message, number(start), start + board.step + off)
    return await room.fill_in(who, room.message, room.dice.choice(board.squares), board.answer + off)


async def play_out(room, who):
    while room.board.player:
        await (room.wait(5) if room.board.player == "Computer" else turn(room, who))


@pytest.mark.parametrize("game", ["tictac", "checkers"])
@pytest.mark.parametrize("options", [{"sides": "Windows, Door"}, {"sides": "Windows", "computer": "easy"}])
async def test_one_account_plays_to_the_end_and_nothing_is_put_down_to_it(room, game, options):
    ada = room.students[0]
    await room.teach("class homework set", right=10)
    await room.slash(ada, f"{game} play", together=True, **options)
    assert room.board.player == "Windows"
    refused(await room.tap(room.students[1], room.message, next(iter(room.board.buttons))), "someone else's")
    await turn(room, ada, off=50)
    assert room.board.player == ("Computer" if "computer" in options else "Door")
    await room.restart(downtime=600)
    await room.wait(600)
    await play_out(room, ada)
    assert "wins" in room.board.text or "draw" in room.board.text
    assert [room.count(table) for table in ("attempts", "results", "homework_done")] == [0, 0, 0]
    assert "0 of 10" in said(await room.slash(ada, "homework"))
    assert "Review" not in room.board.buttons
    await ada.click(room.message, label="Rematch")
    assert room.board.player == ("Windows" if "computer" in options else "Door")


@pytest.mark.parametrize(("game", "first"), [("tictac", "Plus"), ("checkers", "Red")])
async def test_there_is_no_clock_unless_asked_for_whatever_the_class_or_the_owner_has(room, game, first):
    ada = room.students[0]
    await room.teach("class setup", tictac_seconds=15, checkers_seconds=15)
    await room.teach("class student", student=ada, extra_time="×2", deck="within-1000")
    await room.slash(ada, f"{game} play", together=True)
    await room.wait(1200)
    assert room.board.player == first
    assert "Ada" not in private(await room.teach("class now"))
    assert game == "checkers" or room.board.card.a <= 20
    await room.slash(ada, "resign")
    assert f"{first} resigned" in room.board.text
    await room.slash(ada, f"{game} play", together=True, seconds=20)
    assert "**20 s**" in form_text(await room.tap(ada, room.message, next(iter(room.board.buttons))))


async def test_a_miss_shows_its_working_to_the_room_but_a_card_that_can_be_stolen_does_not(room):
    ada = room.students[0]
    await room.slash(ada, "tictac play", together=True, deck="carrying-and-borrowing")
    card = room.board.card
    await ada.click(room.message, label="Pass")
    assert room.board.player == "Minus"
    assert card.solved not in room.board.text
    await turn(room, ada, off=1)
    working = room.board.text.split("**Plus**")[0]
    assert f"# 💡 {card.solved}" in working
    assert working.count("\n") >= 2
    await turn(room, ada)
    assert "💡" not in room.board.text.split("**Plus**")[0]


@pytest.mark.parametrize("topic", Topic)
async def test_the_home_screen_starts_it_on_any_topic(room, topic):
    form = await room.teacher.click((await room.teach("help")).response, label="Play together")
    chosen = {"game": ["tictac"], "computer": ["none"], "sides": "Ada and Ben", "deck": [topic.value]}
    await room.teacher.submit_modal(form, chosen)
    for side in ("Ada", "Ben", "Ada", "Ben"):
        assert (room.board.player, skill_of(room.board.card).topic) == (side, topic)
        await turn(room, room.teacher)


async def test_sides_names_stay_text_are_told_apart_and_go_when_their_owner_erases(room):
    ada, ben = room.students[:2]
    refused(await room.slash(ada, "tictac play", together=True, opponent=ben), "on this screen")
    refused(await room.slash(ada, "tictac play", together=True, sides="A, B, C"), "two names")
    await room.slash(ada, "tictac play", together=True, sides="@everyone, @everyone")
    assert "@everyone" not in text(room.message)
    assert "#1" in text(room.message).replace("\\", "")
    await room.slash(ada, "resign")
    await room.slash(ada, "tictac play", together=True, sides="Zebedee v Quentin")
    await ada.click((await room.slash(ada, "me erase")).response, label="Erase my data")
    await room.wait(2)
    assert room.count("matches", "state LIKE '%Zebedee%' OR state LIKE '%everyone%' OR ended IS NULL") == 0
    assert "Zebedee" not in room.board.text


async def test_a_pause_keeps_it_and_a_tournament_round_ends_it(room):
    ada, ben = room.students[:2]
    await room.slash(ada, "checkers play", together=True)
    await turn(room, ada)
    await room.teach("class pause")
    await room.teach("class resume")
    assert room.board.player == "Blue"
    assert "It is Blue's turn" in private(await room.slash(ada, "board", words=True))
    await begin(room, [ada, ben])
    assert "tournament round has started" in room.boards()[0][1].text


@pytest.mark.parametrize("game", ["tictac", "checkers"])
async def test_a_teachers_board_has_one_large_picture_that_follows_the_play_and_a_students_has_none(room, game):
    async def picture():
        [attached] = room.message.attachments
        return await attached.read()

    await room.teach(f"{game} play", together=True)
    first = await picture()
    assert Image.open(io.BytesIO(first)).size == (1100, 700)
    assert [part["type"] for part in payload(room.message)["components"] if part["type"] != 1] == [12, 10]
    assert "\n" not in room.board.text
    await turn(room, room.teacher)
    second = await picture()
    assert second != first
    await room.restart()
    await room.wait(1)
    assert await picture() == second
    await room.teach("resign")
    assert await picture() != second
    await room.slash(room.students[0], f"{game} play", together=True)
    assert not room.message.attachments


async def test_nothing_that_was_meant_for_one_side_is_played_for_the_other(room):
    ada = room.students[0]
    await room.slash(ada, "tictac play", together=True, seconds=10)
    question, answer = (await ada.click(room.message, label="Resign")).response, room.board.answer
    await room.wait(11)
    refused(await room.slash(ada, "answer", value=str(answer), square=5), "just run out")
    refused(await ada.click(question, label="Yes, resign"), "nobody has resigned")
    assert room.board.player == "Minus"


async def test_a_wrong_steal_on_one_screen_is_no_secret(room):
    await room.teach("tictac play", together=True, sides="Window side, Corridor side")
    await room.teach("pass")
    assert room.board.player == "Corridor side"
    await room.teach("steal", value="77", square=1)
    assert room.board.player == "Window side"


@pytest.mark.parametrize("deck", ["6-times-table", "11-times-table", "teens"])
async def test_a_working_never_solves_the_card_that_is_under_it(room, deck):
    ada = room.students[0]
    await room.slash(ada, "tictac play", together=True, deck=deck)
    for _ in range(30):
        await turn(room, ada, off=1)
        assert f"**{room.board.card.solved}**" not in room.board.text


@pytest.mark.parametrize("what", ["computer", "accept", "together", "new-term", "erase", "separate", "move"])
async def test_one_that_is_left_unfinished_blocks_nothing(room, what):
    ada, ben = room.students[:2]
    other = room.guild.create_text_channel("set-2")
    await room.env.settle()
    await room.teacher.slash(other, "class separate")
    await room.slash(ada, "tictac play", together=True)
    left = room.message
    assert {"Back to my board", "Play together"} <= set(buttons_of(payload((await room.slash(ada, "help")).response)))
    if what in ("new-term", "erase"):
        label = "Start a new term" if what == "new-term" else "Erase the class"
        await room.teacher.click((await room.teach(f"class {what}")).response, label=label)
        await room.wait(1)
        assert not room.boards()
        return
    await {
        "computer": lambda: room.slash(ada, "checkers play", computer="easy"),
        "accept": lambda: room.start(ben, ada),
        "together": lambda: room.slash(ada, "checkers play", together=True),
        "separate": lambda: room.teach("class separate"),
        "move": lambda: room.teach("class move", student=ada, to=other),
    }[what]()
    await room.wait(1)
    assert "It made way for something else" in text(left)
    assert room.count("matches", "ended IS NULL") == (what in ("computer", "accept", "together"))


def described(room):
    return payload(room.message)["components"][0]["items"][0]["description"]


async def test_the_picture_holds_a_miss_but_not_a_card_that_can_be_stolen(room):
    await room.teach("tictac play", together=True, deck="carrying-and-borrowing")
    card = room.board.card
    await room.teacher.click(room.message, label="Pass")
    assert card.solved not in described(room)
    await turn(room, room.teacher, off=1)
    assert f"Missed: {card.solved}" in described(room)


async def test_a_question_that_the_pictures_font_cannot_draw_is_in_large_text(room):
    await room.teach("deck import", name="Mine", file=("a.csv", "五的一半是多少?,2.5\n八的一半是多少?,4".encode()))
    await room.teach("tictac play", together=True, deck="Mine", sides="窗, Door")
    assert re.search(r"^### \*\*窗's turn\*\* · .的一半", room.board.text)
    await room.fill_in(room.teacher, room.message, 1, 7)
    assert re.search("💡 .的一半是多少. → ", room.board.text)


@pytest.mark.parametrize("game", ["tictac", "checkers"])
async def test_in_a_rematch_the_other_side_starts_and_each_keeps_its_colour(room, game):
    await room.teach(f"{game} play", together=True, sides="Red, Blue")
    for starts in ("Red", "Blue", "Red"):
        assert room.board.player == starts
        assert re.search("Red is (red|plus)", described(room))
        await room.teach("resign")
        await room.teacher.click(room.message, label="Rematch")


async def test_a_new_match_takes_the_channel_from_the_one_that_gives_way(room):
    await room.teach("tictac play", together=True)
    await room.teach("checkers play", together=True)
    assert room.message.channel_id == room.channel.id
