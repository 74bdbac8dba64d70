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


Rows = Sequence[Sequence[Button]]


class _Drawn(ui.View):
    """discord.py stores no finished view, so none can leak, time out or be lost in a restart."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self.rows = rows

    def is_finished(self) -> bool:
        return True

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": 1, "components": [{**b._asdict(), "type": 2, "style": b.style.value} for b in row]}
            for row in self.rows
            if row
        ]


@dataclass(slots=True)
class Screen:
    content: str | None = None
    embed: discord.Embed | None = None
    rows: Rows = ()
    pings: Sequence[int] = ()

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


def panel(title: str | None, *lines: str | None, colour: int = BLUE, footer: str | None = None) -> discord.Embed:
    description = "\n".join(line for line in lines if line is not None)
    embed = discord.Embed(title=title, description=description, colour=colour)
    return embed.set_footer(text=footer) if footer else embed


def number_form(title: str, question: str, custom_id: str, hint: str | None = None) -> ui.Modal:
    form = ui.Modal(title=title, custom_id=custom_id)
    field = ui.TextInput[ui.Modal](custom_id="value", placeholder="Type one number", max_length=40)
    form.add_item(ui.Label(text=question, description=hint, component=field))
    form.stop()
    return form
