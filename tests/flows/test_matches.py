import re

import pytest

from bot.inbound.rate_limit import AT_ONCE
from bot.rules.cards import number
from bot.rules.games.game import Timeout
from bot.transactions.matches.play import act_if_due
from db import matches
from tests.flows.kit import form_text, payload, private, refused, said, text
from tests.reading import Board, seconds_in


@pytest.mark.parametrize("by", ["button", "slash"])
@pytest.mark.parametrize(
    ("game", "options"),
    [("tictac", {"best_of": 3, "deck": "integers", "two_cards": True}), ("checkers", {"subtract": True})],
)
async def test_a_whole_match(room, game, options, by):
    await room.start(*room.students[:2], game, **options)
    await room.play_out(by=by)
    [(_, board)] = room.boards()
    assert {"Rematch", "Review"} <= board.buttons.keys()
    assert not board.numbers
    assert "wins!" in board.text or "A draw" in board.text
    assert (board.answer) is None
    assert (board.step) is None
    assert room.count("attempts") == room.count("attempts", "mark = 'right'") > 5
    assert room.sql("SELECT sum(cards), count(*) FROM results") == [(room.count("attempts"), 2)]


@pytest.mark.parametrize("game", ["tictac", "checkers"])
async def test_a_match_against_the_computer_records_only_the_students_cards(room, game):
    await room.slash(room.students[0], f"{game} play", computer="easy")
    assert room.board.player == "Ada"
    await room.play_out()
    assert room.sql("SELECT DISTINCT name, solo FROM attempts JOIN players p ON p.id = player_id") == [("Ada", 1)]
    await room.students[0].click(room.message, label="Rematch")
    assert room.board.match_id == 2
    assert room.board.player == "Computer"


async def test_a_right_move_by_button_costs_one_request(room):
    await room.start(*room.students[:2])
    for square in (1, 2):
        await room.turn(square=square)
    form = await room.tap(room.students[0], room.message, 7)
    before = len(room.env.http_requests)
    await room.students[0].submit_modal(form, {"value": str(room.board.answer)})
    await room.wait(19)
    assert len(room.env.http_requests) - before == 1


async def test_the_clock_opens_a_steal_and_the_steal_keeps_its_secret(room):
    await room.start(*room.students[:2])
    answer = room.board.answer
    await room.wait(30)
    assert room.board.player == "Ada"
    await room.wait(1)
    assert "STEAL" in room.board.text
    assert room.board.player == "Ben"
    assert room.board.answer == answer
    assert seconds_in(form_text(await room.tap(room.students[1], room.message, 1))) == 15
    assert f"= {answer}" not in room.board.text
    await room.wait(16)
    assert room.board.player == "Ada"
    assert f"= {answer}**" in room.board.text
    assert room.sql("SELECT mark, steal FROM attempts") == [("timeout", 0), ("timeout", 1)]


async def test_a_turn_is_one_tap_and_one_form_with_the_card_in_large_type(room):
    await room.start(*room.students[:2])
    card = re.search(r"# .* = \?", room.board.text)[0]
    form = await room.tap(room.students[0], room.message, 5)
    assert form_text(form).startswith(card)
    await room.students[0].submit_modal(form, {"value": str(room.board.answer)})
    assert room.board.player == "Ben"
    assert room.board.squares == [1, 2, 3, 4, 6, 7, 8, 9]
    refused(await room.tap(room.students[1], room.message, "plus"), "Square 5 is taken")


async def test_a_known_slip_is_named_in_the_next_form_and_the_review_and_never_under_the_board(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben, "checkers")
    step = room.board.step
    result = await room.fill_in(ada, room.message, "0", -step)
    assert result.followups == []
    assert "other way" not in room.board.text
    assert "other way" not in form_text(await ben.click(room.message, label="0"))
    await room.turn()
    assert "You jumped the other way" in form_text(await ada.click(room.message, label="0"))
    await room.turn()
    await room.slash(ben, "resign")

    assert "None of your answers was wrong" in private(await ben.click(room.message, label="Review"))
    refused(await room.students[2].click(room.message, label="Review"), "someone else's match")
    review = await ada.click(room.message, label="Review")
    assert f"= {number(step)}" in private(review)
    assert "You jumped the other way" in said(review)
    await ada.click(review.response, label="Practise these")
    assert Board(text(review.response), {}).answer == step


async def test_a_refusal_under_the_board_soon_goes(room):
    await room.start(*room.students[:2])
    prompt = await room.fill_in(room.students[0], room.message, "1", "idk")
    out_of_turn = await room.slash(room.students[1], "answer", value="1")
    await room.wait(10)
    assert prompt.response is None
    assert out_of_turn.response is None


