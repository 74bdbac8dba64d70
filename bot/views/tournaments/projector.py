"""A tournament on the classroom's projector, in the largest type that Discord has."""

from discord import ButtonStyle

from bot.rules.tournaments.state import Stage, Tournament
from bot.transactions.tournaments.projector import Projected
from bot.views.common.components import BLUE, GOLD, ButtonRow, Component, Screen, box, button, route, text_block
from bot.views.common.text import count
from bot.views.common.tiles import TileSet
from bot.views.learning.worked_answers import working

PROJECTOR = "Projector"


def time_left(seconds: float) -> str:
    """To the minute, as it is not drawn again every second."""
    return f"{count(round(seconds / 60), 'minute')} left" if seconds > 60 else "Last minute"


def projector_screen(shown: Projected, tiles: TileSet) -> Screen:
    tag = f"{PROJECTOR} {shown.tournament.id}"
    total = f"✅ {count(shown.right, 'right answer')} together"
    state = shown.tournament.state
    if not state.rounds:
        return Screen(layout=[box(BLUE, text_block(*_before_play(state), f"-# {tag}"))], tag=tag)
    if state.stage is not Stage.OVER:
        return Screen(layout=[box(BLUE, text_block(*_round(shown), f"# {total}", f"-# {tag}"))], tag=tag)
    lines, buttons = _going_over(shown, tiles)
    parts: list[Component | ButtonRow] = [
        text_block(f"## {total}", *lines),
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


def _going_over(shown: Projected, tiles: TileSet) -> tuple[list[str], ButtonRow]:
    cards, which = shown.most_missed, shown.tournament.id
    if not cards:
        return ["The tournament is over."], []
    slide = min(shown.tournament.slide, 2 * len(cards) - 1)  # an erased student takes their misses with them
    place, revealed = divmod(slide, 2)
    card = cards[place]
    heading = f"### Most missed: {place + 1} of {len(cards)}"
    back = [button("Back", route("slide", which, 2 * (place - 1 + revealed)))] if slide else []
    if not revealed:
        return [heading, f"# {card.question}"], [
            button("Reveal", route("slide", which, slide + 1), ButtonStyle.primary),
            *back,
        ]
    onward = (
        [button("Next card", route("slide", which, slide + 1), ButtonStyle.primary)] if place + 1 < len(cards) else []
    )
    return [heading, f"# {card.solved}", *working(card, tiles)], [*onward, *back]
