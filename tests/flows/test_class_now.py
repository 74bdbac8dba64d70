"""A teacher's view of a lesson, and their controls."""

import re

import pytest

from bot.rules.cards.skills import table_of
from tests.flows.kit import form_text, payload, private, refused, said, text
from tests.flows.tournament_kit import begin, in_round, live_boards, over, play, sign_up, table
from tests.reading import Board, buttons_of, seconds_in


async def now(room):
    return (await room.teach("class now")).response


async def reasons(room):
    return dict(re.findall(r"\*\*(\w+)\*\*: (.+)", text(await now(room))))


async def open_student(room, student):
    screen = await now(room)
    await room.pick(room.teacher, screen, student)
    return screen


def labels(message):
    return list(buttons_of(payload(message)))


def projector(room):
    [message] = room.showing("Projector 1")
    return message


async def test_in_a_practice_lesson_it_names_who_is_missing_who_slips_who_is_idle_and_who_has_not_started(open_room):
    async with open_room(5) as room:
        ada, ben, cleo, dev, absent = room.students
        await room.teach("class student", student=absent)
        await room.practise(cleo, right=2)
        await room.wait(200)
        await room.practise(dev, right=3)
        await room.practise(ada, right=1, wrong=3)
        for _ in range(3):
            screen = await room.through_the_help(
                ben, said(await room.slash(ben, "practice", deck="subtracting-a-negative"))
            )
            card = Board(screen, {}).card
            await room.try_once(ben, card.a + card.b, deck="subtracting-a-negative")
        found = await reasons(room)
        assert list(found) == [ben.name, ada.name, cleo.name, absent.name]
        assert found[ben.name].startswith("the same slip 3 times. Drops one of two minus signs")
        assert found[ada.name] == "missed 3 cards in a row"
        assert found[cleo.name] == "idle for 4 minutes"
        assert found[absent.name] == "has not started"
        home = (await room.teach("help")).response
        assert "4 students need you" in text(home)
        assert not [who for who in room.students if who.name in f"{text(home)} {labels(home)}"]
        assert len(labels(home)) <= 9
        assert "missed 3 cards in a row" in private(await room.teacher.click(home, label="Who needs me?"))
        room.allow_everyone("class")
        refused(await room.slash(ada, "class now"), "teachers")

        await room.practise(ada, right=2)
        await room.teach("class pause")
        assert list(await reasons(room)) == [ben.name]
        await room.teach("class resume")
        await room.wait(3600)
        assert "Nobody is playing" in text(await now(room))


async def test_one_student_at_their_homework_makes_nobody_late(open_room):
    async with open_room(6) as room:
        for student in room.students:
            await room.teach("class student", student=student)
        await room.practise(room.students[0], right=2)
        assert "1 student working, and nobody seems to need you" in text(await now(room))


async def test_it_names_five_at_the_most_and_leaves_out_the_benched_and_the_erased(open_room):
    async with open_room(10) as room:
        for student in room.students:
            await room.practise(student, right=0, wrong=3)
        ada, ben = room.students[:2]
        await room.teach("class student", student=ada, bench=True)
        await ben.click((await room.slash(ben, "me erase")).response, label="Erase my data")
        screen = await now(room)
        assert text(screen).count("in a row") == 5
        named = set(labels(screen))
        await room.teacher.click(screen, label="And 3 more")
        assert text(screen).count("in a row") == 3
        assert {who.name for who in room.students} - named - set(labels(screen)) == {ada.name, ben.name}
        await room.pick(room.teacher, screen, ada)
        assert "They are benched" in text(screen)


async def test_in_a_tournament_it_names_a_no_show_a_slow_student_and_one_who_has_not_joined(open_room):
    async with open_room(5) as room:
        *players, late = room.students
        await room.teach("class student", student=late)
        await begin(room, players, minutes=25, deck="within-20")
        (_, silent), (message, board) = live_boards(room)
        slow = room.named(board.player)
        await room.slash(slow, "help")
        for _ in range(26):
            await room.wait(5)
            if Board.of(payload(message)).player != slow.name:
                await room.turn(message)
        found = await reasons(room)
        assert found[silent.player] == "not at their board"
        assert found[slow.name] == "timed out on 2 of the last 2 cards"
        assert found[late.name] == "has not joined"


async def test_easier_cards_keep_to_the_topic_outlast_a_restart_and_end_with_the_lesson(room):
    ada = room.students[0]

    async def ten_cards(**options):
        cards = []
        for _ in range(10):
            cards.append(Board(said(await room.slash(ada, "practice", **options)), {}).card)
            await room.try_once(ada, cards[-1].answer, **options)
            await room.wait(1)
        return cards

    await room.teach("class student", student=ada, deck="within-100")
    screen = await open_student(room, ada)
    await room.teacher.click(screen, label="Easier cards")
    assert "Cards: **easier**" in text(screen)
    await room.restart()
    easier = await ten_cards()
    await room.wait(45 * 60)
    usual = await ten_cards()
    assert sum(card.a + card.b for card in easier) < 0.8 * sum(card.a + card.b for card in usual)
    assert "Cards: **as usual**" in text(await open_student(room, ada))


