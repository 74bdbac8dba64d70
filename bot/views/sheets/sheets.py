"""A sheet's form, and what is said when part of it could not be read."""

from discord import ButtonStyle, ui

from bot.rules.sheets.sheet import Sitting
from bot.views.common.components import Component, button, form_of, labelled, route, text_field
from bot.views.common.text import safe
from db.sheets import Kind

PAUSED = "⏸️ **Your teacher has paused the class.** Tap **Answer** when they go on."


def start_button(kind: Kind, ref: int, label: str = "Start") -> Component:
    return button(label, route(f"{kind}-start", ref), ButtonStyle.success)


def answer_button(kind: Kind, ref: int) -> Component:
    return button("Answer", route(f"{kind}-sheet", ref), ButtonStyle.primary)


def sheet_form(kind: Kind, ref: int, sitting: Sitting) -> ui.Modal:
    fields = (
        labelled(card.question, text_field(str(place), "Leave it blank if you do not know"))
        for place, card in enumerate(sitting.sheet)
    )
    return form_of(kind.capitalize(), route(f"{kind}-answers", ref, sitting.turn), *fields)


def unread_lines(sitting: Sitting) -> list[str]:
    typed = zip(sitting.sheet, sitting.unread, strict=True)
    return [
        *(f"I could not read “{safe(text, 20)}” as a number, for **{card.question}**" for card, text in typed),
        "That is no mistake, and your other answers are kept. Tap **Answer** to type it again.",
    ]
