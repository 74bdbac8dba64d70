"""How a leaderboard and a student's own figures look."""

from collections.abc import Mapping
from datetime import UTC, datetime

import discord

from bot.rules.calendar import day_label
from bot.rules.game import Mark, accuracy, answers_in
from bot.rules.points import leaders, rank
from bot.runner.leaderboards import Leaderboard
from bot.runner.reports import Progress
from bot.views.board import GAME_VIEWS
from bot.views.naming import Names
from bot.views.screen import GOLD, Screen, panel
from bot.views.text import count, listing, medal, ordinal, percent
from db.weeks import Week

SAMPLE = "Sample data"


def weekly_post(board: Leaderboard, sample: bool) -> Screen:
    """It is tagged with its class and dated with its closing time, which a restored backup still agrees on."""
    return Screen(embed=leaderboard(board, "The week's leaderboard", sample), tag=_tag(board.klass.id))


def _tag(class_id: int) -> str:
    return f"Class {class_id}"


def _closing(week: Week) -> datetime:
    return datetime.fromtimestamp(int(week.ends), UTC)


def _shown(board: Leaderboard, scores: Mapping[int, int]) -> dict[int, int]:
    return {p: score for p, score in scores.items() if board.players[p].student and not board.players[p].hidden}


def leaderboard(board: Leaderboard, title: str, sample: bool) -> discord.Embed:
    """What the whole class may see."""
    everybody = Names(board.players)

    def name(player: int) -> str:
        return everybody.in_rankings(player, board.klass)

    top, more = leaders(board.points, {player.id for player in board.players.values() if player.hidden})
    lines = [f"{medal(row.place)} **{name(row.player)}** · {row.points}" for row in top if row.points]
    span = (
        f"{day_label(board.week.starts, board.zone)} – {day_label(board.week.ends, board.zone)}"
        if board.week
        else "This term"
    )
    embed = panel(
        f"🏆 {title}",
        f"*{span} · {GAME_VIEWS[board.game].TITLE if board.game else 'points'}*",
        listing(lines, 2000, "\n", more if len(lines) == len(top) else 0) or "No leaders to show yet.",
        colour=GOLD,
        footer=f"{SAMPLE if sample else 'Points: /help'} · {_tag(board.klass.id)}",
    )
    if board.week:
        embed.timestamp = _closing(board.week)

    def best(heading: str, scores: Mapping[int, int], says: str, unit: str) -> None:
        if scores := _shown(board, scores):
            most = max(scores.values())
            names = [f"**{name(player)}**" for player, score in scores.items() if score == most]
            value = f"{listing(names[:3], more=len(names[3:]))} · {says}{count(most, unit)}"
            embed.add_field(name=heading, value=value, inline=False)

    best("📈 Most improved", board.improved, "accuracy up ", "percentage point")
    best("🥷 Most steals", board.steals, "", "steal")
    if champions := _shown(board, dict.fromkeys(board.champions, 1)):
        heading = "👑 Tournament winners" if len(champions) > 1 else "👑 Tournament winner"
        # The class saw who won, so their lasting alias would be given away here.
        names = [f"**{everybody.in_rankings(p, board.klass, board.champions[p])}**" for p in champions]
        embed.add_field(name=heading, value=listing(names, 400), inline=False)
    embed.add_field(name="🤝 The whole class", value=_together(board), inline=False)
    return embed


def _together(board: Leaderboard) -> str:
    total = f"**{count(board.right, 'right answer')}**"
    under_way = board.week and board.week.status == "open"
    if not board.right_before or (under_way and board.right <= board.right_before):
        return total
    gain = board.right - board.right_before
    return f"{total}, " + (
        f"{gain:,} more than the week before!" if gain > 0 else f"after {board.right_before:,} the week before"
    )


def own_place(board: Leaderboard, user_id: int, with_place: bool) -> str:
    me = next((player for player in board.points if board.players[player].user_id == user_id), None)
    if me is None or not board.points[me]:
        return "You have no points here yet. Every right answer earns one, in `/practice` too."
    points = f"**{count(board.points[me], 'point')}**"
    if not with_place:
        return f"You have {points}. In this class, only teachers see the leaderboard."
    place = 1 + sum(score > board.points[me] for score in _shown(board, board.points).values())
    return f"You are **{ordinal(place)}**, with {points}. Only you see this."


def everyone(board: Leaderboard) -> list[str]:
    """For teachers."""
    lines, names = [], Names(board.players)
    for place, player_id, points in rank(board.points):
        player = board.players[player_id]
        public = names.in_rankings(player_id, board.klass)
        note = " · hidden" if player.hidden else f" · as {public}" if public == player.alias else ""
        lines.append(f"{ordinal(place)} {names.for_teacher(player_id)} · {points}{note}")
    return lines or ["Nobody has played yet."]


def marks_line(marks: Mapping[Mark, int]) -> str:
    right, wrong, passes, timeouts = (marks.get(mark, 0) for mark in Mark)
    unanswered = [
        count(n, *words) for n, *words in ((passes, "pass", "passes"), (timeouts, "timeout", "timeouts")) if n
    ]
    return f"{right:,} right · {wrong:,} wrong\n{' · '.join(unanswered)}".strip()


def trend_lines(progress: Progress) -> list[str]:
    lines = []
    for week, marks in progress.trend:
        if (share := accuracy(marks)) is not None:
            bar = "█" * round(8 * share) + "░" * (8 - round(8 * share))
            lines.append(
                f"`{day_label(week.starts, progress.zone):>6} {bar} {percent(share):>4}` of {answers_in(marks)}"
            )
    return lines


def stats(progress: Progress, sample: bool) -> discord.Embed:
    wins, draws, losses = (progress.results[result] for result in ("win", "draw", "loss"))
    embed = panel(
        "Your stats",
        f"## {percent(accuracy(progress.marks))} right",
        marks_line(progress.marks),
        footer=SAMPLE if sample else "Only you and your teachers see these",
    )
    record = f"{wins} won · {draws} drawn · {losses} lost · {count(progress.steals, 'steal')}"
    embed.add_field(name="Matches", value=record, inline=False)
    if trend := trend_lines(progress):
        embed.add_field(name="Week by week", value="\n".join(trend), inline=False)
    return embed
