"""A teacher's own flash cards."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.delivery.channels import TROUBLE
from bot.files.deck_reader import BadRows, Reading, check_upload, read_deck
from bot.inbound import TEACHERS, Cog, Interaction, handles, run
from bot.inbound.options import Choices, Text, deck_names, matching, own_decks
from bot.inbound.replies import tell, tell_list, think
from bot.rules.cards import MAP
from bot.rules.cards.card import number
from bot.rules.cards.decks import BUILT_IN, TOPICS, Deck, Listed, Range
from bot.rules.refusal import Refusal
from bot.transactions.classes import roster
from bot.transactions.learning import decks
from bot.views.common.components import panel
from bot.views.common.text import count, listing, plain, safe
from bot.worker.process import TooMuch

LONGEST_NAME = 40
DOWNLOAD_WITHIN = 30


def preview(deck: Deck, most: int) -> str:
    cards = [deck[index] for index in range(min(len(deck), most))]
    first = [f"{card} (answer {number(card.answer)})" if card.missing_number else card.solved for card in cards]
    return listing(first, 3000, "\n", len(deck) - len(first))


def checking(reading: Reading) -> str:
    if reading.checked:
        return f"{count(reading.checked, 'answer')} checked."
    if reading.choices:
        return "No answers were checked, as multiple-choice options are not an answer key. I work out every answer."
    return "No answers were checked. If the file has them, head their column `Answer`."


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

    @deck.command(name="import")
    async def import_(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME],
        file: discord.Attachment,
        replace: bool = False,
    ) -> None:
        """Teachers: make a deck from a file of sums, such as a quiz or flash-card export

        Args:
            name: What to call the deck
            file: A .csv, .tsv, .txt or .xlsx file. An answer column is optional, and is checked
            replace: Overwrite your deck of the same name
        """
        if not any(char.isalnum() for char in name):
            raise Refusal("Give the deck a name with a letter or a digit in it.")
        check_upload(file.filename, file.size)
        await think(interaction)
        klass = await run(interaction, roster.class_of)
        try:
            reading = await self.bot.worker.call(klass.id, read_deck, file.filename, await _download(file))
        except TooMuch:
            raise Refusal(
                "That file holds far more than a deck, so I stopped reading. Save just the sums as .csv."
            ) from None
        except BadRows as bad:
            lines = [f"**Row {row.number}** ({safe(row.text, 40)}): {row.cause}" for row in bad.rows[:10]]
            listed = listing(lines, 1800, "\n", len(bad.rows[10:]))
            advice = f"Fix {count(len(bad.rows), 'row')}, then try again. A row that is only a title can be deleted."
            raise Refusal(f"Nothing was imported. {advice}\n{listed}") from None
        deck = Listed.of(plain(name, LONGEST_NAME), reading.cards)
        await run(interaction, decks.add, deck, replace)
        heading = f"Read **{count(len(deck), 'card')}** into **{safe(deck.name, LONGEST_NAME)}**."
        lines = [f"{heading} Choose it wherever a command asks for a deck.", preview(deck, 5)]
        lines.append(f"The sums came from column {reading.column}. {checking(reading)}")
        if skipped := [f"row {row.number} ({safe(row.text, 30)})" for row in reading.headings]:
            lines.append(f"Taken as a title or header: {listing(skipped, 800)}.")
        await tell(interaction, "\n".join(lines))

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
        await tell(interaction, panel(title, preview(deck, 40), footer=f"{deck.seconds} seconds a card by default"))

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
