"""After the trouble: does what students were told agree with the database, and the database with the screen?"""

import re
from collections import Counter, defaultdict
from contextlib import closing
from datetime import datetime

from bot.views.common.tiles import TileSet
from bot.views.matches.board import board
from db import matches
from db.database import connect
from tests.reading import Board, buttons_of, text_of


def within(part, whole):
    remaining = iter(whole)
    return all(item in remaining for item in part)


def audit(standin, bot, moves):
    assert bot.faults == []
    assert bot.sql("PRAGMA integrity_check") == [("ok",)]
    assert bot.sql("PRAGMA foreign_key_check") == []
    with closing(connect(bot.database, "UTC")) as tx:
        played = [matches.get(tx, match_id) for match_id in tx.column("SELECT id FROM matches")]
    reachable = [channel for channel in standin.channels.values() if channel.guild_id not in standin.kicked]
    messages = [message for channel in reachable for message in channel.messages.values()]
    acknowledged = _check_moves(bot, played, moves)
    _check_results(bot, standin, played)
    _check_boards(standin, played, messages)
    # These students answer at once, so a timeout means that a clock ran while they could not play.
    assert bot.count("attempts", "mark = 'timeout'") == 0
    return {"acknowledged moves": acknowledged, "matches": len(played), **_check_posts(bot, standin, messages)}


def _check_moves(bot, played, moves):
    """For each student: what was acknowledged is stored, and what is stored was sent. Each once, and in order."""
    stored, sent = defaultdict(list), defaultdict(list)
    query = """SELECT user_id, coalesce(answer, mark) FROM attempts t JOIN players p ON p.id = player_id
        WHERE mark != 'timeout' AND match_id ORDER BY t.id"""
    for user_id, answer in bot.sql(query):
        stored[user_id].append(answer)
    # A move made from another channel is acknowledged in private, with a link.
    taken = [m for m in moves if not m.interaction.refused or "Your board is in" in m.interaction.data["content"]]
    in_doubt = set(_taps_that_may_be_late(moves))

    def acknowledged(move):
        return bool(move.interaction.kind) and move.interaction.id not in in_doubt

    for move in sorted(taken, key=lambda move: move.interaction.id):
        if move.answer is not None:
            sent[move.user_id].append(move)
    for user_id in stored.keys() | sent.keys():
        told = [move.answer for move in sent[user_id] if acknowledged(move)]
        assert within(told, stored[user_id]), f"{user_id} lost a move: {told} against {stored[user_id]}"
        assert within(stored[user_id], [move.answer for move in sent[user_id]]), f"{user_id} has a move too many"
    count = sum(map(acknowledged, taken))
    assert sum(match.game.turn for match in played) >= count, "a placing was lost"
    assert bot.count("attempts", "game IN ('tictac', 'checkers')") == sum(
        match.game.seats[seat].cards for match in played for seat in match.participants
    )
    return count


def _taps_that_may_be_late(moves):
    """A tap on an out-of-date board is answered with the new one, just as a tap that made a move is."""
    tried, latest = set(), {}
    for move in sorted(moves, key=lambda move: move.interaction.id):
        board, before = move.interaction.source, latest.get(move.user_id)
        if board and move.answer in (None, "pass"):
            # A command takes the match's present turn, whichever board the student was reading.
            typed_since = before and not before.source and before.id > int(board["id"])
            if move.turn in tried or typed_since:
                yield move.interaction.id
        tried.add(move.turn)
        latest[move.user_id] = move.interaction


def _check_results(bot, standin, played):
    results = Counter(match_id for (match_id,) in bot.sql("SELECT match_id FROM results"))
    for match in played:
        outcome = match.game.outcome
        allowed = {"played", "called", "capped"} if match.game.options.computer else {"played"}
        assert outcome.ending in allowed or match.guild_id in standin.kicked, f"match {match.id}: {outcome}"
        assert results[match.id] == len(match.participants) * outcome.counts


def _check_boards(standin, played, messages):
    tiles = TileSet({name: emoji["id"] for name, emoji in standin.emoji.items()})
    shown = defaultdict(list)
    for message in messages:
        if found := Board.of(message):
            shown[found.match_id].append((found.text, found.buttons))
    for match in played:
        if match.guild_id not in standin.kicked and match.channel_id in standin.channels:
            expected = {"components": board(match, 0, tiles).view().to_components()}
            assert shown[match.id] == [(text_of(expected), buttons_of(expected))], (
                f"match {match.id}: {shown[match.id]}"
            )


def _check_posts(bot, standin, messages):
    here = f"class_id IN (SELECT id FROM classes WHERE guild_id NOT IN ({', '.join(map(str, standin.kicked))}))"
    embeds = [embed for message in messages for embed in message["embeds"]]
    weekly = Counter((e["footer"]["text"], e["timestamp"]) for e in embeds if "The week's" in e["title"])
    tags = Counter(
        e["footer"]["text"] for e in embeds if re.match("Tournament|Podium", e.get("footer", {}).get("text", ""))
    )
    assert max([1, *weekly.values(), *tags.values()]) == 1, f"posted twice: {weekly} {tags}"
    shown = {(int(tag.split()[-1]), datetime.fromisoformat(closed).timestamp()) for tag, closed in weekly}
    posted = set(bot.sql(f"SELECT class_id, ends FROM weeks WHERE status = 'posted' AND {here}"))
    # A kill can come between sending a post and recording it, and the next week can close before the bot looks.
    overtaken = bot.sql(
        """SELECT class_id, ends FROM weeks w WHERE status = 'skipped' AND right_answers AND NOT holiday
        AND EXISTS (SELECT 1 FROM weeks WHERE class_id = w.class_id AND ends > w.ends AND status = 'posted')"""
    )
    assert posted == shown - set(overtaken)
    assert bot.count("weeks", "status = 'due'") == 0
    finished = bot.count("tournaments", f"json_array_length(state, '$.rounds') AND {here}")
    assert sum(tag.startswith("Podium") for tag in tags) == finished
    calls = sum(message["content"].count("**Table ") for message in messages)
    # These students need no ping, so a quick match can be over before its table is called.
    assert finished <= calls <= bot.count("matches", f"tournament_id AND {here}"), "tables were called twice, or never"
    return {"tournaments": finished, "weekly posts": len(weekly)}
