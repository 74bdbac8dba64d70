"""A starter's post, which is also its projector, and a student's own screen."""

from bot.rules.cards import OWN_LEVEL
from bot.transactions.sheets.starters import AtStarter, StarterNow
from bot.views.common import cards
from bot.views.common.components import BLUE, GOLD, ButtonRow, Component, Screen, box, panel, route, text_block
from bot.views.common.naming import deck_title
from bot.views.common.text import time_left
from bot.views.common.tiles import FINISH, JUMPED, PIECES, POSITIONS, TileSet
from bot.views.learning.progress_map import news
from bot.views.learning.worked_answers import going_over, missed_card
from bot.views.sheets.sheets import PAUSED, answer_button, start_button, unread_lines
from db.sheets import Starter

_STEPS = 10  # along the line


def _along_the_line(starter: Starter, tiles: TileSet) -> str:
    """The flag is one past what there is to beat."""
    step = min(_STEPS, _STEPS * starter.right_answers // (starter.to_beat + 1))
    row = [JUMPED[at] if at < step else PIECES[0][at] if at == step else POSITIONS[at] for at in range(_STEPS + 1)]
    return tiles.text(*row[:_STEPS], row[_STEPS] if step == _STEPS else FINISH)


def _to_beat(starter: Starter) -> str:
    if starter.right_answers > starter.to_beat:
        return f"🎉 A new record! It was {starter.to_beat:,}." if starter.is_record else "🎉 Past our goal!"
    if starter.is_record:
        return f"Our record is {starter.to_beat:,}."
    return (
        "That is our first record." if starter.ended and starter.right_answers else f"Can we beat {starter.to_beat:,}?"
    )


def _bell(starter: Starter) -> str:
    return f"The bell rings <t:{round(starter.countdown.counted + starter.countdown.left)}:R>."


def starter_post(now: StarterNow, tiles: TileSet) -> Screen:
    """It names nobody."""
    starter, tag = now.starter, f"Starter {now.starter.id}"
    parts: list[Component | ButtonRow]
    if starter.ended:
        total = f"## 🔔 {starter.right_answers:,} right. {_to_beat(starter) if starter.right_answers else ''}"
        lines, buttons = going_over(starter.missed, starter.slide, route("starter-slide", starter.id), tiles)
        parts = [text_block(total, *lines), [*buttons, start_button("starter", starter.id, "My result")]]
    else:
        clock = ["# ⏸️ Paused"] if now.paused else [f"# ⏱️ {time_left(starter.countdown.left)}"]
        total = f"# ✅ {starter.right_answers:,} right"
        source = "Cards at your own level" if now.cards == OWN_LEVEL.name else deck_title(now.cards)
        small_print = f"{source}. {'' if now.paused else _bell(starter)}"
        lines = [*clock, total, f"## {_along_the_line(starter, tiles)}", f"### {_to_beat(starter)}", small_print]
        parts = [text_block(*lines), [start_button("starter", starter.id)]]
    return Screen(layout=[box(GOLD if starter.ended else BLUE, *parts, text_block(f"-# {tag}"))], tag=tag)


def _result(shown: AtStarter) -> list[str]:
    sitting, best = shown.sitting, shown.best_before
    if not sitting.marked:
        return ["The bell has rung, and you had no cards in this one."]
    if best is None:
        verdict = "That is the score to beat next time."
    elif sitting.right == best:
        verdict = "That equals your best."
    else:
        verdict = f"🎉 Your best yet! It was {best}." if sitting.right > best else f"Your best is {best}."
    return [f"## 🔔 {sitting.right} of {len(sitting.marked)} right", verdict]


def _what_next(shown: AtStarter) -> list[str]:
    starter, sitting = shown.now.starter, shown.sitting
    so_far = f"### {sitting.right} right so far" if sitting.marked else "Up to five cards at a time."
    if shown.finished:
        return _result(shown)
    if shown.now.paused:
        return [PAUSED]
    return ["🔔 The bell has rung, but you can finish this sheet."] if starter.ended else [so_far, _bell(starter)]


def starter_screen(shown: AtStarter) -> Screen:
    """The marks go while a sheet is open, in case they hold one of its answers."""
    sitting = shown.sitting
    lines = unread_lines(sitting) if sitting.unread else []
    if not sitting.sheet:
        lines += [f"✅ {cards.solved(each.card)}" for each in sitting.latest if each.right]
        lines += [missed_card(each.card, each.answer, shown.habits) for each in sitting.latest if not each.right]
    lines += [*filter(None, [news(shown.earned)]), "", *_what_next(shown)]
    rows = [] if shown.finished else [[answer_button("starter", shown.now.starter.id)]]
    return Screen(embed=panel("Starter", *lines, colour=GOLD if shown.finished else BLUE), rows=rows)
