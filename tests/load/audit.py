"""After the trouble: does what students were told agree with the database, and the database with the screen?"""

import re
from collections import Counter, defaultdict
from contextlib import closing

from bot.ui.board import board
from db import matches
from db.database import connect
from tests.reading import Board, buttons_of, text_of


def within(part, whole):
    remaining = iter(whole)
    return all(item in remaining for item in part)


def audit(standin, bot, moves, timeouts_allowed):
    assert bot.faults == []
    assert bot.sql("PRAGMA integrity_check") == [("ok",)]
    assert bot.sql("PRAGMA foreign_key_check") == []
    with closing(connect(bot.database, "UTC")) as tx:
        played = [matches.get(tx, match_id) for match_id in tx.column("SELECT id FROM matches")]
    reachable = [channel for channel in standin.channels.values() if channel.guild_id not in standin.kicked]
    messages = [message for channel in reachable for message in channel.messages.values()]
    _check_moves(bot, played, moves)
    _check_results(bot, standin, played)
    _check_boards(standin, played, messages)
    assert timeouts_allowed or bot.count("attempts", "mark = 'timeout'") == 0
    acknowledged = sum(bool(move.interaction.kind) and not move.interaction.refused for move in moves)
    return {"acknowledged moves": acknowledged, "matches": len(played), **_check_posts(bot, standin, messages)}


def _check_moves(bot, played, moves):
    """What was acknowledged is stored, and what is stored was sent: each once, and in order."""
    stored, sent = defaultdict(list), defaultdict(list)
    query = """SELECT match_id, user_id, coalesce(answer, mark) FROM attempts t JOIN players p ON p.id = player_id
        ORDER BY t.id"""
    for match_id, *response in bot.sql(query):
        stored[match_id].append(tuple(response))
    for move in sorted(moves, key=lambda move: move.interaction.id):
        if not move.interaction.refused or "Your board is in" in move.interaction.data["content"]:
            sent[move.match_id].append(move)
    for match in played:
        told = [move for move in sent[match.id] if move.interaction.kind]
        kept = [response for response in stored[match.id] if response[1] != "timeout"]
        answers = [[(m.user_id, m.answer) for m in some if m.answer is not None] for some in (told, sent[match.id])]
        assert within(answers[0], kept), f"match {match.id} lost a move: {answers[0]} against {kept}"
        assert within(kept, answers[1]), f"match {match.id} has a move too many: {kept} against {answers[1]}"
        assert match.game.turn >= len(told), f"match {match.id} lost a placing"
        assert len(stored[match.id]) == sum(match.game.seats[seat].cards for seat in match.sitters)


def _check_results(bot, standin, played):
    results = Counter(match_id for (match_id,) in bot.sql("SELECT match_id FROM results"))
    for match in played:
        outcome = match.game.outcome
        allowed = {"played", "called"} if match.game.options.computer else {"played"}
        assert outcome.ending in allowed or match.guild_id in standin.kicked, f"match {match.id}: {outcome}"
        assert results[match.id] == len(match.sitters) * outcome.counts


def _check_boards(standin, played, messages):
    shown = defaultdict(list)
    for message in messages:
        if found := Board.of(message):
            shown[found.match_id].append((found.text, found.buttons))
    for match in played:
        if match.guild_id not in standin.kicked and match.channel_id in standin.channels:
            expected = board(match, 0).payload()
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
    assert (len(weekly), 0) == (
        bot.count("weeks", f"status = 'posted' AND {here}"),
        bot.count("weeks", "status = 'due'"),
    )
    finished = bot.count("tournaments", f"json_array_length(state, '$.rounds') AND {here}")
    assert sum(tag.startswith("Podium") for tag in tags) == finished
    calls = sum(message["content"].count("**Table ") for message in messages)
    assert calls <= bot.count("matches", f"tournament_id AND {here}"), "a table was called twice"
    return {"tournaments": finished, "weekly posts": len(weekly)}
