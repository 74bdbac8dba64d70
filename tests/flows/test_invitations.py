import discord
import pytest

from tests.flows.kit import private, refused, said, text
from tests.reading import sides_in


async def test_only_the_person_invited_can_accept_and_it_does_not_block_them(room):
    ada, ben, cleo, dev = room.students
    invitation = (await room.slash(ada, "tictac play", opponent=ben)).response
    refused(await cleo.click(invitation, label="Accept"), "for someone else")
    refused(await ada.click(invitation, label="Accept"), "your seat already")
    refused(await cleo.click(invitation, label="Decline"), "no seat")
    refused(await ben.click(invitation, label="Cancel"), "Only the challenger")
    assert room.sql("SELECT name FROM players") == [("Ada",)]
    await room.start(ben, dev)
    refused(await ben.click(invitation, label="Accept"), "already in a match")


@pytest.mark.parametrize("how", ["declined", "cancelled", "expired"])
async def test_an_invitation_closes(room, how):
    ada, ben = room.students[:2]
    invitation = (await room.slash(ada, "checkers play", opponent=ben)).response
    if how == "expired":
        await room.restart(downtime=300)
    else:
        await (ben.click(invitation, label="Decline") if how == "declined" else room.slash(ada, "cancel"))
    assert how in text(invitation)
    assert invitation.components == []
    refused(await room.slash(ben, "accept"), "no open invitation")
    await room.wait(600)
    assert room.count("invitations") == 0


async def test_invitations_do_not_pester(room):
    ada, ben, cleo, _ = room.students
    for challenger in (ada, ada, cleo, ada):
        await room.slash(challenger, "tictac play", opponent=ben)
        await room.slash(ben, "decline")
    assert room.pings(ben) == 1
    await room.wait(601)
    await room.slash(ada, "tictac play", opponent=ben)
    assert room.pings(ben) == 2


async def test_someone_who_has_just_sent_an_invitation_is_still_pinged_by_one(room):
    ada, ben, cleo, _ = room.students
    await room.slash(ada, "tictac play", opponent=ben)
    await room.slash(cleo, "tictac play", opponent=ada)
    assert room.pings(ada) == 1


async def test_two_people_accepting_at_once_make_one_match(room):
    ada, ben, cleo, _ = room.students
    invitation = (await room.slash(ada, "tictac play")).response
    first, second = await room.together(ben.click(invitation, label="Accept"), cleo.click(invitation, label="Accept"))
    assert "Ada's turn" in said(first)
    refused(second, "no longer open")
    assert room.count("matches") == 1


async def test_an_old_invitation_cannot_put_anyone_in_two_matches(room):
    ada, ben, cleo, _ = room.students
    old = (await room.slash(ada, "tictac play", opponent=ben)).response
    new = (await room.slash(cleo, "tictac play", opponent=ada)).response
    _, late = await room.together(ada.click(new, label="Accept"), ben.click(old, label="Accept"))
    refused(late, "no longer open")
    assert room.count("matches") == 1


async def test_impossible_challenges_leave_nobody_locked(room):
    ada, ben, cleo, _ = room.students
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    for options, words in [
        ({"opponent": ada}, "different classmate"),
        ({"opponent": ben, "partner": ben, "opponent_partner": cleo}, "different classmate"),
        ({"opponent": robot}, "Bots do not play"),
        ({"opponent": ben, "computer": "easy"}, "not both"),
        ({"best_of": 2}, "odd number"),
        ({"seconds": 5}, "from 10"),
        ({"seconds": -30}, "from 10"),
        ({"deck": "nonsense"}, "no deck"),
    ]:
        refused(await room.slash(ada, "tictac play", **options), words)
    await room.start(ada, ben)
    assert room.board.player == "Ada"


async def test_partners_all_consent_take_turns_and_keep_their_teams_in_a_rematch(room):
    ada, ben, cleo, dev = room.students
    invitation = (await room.slash(ada, "tictac play", opponent=ben, partner=cleo, opponent_partner=dev)).response
    await ben.click(invitation, label="Accept")
    await room.slash(cleo, "accept")
    assert room.boards() == []
    assert text(invitation).count("ready") == 3
    await dev.click(invitation, label="Accept")
    order = []
    for _ in range(5):
        order.append(room.board.player)
        await room.turn(off=50)
    assert order == ["Ada", "Ben", "Cleo", "Dev", "Ada"]
    await room.slash(cleo, "resign")
    assert "Ben & Dev win!" in room.board.text
    finished = room.message
    for player in (dev, ada, ben, cleo):
        await player.click(finished, label="Rematch")
    assert room.board.player == "Ben"
    assert sides_in(room.board.text)["plus"] == "Ben & Dev"


async def test_two_partners_can_take_on_the_computer(room):
    ada, ben = room.students[:2]
    await room.slash(ada, "tictac play", partner=ben, computer="medium")
    await room.slash(ben, "accept")
    await room.play_out()
    assert room.sql("SELECT side, count(*) FROM results") == [(0, 2)]


