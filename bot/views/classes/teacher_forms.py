"""The short forms behind a teacher's home screen."""

from collections.abc import Mapping
from zoneinfo import ZoneInfo

from discord import ui

from bot.rules.calendar import day_label
from bot.rules.cards.decks import BUILT_IN, OWN_LEVEL
from bot.rules.homework.grades import Assignment
from bot.rules.sheets.checks import MOST_CARDS, USUAL_CARDS
from bot.rules.sheets.starters import USUAL_MINUTES
from bot.rules.tournaments.state import Format
from bot.transactions.classes.home import LastChoices
from bot.views.classes.students import student_menus
from bot.views.common.components import Component, labelled, menu, route, teacher_form, text_field
from bot.views.common.deck_picker import deck_menu
from bot.views.common.naming import Names
from bot.views.common.text import count
from bot.views.matches.board import GAME_VIEWS
from db import Homework, Player
from db.classes import HomeworkDraft

_MINUTES = (15, 20, 25, 30, 40, 50, 60)
_FORMATS = [("Everyone plays every round", Format.SWISS.value), ("Knockout", Format.KNOCKOUT.value)]
_RULES = [("The usual rules", "paper"), ("Fading: a fourth token lifts the oldest", "fading")]
_CITIES = """London Dublin Paris Berlin Madrid Athens New_York Chicago Denver Phoenix Los_Angeles Toronto Vancouver
    Mexico_City Sao_Paulo Lagos Johannesburg Dubai Kolkata Singapore Hong_Kong Tokyo Perth Sydney Auckland"""


def _cards(label: str, last: LastChoices, chosen: str | None) -> Component:
    """It opens on last time's deck, or else the class's."""
    still_there = (name for name in (chosen, last.class_deck) if name in BUILT_IN or name in last.own_decks)
    opens_on = OWN_LEVEL.name if chosen == OWN_LEVEL.name else next(still_there, OWN_LEVEL.name)
    return labelled(label, deck_menu("deck", last.own_decks, opens_on))


def _numbers(name: str, usual: tuple[int, ...], chosen: int, unit: str) -> Component:
    options = [(count(n, unit) if n else "No time limit", str(n)) for n in sorted({*usual, chosen})]
    return menu(name, options, chosen=str(chosen))


def tournament_form(last: LastChoices) -> ui.Modal:
    before = last.tournament
    games = [(view.TITLE, name) for name, view in GAME_VIEWS.items()]
    deck = before.options.deck_name if before and before.options.deck_name != OWN_LEVEL.name else None
    fading = before and getattr(before.options, "fading", False)
    parts = [
        labelled("Game", menu("game", games, chosen=before.options.game if before else games[0][1])),
        labelled("How long", _numbers("minutes", _MINUTES, (before.minutes or 0) if before else 25, "minute")),
        labelled("Format", menu("format", _FORMATS, chosen=before.format if before else Format.SWISS)),
        _cards("Cards, in Tic Math Toe", last, deck),
        labelled("Rules, in Tic Math Toe", menu("rules", _RULES, "fading" if fading else "paper")),
    ]
    return teacher_form("Start a tournament", "tournament-open", *parts)


def starter_form(last: LastChoices) -> ui.Modal:
    minutes, deck = (last.starter.minutes, last.starter.deck) if last.starter else (USUAL_MINUTES, None)
    how_long = labelled("How long", _numbers("minutes", (2, 3, 5, 8, 10), minutes, "minute"))
    return teacher_form("Choose a starter", "starter-set", how_long, _cards("Cards", last, deck))


def check_form(last: LastChoices) -> ui.Modal:
    which = labelled("Cards", deck_menu("deck", last.own_decks, OWN_LEVEL.name, for_a_check=True))
    how_many = labelled("How many", _numbers("cards", (10, 20, 30, 40, MOST_CARDS), USUAL_CARDS, "card"))
    return teacher_form("Check what they know", "check-set", which, how_many)


def _how_much(right: int) -> Component:
    return labelled("How much", _numbers("right", (10, 20, 30, 50, 75, 100), right, "right answer"))


def _due(label: str, typed: str | None) -> Component:
    return labelled(label, text_field("due", "Friday 3pm", typed=typed))


def _how_often(weekly: bool) -> Component:
    repeats = [("Just once", "once"), ("Every week", "weekly")]
    return labelled("How often", menu("repeat", repeats, "weekly" if weekly else "once"))


def homework_form(last: LastChoices) -> ui.Modal:
    before, typed_due = last.homework or HomeworkDraft(Assignment(30, deck=last.class_deck or OWN_LEVEL.name))
    return teacher_form(
        "Set homework",
        "homework-set",
        _how_much(before.right),
        labelled("On how many different days", _numbers("days", (1, 2, 3, 4, 5), before.days, "day")),
        _due("Due (leave empty for a week from now)", typed_due),
        _cards("Cards", last, before.deck),
        _how_often(before.weekly),
    )


def change_form(work: Homework, zone: ZoneInfo, right: int, weekly: bool) -> ui.Modal:
    label = "New due time, from this one on" if work.waiting else "New due time, for this one alone"
    parts = [_due(label, None), _how_much(right), _how_often(weekly)]
    return teacher_form(
        f"Change the homework due {day_label(work.due, zone)}", route("homework-change", work.id), *parts
    )


def setup_form() -> ui.Modal:
    cities = [(city.replace("_", " "), city) for city in _CITIES.split()]
    parts = [
        labelled("A city in your time zone", menu("listed", sorted(cities), required=False)),
        labelled("Or type any large city", text_field("typed", "Nairobi")),
    ]
    return teacher_form("Set up your class", "setup", *parts)


def excuse_form(latest: list[Homework], shown: int, roster: Mapping[int, Player], zone: ZoneInfo) -> ui.Modal:
    which = [(f"Due {day_label(work.due, zone)}", str(work.id)) for work in latest]
    return teacher_form(
        "Excuse from homework",
        "homework-excuse",
        *student_menus({p.id: p for p in roster.values() if p.student}, Names(roster), most=3),
        labelled("Which homework", menu("homework", which, str(shown))),
        labelled("What to do", menu("excuse", [("Excuse them", "yes"), ("Stop excusing them", "no")], "yes")),
    )