@pytest.mark.parametrize("options", [{"computer": "easy"}, {}], ids=["computer", "invitation"])
async def test_a_newcomer_is_told_what_is_stored_above_their_board(room, options):
    ada, ben = room.students[:2]
    reply = await room.slash(ada, "tictac play", **options)
    assert "your teachers can see" in text(reply.response)
    if not options:
        await ben.click(reply.response, label="Accept")
    await room.turn(by="slash", square=1)
    assert max(room.env.backend.messages[room.channel.id]) == room.message.id


async def test_slash_commands_leave_one_board_behind(room):
    await room.start(*room.students[:2], best_of=3)
    await room.play_out(by="slash")
    assert [Board.of(payload(message)) is not None for message in room.messages()] == [False, True]


@pytest.mark.parametrize(("seconds", "marks"), [(2, ["right"]), (20, ["right", "wrong"])])
async def test_with_two_cards_the_first_answer_is_late_only_for_a_moment(room, seconds, marks):
    await room.start(*room.students[:2], two_cards=True, deck="within-1000")
    first = room.board.answer
    await room.turn()
    await room.wait(seconds)
    await room.slash(room.students[0], "answer", value=str(first))
    assert [mark for (mark,) in room.sql("SELECT mark FROM attempts")] == marks


async def test_a_command_from_outside_the_thread_says_what_it_did(room):
    await room.start(*room.students[:2])
    await room.start(*room.students[2:])
    cleo, dev = room.students[2:]
    assert "✅ Right" in private(await room.slash(cleo, "answer", value=str(room.board.answer), square=1))
    assert "Not this time" in private(await room.slash(dev, "answer", value="99"))
    assert "You have resigned" in private(await room.slash(dev, "resign"))


async def test_refusals_are_private_and_change_nothing(room):
    ada, ben, cleo, _ = room.students
    await room.start(ada, ben)
    await room.turn(off=50)
    await room.turn(off=50)
    before = payload(room.message), room.sql("SELECT version, clock_started FROM matches"), room.count("attempts")
    refused(await room.slash(ben, "answer", value=str(room.board.answer)), "not your turn")
    refused(await ben.click(room.message, label="Pass"), "not your turn")
    refused(await room.tap(cleo, room.message, 7), "someone else's match")
    refused(await room.teacher.click(room.message, label="Resign"), "someone else's match")
    refused(await room.slash(cleo, "pass"), "not in a match")
    refused(await room.slash(ada, "answer", value="twelve"), "type one number")
    refused(await room.fill_in(ada, room.message, "7", "7+5"), "type one number")
    refused(await room.slash(ada, "place", square=1), "Answer the card first")
    refused(await room.slash(ada, "move", **{"from": "0", "to": "1"}), "Tic Math Toe")
    refused(await room.slash(ada, "checkers play", computer="easy"), "already in a match")
    refused(await room.slash(ada, "leave"), "your side's turn")
    assert before == (
        payload(room.message),
        room.sql("SELECT version, clock_started FROM matches"),
        room.count("attempts"),
    )


