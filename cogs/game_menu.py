"""Starting a match by taps alone."""

import discord
from discord import app_commands

from bot.inbound import Cog, Interaction, handles, run
from bot.inbound.invitations import challenge, play_together
from bot.inbound.replies import ask, replace, tell
from bot.inbound.requests import entered, note_of, person_of, picked, picked_classmate, selected
from bot.rules import games
from bot.rules.cards.decks import OWN_LEVEL
from bot.rules.games import AnyOptions
from bot.rules.games.difficulty import Difficulty
from bot.transactions.learning import decks
from bot.transactions.matches import invitations
from bot.views.matches.game_menu import (
    DIFFICULTIES,
    EACH_OTHER,
    NAME,
    challenge_menu,
    game_menu,
    partners_form,
    together_form,
)
from db import Guest


def _options(page: int, fading: int) -> AnyOptions:
    options = games.OPTIONS[games.NAMES[page]]()
    return options.but(fading=True) if fading else options


def _computer(form: Interaction) -> Difficulty | None:
    chosen = entered(form)["computer"]
    return None if chosen == EACH_OTHER else Difficulty(chosen)


class GameMenuCog(Cog):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Challenge", callback=self.challenge_member))

    @handles("game")
    async def choose_opponent(self, interaction: Interaction, page: int, fading: int) -> None:
        await replace(interaction, game_menu(page, fading))

    @handles("play")
    async def play_computer(self, interaction: Interaction, page: int, difficulty: int, fading: int) -> None:
        await challenge(interaction, _options(page, fading).but(computer=DIFFICULTIES[difficulty]), {1: None})

    @handles("invite")
    async def invite_anyone(self, interaction: Interaction, page: int, fading: int) -> None:
        await challenge(interaction, _options(page, fading), {1: None})

    @handles("classmate")
    async def pick_classmate(self, interaction: Interaction, page: int, fading: int) -> None:
        guest = picked_classmate(interaction, selected(interaction))
        if games.has_option(games.NAMES[page], "deck") and guest.user_id != interaction.user.id:  # refused below
            await replace(interaction, challenge_menu(guest.user_id, guest.name, [page], fading))
        else:
            await challenge(interaction, _options(page, fading), {1: guest})

    @handles("partners-form")
    async def open_partners_form(self, interaction: Interaction, page: int, fading: int) -> None:
        await ask(interaction, partners_form(page, fading))

    @handles("partners")
    async def invite_partners(self, interaction: Interaction, page: int, fading: int) -> None:
        guests: dict[int, Guest | None] = dict.fromkeys((1, 2, 3))
        for field, seats in (("partner", [2]), ("opponents", [1, 3])):
            for seat, user_id in zip(seats, picked(interaction, field), strict=False):
                guests[seat] = picked_classmate(interaction, user_id)
        await challenge(interaction, _options(page, fading).but(computer=_computer(interaction)), guests)

    @handles("together-form")
    async def open_together_form(self, interaction: Interaction) -> None:
        await ask(interaction, together_form(list(await run(interaction, decks.own))))

    @handles("together")
    async def submit_together_form(self, interaction: Interaction) -> None:
        form = entered(interaction)
        options = games.OPTIONS[form["game"]](computer=_computer(interaction))
        await play_together(interaction, options.with_deck(form["deck"]), form.get("sides"))

    async def challenge_member(self, interaction: Interaction, member: discord.Member) -> None:
        await tell(interaction, challenge_menu(member.id, person_of(member).name, range(len(games.NAMES))))

    @handles("challenge")
    async def invite_one(self, interaction: Interaction, user_id: int, page: int, own_levels: int, fading: int) -> None:
        deck = OWN_LEVEL.name if own_levels else await run(interaction, invitations.one_pile)
        options = _options(page, fading)
        guest = Guest(user_id, note_of(interaction).removeprefix(NAME))
        await challenge(interaction, options.with_deck(deck) if deck else options, {1: guest})
