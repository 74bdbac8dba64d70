"""Command options that several cogs share."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

from discord import app_commands

from bot.inbound.client import Interaction
from bot.inbound.requests import run
from bot.rules import games
from bot.rules.cards.decks import BUILT_IN, OWN_LEVEL, SKILL_DECKS, TOPICS, deck_key
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request
from bot.transactions.learning import decks
from bot.views.common.naming import Names
from bot.views.common.text import plain
from db import Tx

P = ParamSpec("P")
T = TypeVar("T")

GAME_CHOICES = [app_commands.Choice(name=name, value=name) for name in games.NAMES]
Computer = Literal["easy", "medium", "hard"]
Text = app_commands.Range[str, 1, 100]
Choices = list[app_commands.Choice[str]]


def given(**values: Any) -> dict[str, Any]:
    """The options that were filled in."""
    return {name: value for name, value in values.items() if value is not None}


def number_in(typed: str, label: str) -> int | None:
    """From a picked value, or from text such as "Match 12: Ada v Ben"."""
    found = re.fullmatch(rf"(?:{label} *)?([0-9]{{1,18}})(?:[:,].*)?", typed.strip(), re.IGNORECASE)
    return int(found[1]) if found else None


def matching(choices: dict[str, str], typed: str) -> Choices:
    """`choices` maps each value to its label."""
    found = (app_commands.Choice(name=plain(label, 100), value=value) for value, label in choices.items())
    return [choice for choice in found if deck_key(typed) in deck_key(choice.name)][:25]


async def look_up(
    interaction: Interaction, read: Callable[Concatenate[Tx, Request, P], T], *args: P.args, **kwargs: P.kwargs
) -> T | None:
    """For an autocomplete, which has no way to show a refusal."""
    with suppress(Refusal):
        return await run(interaction, read, *args, **kwargs)
    return None


async def own_decks(interaction: Interaction) -> dict[str, str]:
    return {name: name for name in await look_up(interaction, decks.own) or ()}


async def deck_names(interaction: Interaction, typed: str) -> Choices:
    return matching(
        await own_decks(interaction)
        | {deck.name: deck.title for deck in (OWN_LEVEL, *TOPICS, *SKILL_DECKS.values(), *BUILT_IN.values())},
        typed,
    )


async def deck_names_or_default(interaction: Interaction, typed: str) -> Choices:
    return (matching({"default": "Default"}, typed) + await deck_names(interaction, typed))[:25]


async def names_in_class(interaction: Interaction) -> Names:
    return Names(await run(interaction, roster.everyone))


async def roster_names(interaction: Interaction, typed: str) -> Choices:
    """From the roster, not the server, so that a student who has left can still be chosen."""
    everyone = await look_up(interaction, roster.everyone) or {}
    names = Names(everyone)
    students = names.in_order(player.id for player in everyone.values() if player.student)
    return matching({str(everyone[player].user_id): names.with_discord_name(player) for player in students}, typed)