async def test_a_double_tap_or_an_old_form_has_exactly_one_outcome(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    old_form = await room.tap(ada, room.message, 7)
    taps = await room.together(ada.click(room.message, label="Pass"), ada.click(room.message, label="Pass"))
    assert [Board.of(payload(tap.response)).player for tap in taps] == ["Ben", "Ben"]
    await ben.click(room.message, label="Pass")
    refused(await ada.submit_modal(old_form, {"value": str(room.board.answer)}), "earlier turn")
    assert room.sql("SELECT mark FROM attempts") == [("pass",), ("pass",)]


@pytest.mark.parametrize(("seconds", "mark"), [(30.7, "right"), (30.8, "timeout")])
async def test_an_answer_has_three_quarters_of_a_seconds_grace(room, seconds, mark):
    await room.start(*room.students[:2])
    form, answer = await room.tap(room.students[0], room.message, 7), room.board.answer
    await room.wait(seconds)
    await room.students[0].submit_modal(form, {"value": str(answer)})
    assert room.sql("SELECT mark FROM attempts") == [(mark,)]


async def test_a_timeout_that_was_being_confirmed_does_not_fall_on_the_next_card(room):
    await room.start(*room.students[:2])
    seen = await room.bot.db.run(matches.get, 1)
    await room.turn(off=50)
    await room.bot.db.run(act_if_due, seen, Timeout())
    room.env.backend.advance_clock(31)  # the next card is overdue too, but nobody has checked that it could be answered
    await room.bot.db.run(act_if_due, seen, Timeout())
    assert room.sql("SELECT mark FROM attempts") == [("wrong",)]


async def test_a_restart_in_a_steal_brings_back_grid_score_card_form_and_a_fresh_clock(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben, best_of=3)
    for square in (1, 4, 2, 5, 3, 9):
        await room.turn(by="slash", square=square)
    await room.slash(ada, "pass")
    form, before = await room.tap(ben, room.message, 7), room.board
    await room.wait(14)
    await room.restart(downtime=600)
    await room.wait(1)
    assert room.board == before
    await room.wait(13)
    await ben.submit_modal(form, {"value": str(before.answer)})
    assert "Ben stole it" in room.board.text
    assert room.board.squares == [1, 2, 3, 4, 5, 6, 8]


async def test_no_clock_runs_while_disconnected_or_suspended(room):
    await room.start(*room.students[:2])
    with room.env._bot_scope():
        room.bot.dispatch("disconnect")
    await room.wait(100)
    with room.env._bot_scope():
        room.bot.dispatch("resumed")
    await room.wait(29)
    room.env.backend.advance_clock(900)
    await room.wait(29)
    assert room.count("attempts") == 0
    await room.wait(2)
    assert room.count("attempts") == 1


async def test_an_absent_player_forfeits_unless_any_command_shows_that_they_are_there(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    for timeouts in range(4):
        if timeouts == 2:
            await room.slash(ada, "rules")
        await room.wait(31)
        await room.slash(ben, "pass")
    await room.wait(31)
    assert "Ben wins!" in room.board.text


async def test_an_untimed_match_can_be_left_after_five_minutes_and_lapses_after_a_day(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben, seconds=0)
    refused(await ben.click(room.message, label="Leave"), "5 minutes")
    await room.wait(300)
    await ben.click(room.message, label="Leave")
    await room.start(ada, ben, seconds=0)
    await room.wait(86_401)
    assert ["No result" in board.text for _, board in room.boards()] == [True, True]
    assert room.count("results") == 0


async def test_the_resign_button_asks_first(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    await ben.click((await ben.click(room.message, label="Resign")).response, label="Cancel")
    assert room.board.player == "Ada"
    await ben.click((await ben.click(room.message, label="Resign")).response, label="Yes, resign")
    assert "Ada wins!" in room.board.text


async def test_move_suggests_the_players_buttons_and_nothing_shows_the_destination(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben, "checkers")
    step = room.board.step
    await room.turn()
    assert {c["value"] for c in await ada.autocomplete(room.channel, "move", "from", "")} == {"0", str(step)}
    assert [c["value"] for c in await ben.autocomplete(room.channel, "move", "from", "")] == ["0"]
    assert await room.students[2].autocomplete(room.channel, "move", "from", "") == []
    assert room.board.buttons["0"] == "button:1:1:0"


async def test_a_second_match_gets_a_thread_and_commands_reach_it_from_the_channel(room):
    ada, ben, cleo, dev = room.students
    await room.start(ada, ben)
    await room.start(cleo, dev, "checkers")
    [thread] = room.channel.threads
    assert [message.channel_id for message, _ in room.boards()] == [room.channel.id, thread.id]
    assert room.pings(cleo) == 1
    assert len(room.showing(f"{cleo.mention} {dev.mention} Your board is ready → {thread.mention}")) == 1
    assert thread.mention in private(await room.slash(cleo, "move", **{"from": "0", "to": str(room.board.step)}))
    assert room.board.player == "Dev"


async def test_without_threads_several_matches_share_the_channel(open_room):
    async with open_room(threads=False) as room:
        await room.start(*room.students[:2])
        await room.start(*room.students[2:])
        for message, _ in room.boards():
            await room.turn(message, by="slash", square=5)
        assert [board.player for _, board in room.boards()] == ["Ben", "Dev"]


async def test_a_deleted_board_or_thread_is_posted_again(room):
    await room.start(*room.students[:2])
    await room.start(*room.students[2:])
    room.env.backend.delete_message(room.channel.id, room.boards()[0][0].id)
    room.env.backend.delete_channel(room.channel.threads[0].id)
    await room.wait(19)
    assert [(board.player, message.channel_id) for message, board in room.boards()] == [("Cleo", room.channel.id)]
    await room.wait(2)
    assert room.board.player == "Ada"
    assert room.message.channel_id == room.channel.id
    assert "Nearly out of time" not in room.board.text
    await room.wait(29)
    assert room.count("attempts", "match_id = 1") == 0  # a card that nobody could see costs no timeout


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (503, 0)])
async def test_clocks_still_run_out_where_the_bot_cannot_look_at_the_board(room, status, code):
    await room.start(*room.students[:2])
    room.env.inject_error("GET", "/channels/*", status=status, code=code, times=None)
    await room.wait(31)
    assert "STEAL" in room.board.text


async def test_when_no_board_can_be_shown_the_players_are_freed_and_the_teacher_is_told(room):
    await room.start(*room.students[:2])
    room.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    before = len(room.env.http_requests)
    await room.wait(3600)
    assert room.count("seats", "live") == 0
    assert room.count("results") == 0
    assert len(room.env.http_requests) - before <= 3
    assert "Give me View Channel" in private(await room.teach("help"))
    assert "Give me" not in said(await room.teach("help"))


async def test_a_failed_reply_is_made_good_through_the_channel(room):
    ada = room.students[0]
    await room.start(ada, room.students[1])
    room.env.inject_error("POST", "/interactions/*", status=503)
    room.env.inject_error("PATCH", "/channels/*", status=503, times=3)
    result = await ada.click(room.message, label="Pass")
    del room.env.backend.interactions[result._interaction.id]
    await room.wait(1 + 2 + 4 + 14)
    assert room.board.player == "Ben"
    assert room.count("attempts") == 1


async def test_a_fault_of_ours_is_still_answered(room, monkeypatch, caplog):
    await room.start(*room.students[:2])
    monkeypatch.setattr("db.matches.save", lambda tx, match: 1 / 0)
    refused(await room.students[0].click(room.message, label="Pass"), "went wrong on my side")
    assert room.count("attempts") == 0
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.mark.parametrize(
    "name", ["@everyone", "<@1234> **hi**", "[x](https://a.example)", "`\n# big", "a.gg/x \u202e_"]
)
async def test_names_stay_text(room, name):
    troll = room.add_student(name)
    await room.start(troll, room.students[0])
    await room.slash(troll, "resign")
    shown = "".join(text(message) for message in room.messages()).replace("\\<", "").replace("\\[", "")
    assert not [
        live for live in ("@everyone", "<@1234", "**hi", "[x", "://", "\n# big", "a.gg", "\u202e") if live in shown
    ]


async def test_a_flood_is_refused_quickly_and_passes(room):
    ada, ben = room.students[:2]
    replies = [text((await room.slash(ada, "rules")).response) for _ in range(101)]
    assert ["too fast" in reply for reply in replies] == [False] * 100 + [True]
    assert "too fast" not in said(await room.slash(ben, "rules"))
    await room.wait(1)
    assert "too fast" not in said(await room.slash(ada, "rules"))


async def test_taps_that_have_been_answered_no_longer_count_as_under_way(room):
    await room.start(*room.students[:2])
    for _ in range(2 * AT_ONCE):
        refused(await room.students[1].click(room.message, label="Pass"), "not your turn")


async def test_the_rules_of_each_game_have_an_example(room):
    ada = room.students[0]
    rules = await room.slash(ada, "rules")
    assert "steal" in private(rules)
    await ada.click(rules.response, label="Number Line Checkers")
    assert "Example" in private(rules)
    assert "−19 to +19" in said(rules)


async def test_routine_reconnects_ping_nobody_and_do_not_keep_a_silent_match_alive(room):
    await room.start(*room.students[:2], seconds=0)
    before = len(room.env.http_requests)
    for _ in range(9):
        for event, seconds in (("disconnect", 1), ("resumed", 3 * 3600)):
            with room.env._bot_scope():
                room.bot.dispatch(event)
            await room.wait(seconds)
    assert "No result" in room.board.text
    assert [request.method for request in room.env.http_requests[before:] if "/channels/" in request.path] == [
        "GET",
        "PATCH",
        "DELETE",
    ]


@pytest.mark.parametrize(("downtime", "pings"), [(5, 1), (900, 2)])
async def test_players_are_called_back_after_a_long_outage(room, downtime, pings):
    ada = room.students[0]
    await room.start(ada, room.students[1])
    await room.restart(downtime=downtime)
    assert room.pings(ada) == pings
    assert len(room.boards()) == 1


async def test_a_form_that_does_not_open_costs_no_time(room):
    await room.start(*room.students[:2])
    await room.wait(25)
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    result = await room.tap(room.students[0], room.message, 7)
    del room.env.backend.interactions[result._interaction.id]
    await room.wait(29)
    assert room.count("attempts") == 0


async def test_a_finished_matchs_thread_is_archived_but_not_one_in_use_or_one_that_people_made(room):
    def archived():  # simcord refuses the request, though Discord lets a thread's maker archive it
        return [request.path for request in room.env.http_requests if request.json == {"archived": True}]

    ada, ben, cleo, dev = room.students
    await room.start(ada, ben, seconds=0)
    await room.start(cleo, dev, seconds=0)
    [ours] = room.channel.threads
    await room.wait(3600)
    assert archived() == []

    theirs = room.env.backend.create_thread(room.channel.id, "Our own", ada.id)
    await room.slash(ada, "resign")
    await room.start(ada, ben, channel=next(thread for thread in room.channel.threads if thread.id == theirs.id))
    for player in (ada, cleo):
        await room.slash(player, "resign")
    await room.wait(601)
    assert archived() == [f"/channels/{ours.id}"]