async def test_a_rematch_needs_consent_and_a_late_yes_pings_the_challenger(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben, "checkers", strict=True)
    await room.slash(ada, "resign")
    invitation = (await room.slash(ben, "rematch")).response
    assert "strict" in text(invitation)
    assert room.count("matches") == 1
    await room.wait(120)
    before = room.pings(ben)
    await ada.click(invitation, label="Accept")
    assert room.board.player == "Ben"
    assert room.pings(ben) - before == 1


async def test_a_student_is_told_once_what_is_stored(room):
    ada = room.students[0]
    first = await room.slash(ada, "practice")
    assert "your teachers can see" in private(first)
    assert "Welcome" not in said(await room.slash(ada, "tictac play"))


async def test_no_match_starts_where_its_board_could_not_be_kept_up(room):
    denied = {room.guild.me: discord.PermissionOverwrite(embed_links=False)}
    channel = room.guild.create_text_channel("plain", overwrites=denied)
    refused(await room.students[0].slash(channel, "tictac play", computer="easy"), "Embed Links")
    refused(await room.students[0].slash(channel, "rematch"), "Embed Links")
    refused(await room.teacher.slash(channel, "tournament open", game="tictac"), "Embed Links")


async def test_partners_who_share_a_name_are_told_apart_and_only_the_one_who_resigned_is_named(room):
    first, second = (room.add_student("Sam") for _ in range(2))
    await room.slash(first, "tictac play", partner=second, computer="easy")
    await room.slash(second, "accept")
    one, two = (f"Sam \\#{str(sam.id)[-2:]}" for sam in (first, second))
    assert f"{one} & {two}" in room.board.text
    await room.slash(second, "resign")
    assert f"Computer wins!\n{two} resigned" in room.board.text


async def test_a_seat_that_was_open_can_be_given_back(room):
    ada, ben, cleo, dev = room.students
    invitation = (await room.slash(ada, "tictac play", partner=ben)).response
    await cleo.click(invitation, label="Accept")
    await cleo.click(invitation, label="Decline")
    assert text(invitation).count("Open seat") == 2
    for student in (ben, dev, cleo):
        await student.click(invitation, label="Accept")
    assert "Dev & Cleo" in room.board.text


@pytest.mark.parametrize("asker", [0, 1])
async def test_a_rematch_swaps_who_starts_whoever_asks(room, asker):
    await room.start(*room.students[:2])
    for starter in ("Ben", "Ada"):
        await room.slash(room.students[0], "resign")
        await room.slash(room.students[asker], "rematch")
        await room.slash(room.students[1 - asker], "accept")
        assert room.board.player == starter


async def test_a_partner_cannot_leave_because_their_own_side_is_stalling(room):
    await partners(room, seconds=0)
    await room.wait(301)
    refused(await room.slash(room.students[2], "leave"), "your side's turn")
    await room.slash(room.students[1], "leave")
    assert "No result" in room.board.text


async def partners(room, **options):
    ada, ben, cleo, dev = room.students
    await room.slash(ada, "tictac play", opponent=ben, partner=cleo, opponent_partner=dev, **options)
    for guest in (ben, cleo, dev):
        await room.slash(guest, "accept")


async def test_partners_can_ask_for_a_rematch_at_the_same_instant(room):
    await partners(room)
    await room.slash(room.students[0], "resign")
    replies = await room.together(*(room.slash(student, "rematch") for student in room.students[:2]))
    assert "a rematch?" in said(replies[0])
    assert "You are in" in said(replies[1])


async def test_only_the_partner_who_would_take_the_steal_can_line_it_up(room):
    await partners(room)
    _, ben, cleo, dev = room.students
    refused(await room.tap(cleo, room.message, 1), "your partner's turn")
    refused(await room.tap(dev, room.message, 1), "the steal is your partner's")
    assert (await room.tap(ben, room.message, 1)).modal


async def test_the_board_says_when_a_partner_is_sitting_out(room):
    await partners(room, best_of=3)
    for _ in range(12):
        assert "sitting out" not in room.board.text
        await (room.wait(31) if room.board.player == "Cleo" else room.turn(off=50))
        if room.count("attempts", "mark = 'timeout'") == 3:
            break
    assert "Cleo is sitting out" in room.board.text
    refused(await room.students[2].click(room.message, label="Pass"), "turn")
    assert "sitting out" not in room.board.text


async def test_someone_who_took_an_open_seat_and_starts_another_match_gives_it_back(room):
    ada, ben, cleo, _ = room.students
    invitation = (await room.slash(ada, "tictac play", partner=ben)).response
    await cleo.click(invitation, label="Accept")
    await room.slash(cleo, "tictac play", computer="easy")
    assert text(invitation).count("Open seat") == 2