@pytest.mark.parametrize("game", ["tictac", "checkers"])
async def test_easier_cards_and_more_time_reach_a_match_that_is_under_way(room, game):
    await begin(room, room.students[:2], game, **({"deck": "9-times-table", "minutes": 25} if game == "tictac" else {}))
    await room.turn()
    await room.turn()
    student = room.named(room.board.player)

    async def seconds():
        return seconds_in(
            form_text(
                await room.tap(
                    student,
                    room.message,
                    next(iter(room.board.buttons)) if game == "checkers" else room.board.squares[0],
                )
            )
        )

    before = await seconds()
    screen = await open_student(room, student)
    await room.teacher.click(screen, label="More time")
    await room.teacher.click(screen, label="Easier cards")
    await room.wait(1)
    assert await seconds() == pytest.approx(1.5 * before, abs=2)
    await room.turn()
    theirs = []
    while len(theirs) < 4 and room.board.player:
        if room.board.player == student.name:
            theirs.append(abs(room.board.step) if game == "checkers" else room.board.card.a)
        await room.turn()
    assert set(theirs) <= ({1, 2, 3, 4} if game == "checkers" else {1, 2, 3, 4, 5, 10})
    await room.teacher.click(screen, label="Less time")
    assert "Time: **as usual**" in text(screen)


async def test_a_student_who_is_there_but_slow_gets_easier_cards_before_any_forfeit_and_practises_the_topic(room):
    await begin(room, room.students, deck="tables-6-to-9", minutes=25)
    message, board = live_boards(room)[0]
    slow, cards = room.named(board.player), []
    await room.slash(slow, "help")
    while (board := Board.of(payload(message))).player:
        if board.player == slow.name:
            cards += [board.card] * (board.card not in cards[-1:])
            await room.wait(5)
        else:
            await room.turn(message, off=1 if "STEAL" in board.text else 50)
    own = [
        card
        for (card,) in room.sql(
            "SELECT min(a, b) FROM attempts WHERE mark = 'timeout' AND NOT steal AND match_id = ?", board.match_id
        )
    ]
    assert len(own) == 4
    assert max(own[2:]) <= 7
    practice = (await slow.click(message, label="Practise while you wait")).response
    assert table_of(Board(text(practice), {}).card)
    assert "6 to 9" in said(await room.slash(slow, "practice"))
    await room.teach("tournament end")
    debrief = private(await room.teacher.click(room.showing("the podium")[0], label="Teacher's debrief"))
    assert "Everyone took part" not in debrief
    assert re.search(f"Lost a match by not answering: .*{slow.name}", debrief)
    assert "6 to 9" not in said(await room.slash(slow, "practice"))


async def test_a_pinned_student_waits_with_their_own_cards_and_checkers_players_with_negatives(room):
    ada, ben = room.students[:2]
    await room.teach("class student", student=ada, deck="within-5")
    await begin(room, room.students, "checkers")
    assert "Within 5" in said(await room.slash(ada, "practice"))
    assert "Negative numbers" in said(await room.slash(ben, "practice"))


async def test_whoever_waits_for_an_untimed_student_may_practise_and_is_called_back(room):
    for student in room.students[:2]:
        await room.teach("class student", student=student, extra_time="untimed")
    await begin(room, room.students[:2], minutes=25)
    await room.turn()
    await room.turn()
    gone = room.named(room.board.player)
    [waiting] = (student for student in room.students[:2] if student is not gone)
    assert "Practise" not in room.board.buttons
    await room.wait(61)
    assert "their opponent is waiting" in (await reasons(room))[gone.name]
    refused(await gone.click(room.message, label="Practise"), "Your match is waiting")
    assert "has not moved yet" in private(await waiting.click(room.message, label="Practise"))
    pings = room.pings(waiting)
    await room.turn()
    assert room.pings(waiting) == pings + 1
    assert room.board.player == waiting.name
    assert "Practise" not in room.board.buttons


