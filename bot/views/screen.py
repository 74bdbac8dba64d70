"""A message as a value. Its buttons and forms are only drawn: the router gives them their meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

BLUE, GOLD, GREEN, GREY, ORANGE, RED = 0x3B88C3, 0xF1C40F, 0x3BA55C, 0x80848E, 0xFF8C00, 0xDD2E44


def route(name: str, *args: int) -> str:
    """A custom_id: the handler's name, then its arguments."""
    return ":".join((name, *map(str, args)))


class Button(NamedTuple):
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False

    def payload(self) -> dict[str, Any]:
        label, custom_id, style, disabled = self
        return {"type": 2, "label": label, "custom_id": custom_id, "style": style.value, "disabled": disabled}


Rows = Sequence[Sequence[Button]]


def _components(rows: Rows) -> list[dict[str, Any]]:
    return [{"type": 1, "components": [button.payload() for button in row]} for row in rows if row]


class _Drawn(ui.View):
    """discord.py stores no finished view, so none can leak, time out or be lost in a restart."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self.rows = rows

    def is_finished(self) -> bool:
        return True

    def to_components(self) -> list[dict[str, Any]]:
        return _components(self.rows)


@dataclass(slots=True)
class Screen:
    content: str | None = None
    embed: discord.Embed | None = None
    rows: Rows = ()
    pings: Sequence[int] = ()
    tag: str | None = None  # the words at its foot that stay the same as it changes

    def parts(self) -> dict[str, Any]:
        """Arguments for any of discord.py's ways to send or edit. An edit replaces everything."""
        parts: dict[str, Any] = {
            "content": self.content,
            "embeds": [self.embed] if self.embed else [],
            "view": _Drawn(self.rows),
        }
        if self.pings:
            users = [discord.Object(user_id) for user_id in self.pings]
            parts["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return parts

    def payload(self) -> dict[str, Any]:
        """The same as Discord's JSON, for an edit: which pings nobody."""
        embeds = [self.embed.to_dict()] if self.embed else []
        parts = {"content": self.content, "embeds": embeds, "components": _components(self.rows)}
        return parts | {"allowed_mentions": {"parse": []}}


def panel(title: str | None, *lines: str | None, colour: int = BLUE, footer: str | None = None) -> discord.Embed:
    description = "\n".join(line for line in lines if line is not None)
    embed = discord.Embed(title=title, description=description, colour=colour)
    return embed.set_footer(text=footer) if footer else embed


def number_form(title: str, question: str, custom_id: str, hint: str | None = None) -> dict[str, Any]:
    """A form with one labelled line of text."""
    field = {"type": 4, "style": 1, "custom_id": "value", "placeholder": "Type one number", "max_length": 40}
    label = {"type": 18, "label": question, "component": field} | ({"description": hint} if hint else {})
    return {"title": title, "custom_id": custom_id, "components": [label]}
