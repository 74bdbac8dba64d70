"""A teacher's own flash cards."""

import asyncio
from contextlib import suppress
from typing import NamedTuple, TypeVar

import discord
from discord import app_commands

from bot.delivery.channels import TROUBLE
from bot.files.decks import replies
from bot.files.decks.columns import CardColumns
from bot.files.decks.reader import Reading, check_upload, read_deck
from bot.files.decks.rows import CardTable
from bot.inbound import TEACHERS, Cog, Interaction, handles, run
from bot.inbound.client import Client
from bot.inbound.options import Choices, Text, deck_names, matching, own_decks
from bot.inbound.replies import ask, tell, tell_list, think
from bot.inbound.requests import entered, page_of
from bot.rules.cards import MAP
from bot.rules.cards.decks import BUILT_IN, TOPICS, Range
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.learning import decks
from bot.views.common.components import panel
from bot.views.common.text import count, plain, safe
from bot.views.learning.decks import preview
from bot.worker.process import TooMuch

LONGEST_NAME = 40
DOWNLOAD_WITHIN = 30
MOST_WAITING = 20  # files


Found = TypeVar("Found", Reading, CardTable)


class Upload(NamedTuple):
    name: str
    replace: bool
    filename: str
    data: bytes
    found: Reading | CardTable | None = None


async def _download(file: discord.Attachment) -> bytes:
    with suppress(*TROUBLE):
        async with asyncio.timeout(DOWNLOAD_WITHIN):
            data = await file.read()
        if len(data) == file.size:  # or it is a web filter's own page
            return data
    raise Refusal(
        "I could not download that file from Discord, so nothing was imported. Try again. If it goes on, "
        "ask whoever runs Math Club to run `mathclub check`: a web filter may be blocking `cdn.discordapp.com`."
    )


class DecksCog(Cog):
    deck = app_commands.Group(
        name="deck",
        description="Teachers: your own flash cards",
        extras=TEACHERS,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, bot: Client) -> None:
        super().__init__(bot)
        self._waiting: dict[int, Upload] = {}  # for an answer. The teacher still has the file, so it is not stored

    @deck.command(name="import")
    async def import_(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME],
        file: discord.Attachment,
        replace: bool = False,
    ) -> None:
        """Teachers: make a deck from a file of questions, such as a quiz or flash-card export

        Args:
            name: What to call the deck
            file: A .csv, .tsv, .txt or .xlsx file, with a question and its answer in each row
            replace: Overwrite your deck of the same name
        """
        if not any(char.isalnum() for char in name):
            raise Refusal("Give the deck a name with a letter or a digit in it.")
        check_upload(file.filename, file.size)
        name = await run(interaction, decks.name_to_import_as, plain(name, LONGEST_NAME), replace)
        await think(interaction)
        await self._read(interaction, interaction.id, Upload(name, replace, file.filename, await _download(file)))

    async def _read(
        self, interaction: Interaction, key: int, upload: Upload, columns: CardColumns | None = None, sign: str = ""
    ) -> None:
        klass = await run(interaction, roster.class_of)
        try:
            found = await self.bot.worker.call(klass.id, read_deck, upload.filename, upload.data, columns, sign)
        except TooMuch:
            raise Refusal(
                "That file holds far more than a deck, so I stopped reading. Save just the cards as .csv."
            ) from None
        self._waiting = dict([*self._waiting.items(), (key, upload._replace(found=found))][-MOST_WAITING:])
        if isinstance(found, CardTable):
            await tell(interaction, replies.asking(found, key))
        else:
            await (self.show_rows if found.unusable else self.import_the_rest)(interaction, key)

    def _upload(self, key: int, kind: type[Found]) -> tuple[Upload, Found]:
        upload = self._waiting.get(key)
        if upload is None or not isinstance(upload.found, kind):
            raise Refusal(
                "I no longer have that file. `/deck list` shows your decks, and `/deck import` takes it again."
            )
        return upload, upload.found

    @handles("deck-columns", teachers=True)
    async def ask_for_columns(self, interaction: Interaction, key: int) -> None:
        await ask(interaction, replies.columns_form(self._upload(key, CardTable)[1], key))

    @handles("deck-columns-chosen", teachers=True)
    async def use_columns(self, interaction: Interaction, key: int) -> None:
        upload, _ = self._upload(key, CardTable)
        chosen = {part: int(at) for part, at in entered(interaction).items() if at != replies.NO_COLUMN}
        if len(set(chosen.values())) < len(chosen):
            raise Refusal("Choose a different column for each.")
        await think(interaction)
        await self._read(interaction, key, upload, CardColumns(**chosen))

    @handles("deck-sign", teachers=True)
    async def use_sign(self, interaction: Interaction, key: int, sign: int) -> None:
        upload, _ = self._upload(key, CardTable)
        await think(interaction)
        await self._read(interaction, key, upload, sign=replies.SIGNS[sign])

    @handles("deck-rows", teachers=True)
    async def show_rows(self, interaction: Interaction, key: int) -> None:
        await tell(interaction, replies.unusable_rows(self._upload(key, Reading)[1], key, page_of(interaction) or 1))

    @handles("deck-rest", teachers=True)
    async def import_the_rest(self, interaction: Interaction, key: int) -> None:
        upload, reading = self._upload(key, Reading)
        deck = await run(interaction, decks.add, upload.name, reading.cards, upload.replace)
        self._waiting.pop(key, None)
        await tell(interaction, replies.imported(deck, reading))

    @deck.command(name="list")
    @handles("decks", teachers=True)
    async def list_(self, interaction: Interaction) -> None:
        """Teachers: list this class's decks and the built-in ones"""
        own = await run(interaction, decks.own)
        lines = [f"{safe(name, LONGEST_NAME)} · {count(size, 'card')}" for name, size in own.items()]
        ranges = ", ".join(
            deck.title for deck in BUILT_IN.values() if isinstance(deck, Range) and len(deck.operations) == 2
        )
        built_in = f"**Built in:** {ranges}. Each also comes as addition only, or subtraction only."
        built_in += f"\n**At each student's own level:** {' · '.join(deck.title for deck in TOPICS)}."
        built_in += f"\n**One skill each:** {' · '.join(skill.title for skill in MAP)}."
        built_in += "\n**Also:** Missing numbers, and each times table from 2 to 12."
        await tell_list(
            interaction,
            "Decks",
            [*(lines or ["None of your own yet. `/deck import` adds one."]), "", built_in],
            "decks",
        )

    @deck.command()
    @app_commands.autocomplete(name=deck_names)
    async def show(self, interaction: Interaction, name: Text) -> None:
        """Teachers: look at a deck's cards

        Args:
            name: Which deck
        """
        deck = await run(interaction, decks.show, name)
        title = f"{safe(deck.title, LONGEST_NAME)} · {count(len(deck), 'card')}"
        first = preview([deck[index] for index in range(min(len(deck), 40))], len(deck))
        await tell(interaction, panel(title, first, footer=f"{deck.seconds} seconds a card by default"))

    @deck.command()
    async def delete(self, interaction: Interaction, name: Text) -> None:
        """Teachers: delete one of this class's decks. Live matches keep their cards

        Args:
            name: Which deck
        """
        deck, reset = await run(interaction, decks.delete, name)
        note = f" {count(reset, 'setting')} that used it went back to the default." if reset else ""
        await tell(interaction, f"Deleted **{safe(deck.title, LONGEST_NAME)}**.{note}")

    @delete.autocomplete("name")
    async def own_names(self, interaction: Interaction, typed: str) -> Choices:
        return matching(await own_decks(interaction), typed)