async def test_from_a_name_the_teacher_removes_puts_back_and_corrects(room):
    ada = room.students[0]
    await begin(room, room.students)
    screen = await open_student(room, ada)
    await room.teacher.click(screen, label="Remove")
    assert "at least 30 seconds" in text(screen)
    await room.teacher.click(screen, label="Back")
    assert "Removed: Ada" in text(screen)
    await room.teacher.click(screen, label="Ada")
    await room.teacher.click(screen, label="Put back")
    assert "their match is on" in text(screen)
    await room.slash(ada, "resign")
    screen = await open_student(room, ada)
    assert "Make it a loss" not in labels(screen)
    await room.teacher.click(screen, label="Make it a win")
    assert re.search(r"now \*\*a win\*\* for Ada, against \w+. It was a loss", text(screen))
    assert "Ada beat" in await table(room)

    await room.teach("tournament end")
    await begin(room, room.students)
    refused(await room.teacher.click(screen, label="Remove"), "earlier tournament")


async def test_a_hold_stops_the_next_round_and_the_lessons_clock_even_through_a_restart(room):
    await begin(room, room.students, minutes=15)
    screen = await now(room)
    await room.teacher.click(screen, label="Hold after this round")
    assert "Round 2 waits for you" in text(screen)
    await play(room, lambda: not live_boards(room))
    await room.wait(600)
    await room.restart(downtime=60)
    await room.wait(600)
    assert not in_round(room, 2)()
    assert "Eyes on your teacher" in text(projector(room))
    assert await reasons(room) == {}
    screen = await now(room)
    assert labels(screen)[:2] == ["Start round 2", "End it"]
    await room.teacher.click(screen, label="Start round 2")
    await room.wait(3)
    assert len(live_boards(room)) == 2
    assert re.search("[56] minutes left", text(projector(room)))


async def test_two_more_minutes_take_back_the_warning_and_leave_later_rounds_their_length(room):
    await begin(room, room.students, minutes=15)
    await play(room, lambda: "One minute left" in room.board.text)
    screen = await now(room)
    assert "Last minute" in text(screen)
    await room.teacher.click(screen, label="+2 minutes")
    assert re.search("[23] minutes left", text(screen))
    await room.wait(1)
    assert "One minute left" not in room.board.text
    await play(room, in_round(room, 2))
    await room.wait(3)
    assert "5 minutes left" in text(projector(room))
    refused(await room.teacher.click(screen, label="+2 minutes"), "Round 1 is over")


async def test_the_last_round_can_be_this_one_and_that_can_be_undone(room):
    await begin(room, room.students[:3], best_of=1)
    screen = (await room.teach("help")).response
    assert "+2 minutes" not in labels(screen)
    await room.teacher.click(screen, label="Last round")
    assert "Round 1 of 1" in text(screen)
    assert "Hold after this round" not in labels(screen)
    assert "Join" not in labels((await room.slash(room.students[3], "help")).response)
    await room.teacher.click(screen, label="Not the last round")
    assert "Round 1 of 3" in text(screen)
    await room.teacher.click(screen, label="Last round")
    await play(room, over(room))
    assert "after 1 round" in text(sign_up(room))


async def test_a_home_screen_follows_its_own_buttons_and_offers_only_what_will_work(room):
    ada, ben, cleo, _ = room.students
    home = (await room.teach("help")).response
    form = await room.teacher.click(home, label="Start a tournament")
    await room.teacher.submit_modal(
        form, {"game": ["tictac"], "minutes": ["25"], "format": ["swiss"], "deck": ["own-level"], "rules": ["paper"]}
    )
    assert "at least two players" in text(home)
    assert "Start round 1" not in labels(home)
    for student in (ada, ben):
        theirs = (await room.slash(student, "help")).response
        await student.click(theirs, label="Join")
        assert "Join" not in labels(theirs)
    await room.teacher.click(home, label="Refresh")
    await room.teacher.click(home, label="Start round 1")
    assert "Started, with 2 players" in text(home)
    assert "Tic Math Toe" not in labels((await room.slash(ada, "help")).response)
    await room.teach("class student", student=cleo, bench=True)
    assert not {"Join", "Practise", "Tic Math Toe"} & set(labels((await room.slash(cleo, "help")).response))
    await room.teacher.click(home, label="End it")
    await room.teacher.click(home, label="End the tournament")
    assert "Called off" in text(home)
    assert "Start a tournament" in labels(home)


async def test_the_projector_names_nobody_counts_right_answers_and_goes_over_the_most_missed_cards(room):
    await begin(room, room.students, minutes=6, deck="within-5")
    await room.wait(3)
    assert re.search(r"Round 1 of 2\n# ⏱️ 3 minutes left\nThe bell rings <t:\d+:R>", text(projector(room)))
    await play(room, in_round(room, 2), slips=0.4)
    assert str(projector(room).id) in private(await room.teach("help"))
    assert [m.id for m in room.messages() if m.channel_id == projector(room).channel_id] == [projector(room).id]
    await play(room, over(room), slips=0.4)
    screen = projector(room)
    assert f"{room.count('attempts', 'mark = ' + repr('right'))} right answers" in text(screen)
    misses = room.sql("SELECT count(*) FROM attempts WHERE mark = 'wrong' GROUP BY a, op, b ORDER BY 1 DESC LIMIT 3")
    refused(await room.students[0].click(screen, label="Reveal"), "teachers")
    for (times,) in misses:
        card = Board(text(screen), {}).card
        assert room.count("attempts", f"mark = 'wrong' AND (a, op, b) = ({card.a}, '{card.op}', {card.b})") == times
        await room.teacher.click(screen, label="Reveal")
        await room.teach("tournament correct", student=room.students[0], result="draw")
        await room.wait(3)
        assert f"# {card.solved}" in text(screen)
        assert not any(student.name in text(screen) for student in room.students)
        if "Next card" in labels(screen):
            await room.teacher.click(screen, label="Next card")
    assert "3 of 3" in text(screen)


