"""A starter is sheet after sheet, until the bell."""

from itertools import combinations

import pytest

from bot.rules.cards import Skill
from bot.rules.cards.facts import same_family
from bot.rules.cards.skills import skill_of
from tests.flows.kit import give_deck, gradebook, new_term, payload, points, private, refused, said, text
from tests.flows.sheet_kit import do_sheet, post_of, send, sit
from tests.flows.tournament_kit import begin
from tests.reading import buttons_of, cards_on, tiles_in


def projector(room):
    return text(post_of(room, "Starter"))


async def test_from_one_tap_to_the_most_missed_cards(room):
    ada, ben = room.students[:2]
    home = (await room.teach("help")).response
    await room.teacher.click(home, label="Starter")
    assert "End the starter" in buttons_of(payload(home))
    assert all(words in projector(room) for words in ("5 minutes left", "0 right", "Cards at your own level"))
    hers, his = [await sit(room, who, "Starter") for who in (ada, ben)]
    cards = await do_sheet(ada, hers)
    assert len(cards) == 5
    assert not [pair for pair in combinations(cards, 2) if same_family(*pair)]
    assert all(f"✅ {card.solved}" in text(hers) for card in cards)
    missed = await do_sheet(ben, his, lambda card: card.answer + 50)
    assert all(f"### {card.solved}\n*You said" in text(his) for card in missed)
    await room.wait(4)
    assert "✅ 5 right" in projector(room)
    assert "red_on_3" in tiles_in(projector(room))
    assert "5 points" in await points(room, ada)
    assert room.count("marked", "game = 'starter' AND seconds IS NULL") == 10

    await room.wait(300)
    assert "🔔 5 right" in projector(room)
    assert "Most missed: 1 of 3" in projector(room)
    refused(await ben.click(post_of(room, "Starter"), label="Reveal"), "teachers")
    await room.teacher.click(post_of(room, "Starter"), label="Reveal")
    assert any(f"# {card.solved}" in projector(room) for card in missed)
    assert not [who for who in room.students if who.name in projector(room)]
    await ada.click(hers, label="Answer")
    assert "5 of 5 right\nThat is the score to beat" in text(hers)


async def test_one_tap_repeats_the_last_and_records_are_of_the_same_length(room):
    ada = room.students[0]

    async def starter(sheets, **options):
        await room.teach("class starter", **options)
        screen = await sit(room, ada, "Starter")
        for _ in range(sheets):
            assert {skill_of(card) for card in await do_sheet(ada, screen)} == {Skill.TWO_DIGITS}
        await room.wait(200)
        return projector(room) + said(await ada.click(post_of(room, "Starter"), label="My result"))

    await starter(2, minutes=2, deck="two-digits")
    second = await starter(1)
    assert all(words in second for words in ("Our record is 10", "Your best is 10"))
    await room.restart()
    third = await starter(3)
    assert "A new record! It was 10" in third
    assert "Your best yet! It was 10" in third
    assert "record is" not in await starter(1, minutes=3)
    await new_term(room)
    assert "Our record is 15" in await starter(1, minutes=2)


async def test_the_open_sheet_can_be_finished_after_the_bell_and_no_other_begun(room):
    ada, ben = room.students[:2]
    await room.teach("class starter", minutes=1)
    hers, his = [await sit(room, who, "Starter") for who in (ada, ben)]
    await ada.click(hers, label="Answer")
    await room.wait(200)
    await do_sheet(ada, hers)
    assert "5 of 5 right" in text(hers)
    await ben.click(his, label="Answer")
    assert "you had no cards" in text(his)
    assert [buttons_of(payload(screen)) for screen in (hers, his)] == [{}, {}]
    await room.wait(4)
    assert "🔔 5 right" in projector(room)


async def test_one_field_that_is_no_number_is_asked_again_and_the_rest_are_kept(room):
    ada = room.students[0]
    await room.teach("class starter")
    screen = await sit(room, ada, "Starter")
    form = await ada.click(screen, label="Answer")
    cards = list(cards_on(form.modal).values())
    typed = {cards[1]: "@everyone", cards[2]: ""}
    await send(ada, form, lambda card: typed.get(card, card.answer))
    assert "Please type one number" in text(screen)
    assert "@everyone" not in text(screen)
    assert room.sql("SELECT mark FROM attempts") == [("right",), ("pass",), ("right",), ("right",)]
    await room.restart()
    assert await do_sheet(ada, screen) == [cards[1]]
    assert text(screen).count("✅") == 4
    assert "You left it blank" in text(screen)


async def test_a_form_that_is_sent_twice_counts_once(room):
    ada = room.students[0]
    await room.teach("class starter")
    screen = await sit(room, ada, "Starter")
    forms = [await ada.click(screen, label="Answer") for _ in range(3)]
    await send(ada, forms[0])
    await send(ada, forms[1])
    await ada.click(screen, label="Answer")
    await send(ada, forms[2])  # with the next sheet open
    assert room.count("attempts") == 5


