"""A message as a value. Its buttons and forms are only drawn: the router gives them their meaning."""

import io
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from typing import Any, TypeVar

import discord
from discord import ButtonStyle, ui

from bot.rules.cards import Card
from bot.views.common import cards

BLUE, GOLD, GREEN, GREY, ORANGE, RED = 0x3B88C3, 0xF1C40F, 0x3BA55C, 0x80848E, 0xFF8C00, 0xDD2E44

_PICTURE = "board.png"

Component = ui.Item[Any]
ButtonRow = Sequence[Component]
Rows = Sequence[ButtonRow]
V = TypeVar("V", ui.View, ui.LayoutView, ui.Modal)


def route(name: str, *args: int) -> str:
    """A custom_id: the handler's name, then its arguments."""
    return ":".join([name, *map(str, args)])


def with_note(custom_id: str, note: str) -> str:
    """The router reads past a note. It replaces any that was there."""
    return f"{custom_id.partition('#')[0]}#{note}"


def read_route(custom_id: str) -> tuple[str, list[str]]:
    name, *args = custom_id.partition("#")[0].split(":")
    return name, args


def button(label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, disabled: bool = False) -> Component:
    return ui.Button(label=label, custom_id=custom_id, style=style, disabled=disabled)


def text_block(*lines: str) -> Component:
    return ui.TextDisplay("\n".join(lines))


def picture(alt_text: str) -> Component:
    """The screen's own, as wide as Discord will draw it."""
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{_PICTURE}", description=alt_text))


def box(colour: int, *parts: Component | ButtonRow) -> Component:
    """Text and rows of buttons, with a coloured edge."""
    inside = [part if isinstance(part, ui.Item) else ui.ActionRow(*part) for part in parts]
    return ui.Container(*inside, accent_colour=colour)


def _holding(view: V, parts: Iterable[Component]) -> V:
    """discord.py stores no view that has been stopped, so none can leak, time out or be lost in a restart."""
    for part in parts:
        view.add_item(part)
    view.stop()
    return view


@dataclass(slots=True)
class Screen:
    content: str | None = None
    embed: discord.Embed | None = None
    rows: Rows = ()
    pings: Sequence[int] = ()
    tag: str | None = None  # the words at its foot that stay the same as it changes
    layout: Sequence[Component] = ()  # Components V2, in place of the first three. A message cannot change back
    png: bytes | None = None  # for the layout's `picture`

    @classmethod
    def of(cls, message: discord.Message, content: str | None = None) -> "Screen":
        """That message as it stands, but for the words above its embed."""
        parts = ui.View.from_message(message).children
        rows = [list(row) for _, row in groupby(parts, key=lambda part: part.row)]
        return cls(content, next(iter(message.embeds), None), rows)

    def view(self) -> ui.View | ui.LayoutView:
        if self.layout:
            return _holding(ui.LayoutView(), self.layout)
        for number, row in enumerate(filter(None, self.rows)):
            for part in row:
                part.row = number
                # Discord keeps a menu's pick, and sends nothing if it is picked again, until the menu has a new id.
                if isinstance(part, ui.Select | ui.UserSelect):
                    part.custom_id = with_note(part.custom_id, secrets.token_hex(4))
        return _holding(ui.View(), chain(*self.rows))

    def parts_to_edit(self, uploads: Sequence[discord.File] = ()) -> dict[str, Any]:
        """Arguments for any of discord.py's ways to edit. They replace everything."""
        return self._words() | {"view": self.view(), "attachments": [*uploads, *self._files()]}

    def parts_to_send(self, uploads: Sequence[discord.File] = ()) -> dict[str, Any]:
        """A new Components V2 message may have no content or embeds, and its alert on a phone would be blank."""
        parts = {"silent": True} if self.layout else self._words()
        return parts | {"view": self.view(), "files": [*uploads, *self._files()]}

    def _words(self) -> dict[str, Any]:
        pinged = discord.AllowedMentions(everyone=False, roles=False, users=[*map(discord.Object, self.pings)])
        return {"content": self.content, "embeds": [self.embed] if self.embed else [], "allowed_mentions": pinged}

    def _files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(self.png), _PICTURE)] if self.png else []


def panel(title: str | None, *lines: str | None, colour: int = BLUE, footer: str | None = None) -> discord.Embed:
    description = "\n".join(line for line in lines if line is not None)
    embed = discord.Embed(title=title, description=description, colour=colour)
    return embed.set_footer(text=footer) if footer else embed


def add_sections(embed: discord.Embed, sections: dict[str, str]) -> discord.Embed:
    """Those that are empty are left out."""
    for heading, text in sections.items():
        if text:
            embed.add_field(name=heading, value=text, inline=False)
    return embed


def labelled(label: str, field: Component) -> Component:
    return ui.Label(text=label, component=field)


def text_field(name: str, example: str, *, required: bool = False, typed: str | None = None) -> Component:
    return ui.TextInput(custom_id=name, placeholder=example, required=required, default=typed, max_length=100)


def menu(
    name: str,
    options: Sequence[tuple[str, str]],
    chosen: str | list[str] | None = None,
    *,
    placeholder: str | None = None,
    required: bool = True,
    most: int = 1,
) -> Component:
    """Each option is a label and its value."""
    ticked = chosen if isinstance(chosen, list) else [chosen]
    return ui.Select(
        custom_id=name,
        options=[discord.SelectOption(label=label, value=value, default=value in ticked) for label, value in options],
        placeholder=placeholder,
        required=required,
        min_values=int(required),
        max_values=most,
    )


def form_of(title: str, custom_id: str, *parts: Component) -> ui.Modal:
    return _holding(ui.Modal(title=title, custom_id=custom_id), parts)


def teacher_form(title: str, custom_id: str, *parts: Component) -> ui.Modal:
    """Discord refills a dismissed form by its id, which would hide today's values. So each opening has its own."""
    return form_of(title, with_note(custom_id, secrets.token_hex(4)), *parts)


def number_form(
    title: str,
    custom_id: str,
    card: Card,
    label: str,
    *,
    before: str | None = None,
    under: Sequence[str] = (),
    solved: bool = False,
) -> ui.Modal:
    """A card in large type, and a line to type its answer in. That comes last, as a phone's keyboard covers Submit."""
    field = labelled(label, text_field("value", "Type one number", required=True))
    above = text_block(
        *filter(None, (before, cards.heading(card, cards.solved(card) if solved else cards.asked(card)), *under))
    )
    return form_of(title, custom_id, above, field)
