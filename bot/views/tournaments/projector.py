"""A tournament on the classroom's projector, in the largest type that Discord has."""

from bot.rules.tournaments.state import Stage, Tournament
from bot.transactions.tournaments.projector import Projected
from bot.views.common.components import BLUE, GOLD, ButtonRow, Component, Screen, box, route, text_block
from bot.views.common.text import count, time_left
from bot.views.common.tiles import TileSet
from bot.views.learning.worked_answers import going_over

PROJECTOR = "Projector"


def projector_screen(shown: Projected, tiles: TileSet) -> Screen:
    tag = f"{PROJECTOR} {shown.tournament.id}"
    total = f"✅ {count(shown.right, 'right answer')} together"
    state = shown.tournament.state
    if not state.rounds:
        return Screen(layout=[box(BLUE, text_block(*_before_play(state), f"-# {tag}"))], tag=tag)
    if state.stage is not Stage.OVER:
        return Screen(layout=[box(BLUE, text_block(*_round(shown), f"# {total}", f"-# {tag}"))], tag=tag)
    lines, buttons = going_over(shown.most_missed, shown.tournament.slide, route("slide", shown.tournament.id), tiles)
    parts: list[Component | ButtonRow] = [
        text_block(f"## {total}", *(lines or ["The tournament is over."])),
        *([buttons] if buttons else []),
        text_block(f"-# {tag}"),
    ]
    return Screen(layout=[box(GOLD, *parts)], tag=tag)


def _before_play(state: Tournament) -> list[str]:
    if state.stage is Stage.SIGN_UP:
        return [
            "# 🏆 Tap Join",
            f"# {count(len(state.present), 'player')} so far",
            "It is in the channel, and in `/help`.",
        ]
    return ["# Called off" if state.stage is Stage.OVER else "# Get ready"]


def _round(shown: Projected) -> list[str]:
    state = shown.tournament.state
    heading = f"# Round {len(state.rounds)} of {state.planned}"
    if state.paused:
        return [heading, "# ⏸️ Paused"]
    if shown.seconds_left is not None:
        return [
            heading,
            f"# ⏱️ {time_left(shown.seconds_left)}",
            f"The bell rings <t:{round(shown.now + shown.seconds_left)}:R>.",
        ]
    if state.unfinished:
        return [heading, f"# ▶️ {count(len(state.unfinished), 'table')} playing"]
    if state.held:
        return [heading, "# ✋ Eyes on your teacher"]
    return [heading, "# 🔔 Finished"]
