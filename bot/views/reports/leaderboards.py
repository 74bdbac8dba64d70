"""How a leaderboard and a student's own figures look."""

import math
from collections.abc import Mapping
from datetime import UTC, datetime
from random import Random
from typing import NamedTuple

import discord

from bot.rules.calendar import day_label
from bot.rules.points import DAILY_CAP, Ranked, leaders, rank
from bot.transactions.reports.leaderboards import Leaderboard
from bot.views.common.components import GOLD, Screen, panel
from bot.views.common.naming import Names, sort_key
from bot.views.common.text import as_many_as_fit, bar, count, listing, medal, ordinal
from bot.views.matches.board import GAME_VIEWS
from bot.views.reports.progress import SAMPLE


def weekly_post(board: Leaderboard, sample: bool) -> Screen:
    """It is tagged with its class and dated with its closing time, which a restored backup still agrees on."""
    return Screen(embed=leaderboard(board, "The week's leaderboard", sample), tag=_tag(board.klass.id))


def _tag(class_id: int) -> str:
    return f"Class {class_id}"


def _shown(board: Leaderboard, scores: Mapping[int, int]) -> dict[int, int]:
    return {p: n for p, n in scores.items() if n and board.players[p].student and not board.players[p].unlisted}


class _Honours(NamedTuple):
    leaders: list[Ranked]
    tied: Ranked | None
    steals: dict[int, int]
    moved_up: dict[int, int]
    personal_bests: dict[int, int]
    champions: dict[int, int]


def _honours(board: Leaderboard) -> _Honours:
    def most(scores: Mapping[int, int]) -> dict[int, int]:
        scores = _shown(board, scores)
        best = max(scores.values(), default=0)
        return {player: score for player, score in scores.items() if score == best}

    unlisted = {player.id for player in board.players.values() if player.unlisted}
    return _Honours(
        *leaders(board.points, unlisted),
        most(board.steals),
        _shown(board, board.moved_up),
        _shown(board, board.bests),
        _shown(board, dict.fromkeys(board.champions, 1)),
    )


def named_in(board: Leaderboard) -> set[int]:
    top, _, *others = _honours(board)
    return {row.player for row in top}.union(*others)


def leaderboard(board: Leaderboard, title: str, sample: bool) -> discord.Embed:
    """What the whole class may see. It never says which level anyone is on."""
    everybody = Names(board.players)
    honours = _honours(board)

    def name(player: int) -> str:
        if player in board.masked:
            return "**Someone**"
        return f"**{everybody.in_rankings(player, board.klass, since=0 if player in board.keep_alias else math.inf)}**"

    def section(heading: str, names: list[str], note: str = "") -> None:
        if names:
            # So that a long list is not always cut at the same name.
            Random(board.week.ends if board.week else 0).shuffle(names)
            shown = sorted(as_many_as_fit(names, 700), key=sort_key)
            embed.add_field(name=heading, value=listing(shown, 700, more=len(names) - len(shown)) + note, inline=False)

    top = sorted(honours.leaders, key=lambda row: (row.place, sort_key(name(row.player))))
    lines = [f"{medal(row.place)} {name(row.player)} · {row.points}" for row in top]
    if honours.tied:
        lines.append(_too_many_to_name(honours.tied))
    span = (
        f"{day_label(board.week.starts, board.zone)} – {day_label(board.week.ends, board.zone)}"
        if board.week
        else "This term"
    )
    embed = panel(
        f"🏆 {title}",
        f"*{span} · {GAME_VIEWS[board.game].TITLE if board.game else 'points'}*",
        "\n".join(lines) or "No leaders to show yet.",
        colour=GOLD,
        footer=f"{SAMPLE if sample else 'See /help for points'} · {_tag(board.klass.id)}",
    )
    if board.week:
        embed.timestamp = datetime.fromtimestamp(int(board.week.ends), UTC)
    steals = max(honours.steals.values(), default=0)
    section("⬆️ Learnt a new skill", [name(p) if n == 1 else f"{name(p)} ×{n}" for p, n in honours.moved_up.items()])
    section("⭐ Personal bests", [*map(name, honours.personal_bests)])
    section("🥷 Most steals", [*map(name, honours.steals)], f" · {count(steals, 'steal')}")
    # The class saw who won, so their lasting alias would be given away here.
    winners = [f"**{everybody.in_rankings(p, board.klass, *board.champions[p])}**" for p in honours.champions]
    section("👑 Tournament winners" if len(winners) > 1 else "👑 Tournament winner", winners)
    embed.add_field(name="🤝 The whole class", value=_together(board), inline=False)
    return embed


def _too_many_to_name(tie: Ranked) -> str:
    place = "the lead" if tie.place == 1 else f"{ordinal(tie.place)} place"
    return f"🤝 Students share {place}, with {count(tie.points, 'point')} each."


def _together(board: Leaderboard) -> str:
    total = f"**{count(board.right, 'right answer')}**"
    if board.week is None or board.game:
        return total
    goal = board.week.goal
    verdict = f", which meets the goal of {goal:,}! 🎉" if board.right >= goal else f", towards a goal of {goal:,}"
    return f"{bar(board.right / goal)}\n{total}{verdict}"


def own_place(board: Leaderboard, user_id: int, with_place: bool) -> str:
    me = next((player.id for player in board.players.values() if player.user_id == user_id), 0)
    lines = []
    mine = board.points.get(me, 0)
    cap = board.caps.get(me)
    if not mine:
        lines.append(
            "You have no points here yet." if cap else "You have no points here yet. `/practice` earns them too."
        )
    elif with_place:
        place = 1 + sum(score > mine for score in _shown(board, board.points).values())
        lines.append(f"You are **{ordinal(place)}**, with **{count(mine, 'point')}**. Only you see this.")
    else:
        lines.append(f"You have **{count(mine, 'point')}**. In this class, only teachers see the leaderboard.")
    if cap == DAILY_CAP:
        lines.append(f"You have earned today's limit of {cap} points. There are more tomorrow.")
    elif cap:
        lines.append(
            f"You have earned today's limit of {cap} from practice. Matches with classmates still earn points."
        )
    return "\n".join(lines)


def everyone(board: Leaderboard) -> list[str]:
    """For teachers."""
    lines = []
    names = Names(board.players)
    for place, player_id, points in sorted(
        rank(board.points), key=lambda r: (r.place, sort_key(names.in_full(r.player)))
    ):
        player = board.players[player_id]
        public = names.in_rankings(player_id, board.klass)
        note = " · hidden" if player.unlisted else f" · as {public}" if public == player.alias else ""
        lines.append(f"{ordinal(place)} {names.for_teacher(player_id)} · {points}{note}")
    return lines or ["Nobody has played yet."]