@pytest.mark.parametrize("trouble", ["pause", "outage"])
async def test_its_clock_stands_still(room, trouble):
    ada = room.students[0]
    await room.teach("class starter")
    screen = await sit(room, ada, "Starter")
    form = await ada.click(screen, label="Answer")
    await room.wait(55)
    if trouble == "pause":
        await room.teach("class pause")
        await room.wait(3 * 86_400)
        assert "Paused" in projector(room)
        await send(ada, form)
        assert (await ada.click(screen, label="Answer")).modal is None
        assert "paused" in text(screen)
        await room.teach("class resume")
    else:
        await room.restart(downtime=600)
    await room.wait(1)
    assert "4 minutes left" in projector(room)
    await do_sheet(ada, screen)
    await room.wait(250)
    assert "🔔" in projector(room)
    assert len(room.showing("Starter 1")) == 1


async def test_one_that_the_bot_was_off_for_the_rest_of_the_lesson_is_over(room):
    await room.teach("class starter")
    await room.restart(downtime=86_400)
    assert "🔔 0 right" in projector(room)


async def test_a_pin_a_bench_a_teacher_a_late_joiner_and_an_erase(room):
    ada, ben, cleo, _ = room.students
    await room.teach("class student", student=ada, deck="within-5")
    await room.teach("class student", student=ben, bench=True)
    await room.teach("class starter", deck="percentages-of-an-amount")
    assert {skill_of(card) for card in await do_sheet(ada, await sit(room, ada, "Starter"))} == {Skill.WITHIN_10}
    refused(await ben.click(post_of(room, "Starter"), label="Start"), "sit out")
    await do_sheet(room.teacher, await sit(room, room.teacher, "Starter"))
    await room.wait(200)
    late = (await cleo.click((await room.slash(cleo, "help")).response, label="Do the starter")).response
    [gone, *_] = await do_sheet(cleo, late, lambda _: "")
    await cleo.click((await room.slash(cleo, "me erase")).response, label="Erase my data")
    await room.wait(120)
    assert "🔔 5 right" in projector(room)
    assert gone.question not in projector(room)
    assert room.count("sittings", "player_id NOT IN (SELECT id FROM players WHERE user_id)") == 0


async def test_a_deck_of_one_card_earns_nothing_by_copying_and_a_deleted_deck_gives_way(room):
    ada = room.students[0]
    await give_deck(room, ["8 - (-4)"])
    await room.teach("class starter", deck="Mine")
    screen = await sit(room, ada, "Starter")
    assert len(await do_sheet(ada, screen, lambda _: 4)) == 1
    await do_sheet(ada, screen)
    assert "no points" in await points(room, ada)
    await room.teach("deck delete", name="Mine")
    assert len(await do_sheet(ada, screen)) == 5


async def test_class_now_works_throughout(room):
    ada, ben, cleo, _ = room.students
    await room.teach("class student", student=cleo)
    await room.teach("class starter", deck="subtracting-a-negative")
    await do_sheet(ada, await sit(room, ada, "Starter"), lambda card: card.a + card.b)
    await ben.click(await sit(room, ben, "Starter"), label="Answer")
    now = private(await room.teach("class now"))
    assert all(
        words in now for words in ("**Starter** · 5 minutes", "Ada**: the same slip 5", "Cleo**: has not started")
    )
    assert "Ben" not in now


async def test_it_waits_for_a_tournament_a_pause_or_another_and_a_new_term_waits_for_it(room):
    await room.teach("class pause")
    refused(await room.teach("class starter"), "paused")
    await room.teach("class resume")
    await room.teach("class starter")
    for command in ("class starter", "class check", "class new-term"):
        refused(await room.teach(command), "starter is under way")
    await room.teacher.click((await room.teach("help")).response, label="End the starter")
    await begin(room, room.students)
    for command in ("class starter", "class check"):
        refused(await room.teach(command), "tournament is being played")


async def test_its_answers_keep_to_the_daily_limit_for_practice_and_say_nothing_of_fluency(room):
    ada = room.students[0]
    await room.teach("class starter", deck="times-tables")
    screen = await sit(room, ada, "Starter")
    for _ in range(8):
        await room.wait(30)
        await do_sheet(ada, screen)
    assert "30 points" in await points(room, ada)
    row = (await gradebook(room))["Ada"]
    assert (row["Right"], row["Facts slow"]) == ("40", "0")
    assert int(row["Skills mastered"]) >= 3


async def test_the_projector_is_edited_at_most_once_in_three_seconds(open_room):
    async with open_room(12) as room:
        await room.teach("class starter")
        await room.wait(4)
        screens = {who: await sit(room, who, "Starter") for who in room.students}
        before = len(room.env.http_requests)
        for who, screen in screens.items():
            await do_sheet(who, screen)
            await room.wait(0.5)
        assert 1 <= sum(request.method == "PATCH" for request in room.env.http_requests[before:]) <= 3
