"""A class's settings."""

import re
from typing import Literal

import discord
from discord import app_commands

from bot.files.cities import cities_called
from bot.inbound import Cog, Interaction, handles
from bot.inbound.home import refresh_home
from bot.inbound.options import Choices, Text, deck_names, given, matching
from bot.inbound.permissions import tell_settings
from bot.inbound.replies import ask, tell, think
from bot.inbound.requests import entered, run
from bot.rules import games
from bot.rules.calendar import zone_named, zone_of_city, zones
from bot.rules.games.referee import check_seconds
from bot.rules.refusal import Refusal
from bot.transactions.classes import class_settings, roster
from bot.views.classes.notices import ALLOW_THE_ROLE
from bot.views.classes.teacher_forms import setup_form

_CLEARED = {"teacher_role": "teacher_role_id", "staff_channel": "staff_channel_id", "time_zone": "zone", "deck": "deck"}


async def zone_names(interaction: Interaction, typed: str) -> Choices:
    known = matching({name: name for name in zones().values() if "/" in name or name == "UTC"}, typed)
    city = typed.strip()[:100]
    return known or [app_commands.Choice(name=city, value=city)]  # it is looked up when the command is sent


class ClassSettingsCog(Cog):
    @app_commands.command()
    @app_commands.autocomplete(time_zone=zone_names, deck=deck_names)
    async def setup(
        self,
        interaction: Interaction,
        teacher_role: discord.Role | None = None,
        time_zone: Text | None = None,
        deck: Text | None = None,
        tictac_seconds: int | None = None,
        checkers_seconds: int | None = None,
        staff_channel: discord.TextChannel | None = None,
        clear: Literal["teacher_role", "time_zone", "deck", "clocks", "staff_channel"] | None = None,
    ) -> None:
        """Teachers: see or change this class's settings

        Args:
            teacher_role: Members with this role are teachers, as is anyone with Manage Server
            time_zone: Type your nearest large city
            deck: The default flash cards
            tictac_seconds: The default time to answer, from 10 up. 0 is untimed
            checkers_seconds: The default time for a turn, from 10 up. 0 is untimed
            staff_channel: Where notices for teachers go
            clear: Put a setting back to its default
        """
        if teacher_role and teacher_role.is_default():
            raise Refusal("That role would make every student a teacher. Choose one that only staff have.")
        clocks = dict.fromkeys(games.NAMES) if clear == "clocks" else {}
        clocks |= given(tictac=check_seconds(tictac_seconds), checkers=check_seconds(checkers_seconds))
        changes = {_CLEARED[clear]: None} if clear in _CLEARED else {}
        zone, cities = await self._zone_of(interaction, time_zone)
        changes |= given(
            teacher_role_id=teacher_role and teacher_role.id,
            zone=zone,
            deck=deck,
            clocks=clocks,
            staff_channel_id=staff_channel and staff_channel.id,
        )
        settings = await run(interaction, class_settings.configure, **changes)
        await tell_settings(interaction, settings, cities)
        if teacher_role:
            await tell(interaction, ALLOW_THE_ROLE)

    @handles("setup-form", teachers=True)
    async def open_setup_form(self, interaction: Interaction) -> None:
        await ask(interaction, setup_form())

    @handles("setup", teachers=True)
    async def submit_setup_form(self, interaction: Interaction) -> None:
        form = entered(interaction)
        zone, cities = await self._zone_of(interaction, form.get("typed") or zone_of_city(form.get("listed", "")))
        settings = await run(interaction, class_settings.configure, **given(zone=zone))
        await refresh_home(interaction)
        await tell_settings(interaction, settings, cities)

    async def _zone_of(self, interaction: Interaction, typed: str | None) -> tuple[str | None, list[str]]:
        """With the cities that it could mean, if it had to be looked up."""
        if not typed:
            return None, []
        if zone := zone_named(typed):
            return zone, []
        if re.search(r"\d|^(?:gmt|\w{1,2}[sd]t)$", typed.strip(), re.IGNORECASE):  # GMT+1, EST
            raise Refusal("Name the time zone by your nearest big city, so that it follows summer time.")
        await think(interaction)
        klass = await run(interaction, roster.class_of)
        cities = await self.bot.worker.call(klass.id, cities_called, typed)
        return cities[0].zone, [city.name for city in cities]
