"""A sheet's form, and what is said when part of it could not be read."""

from discord import ButtonStyle, ui

from bot.rules.sheets.sheet import SHORT, Sitting, is_short
from bot.views.common import cards
from bot.views.common.components import Component, button, form_of, labelled, route, text_block, text_field
from bot.views.common.text import plain, safe
from db.sheets import Kind

PAUSED = "⏸️ **Your teacher has paused the class.** Tap **Answer** when they go on."


def start_button(kind: Kind, ref: int, label: str = "Start") -> Component:
    return button(label, route(f"{kind}-start", ref), ButtonStyle.success)


def answer_button(kind: Kind, ref: int) -> Component:
    return button("Answer", route(f"{kind}-sheet", ref), ButtonStyle.primary)


def sheet_form(kind: Kind, ref: int, sitting: Sitting) -> ui.Modal:
    parts = []
    for place, card in enumerate(sitting.sheet):
        field = text_field(str(place), "Leave it blank if you do not know")
        if is_short(card):
            parts.append(labelled(plain(card.question, SHORT), field))
        else:
            parts += [text_block(f"**{cards.asked(card)}**"), labelled("Your answer", field)]
    return form_of(kind.capitalize(), route(f"{kind}-answers", ref, sitting.turn), *parts)


def unread_lines(sitting: Sitting) -> list[str]:
    typed = zip(sitting.sheet, sitting.unread, strict=True)
    return [
        *(f"**{cards.asked(card)}**\nYou typed “{safe(text, 20)}”. {why}" for card, (text, why) in typed),
        "That is no mistake, and your other answers are kept. Tap **Answer** to type it again.",
    ]
