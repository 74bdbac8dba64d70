"""Reading an interaction: who made it, where, and what they filled in."""

import re
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import discord

from bot.inbound.client import Interaction
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import Person, Request
from bot.views.common.pages import PAGE
from db import Guest, Tx

P = ParamSpec("P")
T = TypeVar("T")

_NO_BOTS = "Bots do not play. Choose a classmate, or play the computer."
_MANAGER = discord.Permissions(manage_guild=True, administrator=True).value
_THREADS = discord.Permissions(create_public_threads=True, send_messages_in_threads=True).value


def person_of(member: discord.Member) -> Person:
    if member.bot:
        raise Refusal(_NO_BOTS)
    manager = bool((member.resolved_permissions or member.guild_permissions).value & _MANAGER)
    return Person(member.id, member.display_name, manager, frozenset([role.id for role in member.roles]))


def guest_of(member: discord.Member | None) -> Guest | None:
    """None is a seat that is open to anyone."""
    return Guest(member.id, person_of(member).name) if member else None


def request_of(interaction: Interaction) -> Request:
    channel = interaction.channel
    member = interaction.user
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("Math Club works inside a class's server.")
    home_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    threads = isinstance(channel, discord.TextChannel) and interaction.app_permissions.value & _THREADS == _THREADS
    return Request(interaction.id, person_of(member), interaction.guild_id, channel.id, home_id, threads)


def data_of(interaction: Interaction) -> dict[str, Any]:
    return cast("dict[str, Any]", interaction.data or {})


def _fields_of(interaction: Interaction) -> list[dict[str, Any]]:
    return [part["component"] for part in data_of(interaction)["components"] if "component" in part]


def typed(interaction: Interaction) -> str:
    """What was typed into a form."""
    return str(_fields_of(interaction)[0]["value"])


def entered(interaction: Interaction) -> dict[str, str]:
    """What was typed or picked in each field of a form, leaving out the empty ones."""
    values = {f["custom_id"]: f.get("value") or "".join(f.get("values") or ()) for f in _fields_of(interaction)}
    return {name: value.strip() for name, value in values.items() if value.strip()}


def picked(interaction: Interaction, name: str) -> list[str]:
    """What was picked in a form's menus of this name."""
    fields = _fields_of(interaction)
    return [value for field in fields if field["custom_id"].startswith(name) for value in field.get("values") or ()]


def selected(interaction: Interaction) -> str:
    """What was picked in a message's menu."""
    return str(data_of(interaction)["values"][0])


def is_a_pick(interaction: Interaction) -> bool:
    return "values" in data_of(interaction)


def picked_classmate(interaction: Interaction, user_id: str) -> Guest:
    """Discord sends their name with the pick."""
    resolved = data_of(interaction)["resolved"]
    user, member = resolved["users"][user_id], resolved.get("members", {}).get(user_id)
    if user.get("bot"):
        raise Refusal(_NO_BOTS)
    if member is None:
        raise Refusal("They are not in this server any more. Pick another classmate.")
    return Guest(int(user_id), member.get("nick") or user.get("global_name") or user["username"])


def note_of(interaction: Interaction) -> str:
    """What `with_note` put on the button that was tapped."""
    return str(data_of(interaction).get("custom_id", "").partition("#")[2])


def page_of(interaction: Interaction) -> int | None:
    """If it asks for one."""
    turned_to = re.fullmatch(rf"{PAGE}(\d+)", note_of(interaction))
    return int(turned_to[1]) if turned_to else None


def message_id_of(interaction: Interaction) -> int | None:
    return interaction.message.id if interaction.message else None


async def run(
    interaction: Interaction, work: Callable[Concatenate[Tx, Request, P], T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """One transaction, on behalf of whoever made this interaction."""
    return await interaction.client.db.run(work, request_of(interaction), *args, **kwargs)