async def test_a_waiting_checkers_player_sees_the_card_that_they_then_get(room):
    await begin(room, room.students[:2], "checkers")
    for _ in range(6):
        name, card = re.search(r"Next for (\w+): \*\*(.+)\*\*", room.board.text).groups()
        await room.turn()
        assert room.board.player == name
        assert f"Card: {card}" in room.board.text
    await room.start(*room.students[2:], game="checkers")
    assert "Next" not in room.board.text


async def test_time_in_a_hold_or_a_pause_makes_nobody_idle_and_an_old_start_button_starts_nothing(room):
    await begin(room, room.students, best_of=1)
    await room.teacher.click(await now(room), label="Hold after this round")
    await play(room, lambda: not live_boards(room), slips=0)
    await room.wait(300)
    old, screen = await now(room), await now(room)
    await room.teacher.click(screen, label="Start round 2")
    assert "idle" not in text(screen)
    await room.wait(2)
    await room.teacher.click(await now(room), label="Hold after this round")
    refused(await room.teacher.click(old, label="Start round 2"), "Round 1 is over")
    await room.teach("tournament end")
    await room.teach("class pause")
    await room.wait(300)
    await room.teach("class resume")
    await room.practise(room.students[0], right=1)
    assert await reasons(room) == {}


async def test_a_student_who_has_forfeited_is_named_as_sitting_out(room):
    await begin(room, room.students, best_of=1)
    away = live_boards(room)[0][1].player
    await play(room, in_round(room, 2), away=[away])
    assert "must tap Join" in (await reasons(room))[away]


async def test_no_tap_takes_away_an_untimed_students_setting(room):
    await room.teach("class student", student=room.students[0], extra_time="untimed")
    assert labels(await open_student(room, room.students[0])) == ["Easier cards", "Back"]


async def test_a_late_joiner_and_the_teacher_are_told_when_the_last_round_leaves_them_out(room):
    *players, late = room.students
    await begin(room, players)
    await room.slash(late, "tournament join")
    screen = await now(room)
    await room.teacher.click(screen, label="Last round")
    assert f"get no match: {late.name}" in text(screen)
    assert "no round left" in said(await room.slash(late, "help"))


async def test_the_projector_shows_no_pinned_students_card(room):
    ada = room.students[0]
    await room.teach("class student", student=ada, deck="within-5")
    await begin(room, room.students[:2], deck="tables-6-to-9", minutes=25)
    for _ in range(6):
        await room.turn(off=room.board.player == ada.name)
    await room.teach("tournament end")
    assert "Most missed" not in text(projector(room))


async def test_the_projector_is_up_from_the_sign_up_and_the_next_tournament_uses_its_thread(room):
    await room.teach("tournament open", game="tictac")
    ada = room.students[0]
    await room.slash(ada, "tournament join")
    await room.wait(3)
    first = projector(room)
    assert "Tap Join\n# 1 player so far" in text(first)
    assert str(first.id) in private(await room.teach("help"))
    await room.teach("tournament end")
    assert "Called off" in text(first)
    for who, command, options in ((room.teacher, "tournament open", {"game": "tictac"}), (ada, "tictac play", {})):
        refused(await who.slash(room.place_of(first), command, **options), "kept for the projector")
    await room.restart()
    await begin(room, room.students)
    await room.wait(3)
    assert room.showing("Projector 2")[0].channel_id == first.channel_id != room.channel.id


async def test_a_projector_whose_thread_is_deleted_comes_to_the_channel_and_the_tournament_goes_on(room):
    await begin(room, room.students, minutes=10)
    await room.wait(3)
    room.env.backend.delete_channel(projector(room).channel_id)
    await room.wait(20)
    assert projector(room).channel_id == room.channel.id
    assert room.count("tournaments", "ended IS NULL") == 1


async def test_with_no_threads_the_projector_is_in_the_channel(open_room):
    async with open_room(threads=False) as room:
        await begin(room, room.students)
        await room.wait(3)
        assert projector(room).channel_id == room.channel.id
