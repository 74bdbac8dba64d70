"""Starting a match by taps alone. A game is known by its page, which is its place in the list of games."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle, ui

from bot.rules import games
from bot.rules.cards.decks import SHARED_PILE
from bot.rules.games.difficulty import Difficulty
from bot.views.common.components import (
    ButtonRow,
    Component,
    Rows,
    Screen,
    button,
    labelled,
    menu,
    panel,
    route,
    teacher_form,
    text_field,
    with_note,
)
from bot.views.common.deck_picker import deck_menu
from bot.views.common.text import safe
from bot.views.matches.board import GAME_VIEWS

DIFFICULTIES = list(Difficulty)
EACH_OTHER = "none"
NAME = "name "  # a button carries it, as asking Discord for it could outlast the three seconds for a reply


def game_menu(page: int, fading: int) -> Screen:
    name = games.NAMES[page]
    classmates = ui.UserSelect[ui.View](custom_id=route("classmate", page, fading), placeholder="Challenge a classmate")
    computer = [
        button(hard.capitalize(), route("play", page, index, fading), ButtonStyle.primary)
        for index, hard in enumerate(DIFFICULTIES)
    ]
    anyone = [button("Invite anyone", route("invite", page, fading), ButtonStyle.success)]
    lines = ["Pick a classmate, invite anyone, or choose how hard the computer plays."]
    if games.has_option(name, "fading"):
        anyone.append(button("Fading: on" if fading else "Fading: off", route("game", page, 1 - fading)))
        lines.append("With **fading**, your fourth token lifts your oldest, so few games are drawn.")
    partners = [button("Partners", route("partners-form", page, fading))] if games.OPTIONS[name].has_partners else []
    rows: Rows = [
        [classmates],
        anyone,
        computer,
        [*partners, button("How to play", route("rules", page)), button("Back", "student-home")],
    ]
    return Screen(embed=panel(GAME_VIEWS[name].TITLE, *lines), rows=rows)


def _against(people: str) -> list[tuple[str, str]]:
    return [(people, EACH_OTHER), *((f"The computer: {hard}", hard.value) for hard in DIFFICULTIES)]


def partners_form(page: int, fading: int) -> ui.Modal:
    def classmates(name: str, most: int) -> Component:
        return ui.UserSelect(custom_id=name, placeholder="Anyone", required=False, min_values=0, max_values=most)

    return teacher_form(
        "Two against two",
        route("partners", page, fading),
        labelled("Your partner", classmates("partner", 1)),
        labelled("Against", menu("computer", _against("Two classmates"), EACH_OTHER)),
        labelled("Which classmates", classmates("opponents", 2)),
    )


def together_form(own_decks: Sequence[str]) -> ui.Modal:
    titles = [(view.TITLE, name) for name, view in GAME_VIEWS.items()]
    cards = deck_menu("deck", own_decks, SHARED_PILE.name, shared=True)
    return teacher_form(
        "Play together on one screen",
        "together",
        labelled("Game", menu("game", titles, games.NAMES[0])),
        labelled("Against", menu("computer", _against("Each other"), EACH_OTHER)),
        labelled("Names for the sides, if you like", text_field("sides", "Windows, Door")),
        labelled("Cards, in Tic Math Toe", cards),
    )


def challenge_menu(user_id: int, name: str, pages: Iterable[int], fading: int = 0) -> Screen:
    rows: list[ButtonRow] = []
    for page in pages:
        title = GAME_VIEWS[games.NAMES[page]].TITLE
        labels = (
            [f"{title}: one pile", f"{title}: own levels"] if games.has_option(games.NAMES[page], "deck") else [title]
        )
        for own_levels, label in enumerate(labels):
            custom_id = with_note(route("challenge", user_id, page, own_levels, fading), NAME + name)
            rows.append([button(label, custom_id, ButtonStyle.primary)])
    lines = [
        "With **one pile**, you both play the class's usual cards.",
        "With **own levels**, each of you gets cards that suit you.",
    ]
    return Screen(embed=panel("Challenge a classmate", f"Against **{safe(name)}**.", *lines), rows=rows)
