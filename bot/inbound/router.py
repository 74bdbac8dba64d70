"""One way in for commands, buttons and forms: the same checks first, and the same handling of errors."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from types import MethodType
from typing import Any, NamedTuple, TypeVar

import discord
from discord import InteractionResponseType, InteractionType, app_commands

from bot.delivery.channels import TROUBLE, CannotPost
from bot.inbound.client import Client, Interaction
from bot.inbound.moves import redraw_stale_board
from bot.inbound.rate_limit import Flood, RateLimit
from bot.inbound.replies import tell
from bot.inbound.requests import data_of, run
from bot.inbound.welcome import welcome
from bot.rules.refusal import Refusal
from bot.transactions.classes import follow_ups, roster
from bot.transactions.matches.play import OutOfDate
from bot.views.classes.notices import notice
from bot.views.common.components import Screen, panel, read_route
from bot.views.learning.progress_map import news
from db import Database, NotSaved, notices

log = logging.getLogger(__name__)

F = TypeVar("F", bound=Callable[..., Awaitable[None]])

TEACHERS: dict[Any, Any] = {"teachers": True}  # the `extras` of a command or group that only teachers may use
MOVE: dict[Any, Any] = {"move": True}  # the `extras` of a command whose refusal lands under a live board
_UNANSWERABLE = {10062, 40060, 10015, 50027}


class Route(NamedTuple):
    name: str
    teachers: bool
    move: bool  # a move does its own bookkeeping, in its one transaction


def handles(name: str, *, teachers: bool = False, move: bool = False) -> Callable[[F], F]:
    """Marks a cog's method as the handler of buttons and forms whose custom_id starts with `name`.

    It may be a command as well. Its button then runs it with no options.
    """

    def mark(method: F) -> F:
        method.__dict__["route"] = Route(name, teachers, move)
        return method

    return mark


def for_teachers(command: Any) -> bool:
    if command is None:
        return False
    return bool(command.extras.get("teachers")) or for_teachers(getattr(command, "parent", None))  # a menu has none


class Tree(app_commands.CommandTree[Client]):
    router: "Router"

    async def interaction_check(self, interaction: Interaction) -> bool:
        try:
            if not self.router.admit(interaction):
                return False
            task = asyncio.current_task()
            assert task
            task.add_done_callback(lambda _: self.router.rate_limit.release(interaction.user.id))
            if for_teachers(interaction.command):
                await self.router.check_teacher(interaction)
            return True
        except Exception as error:
            await self.router.fail(interaction, error)
            return False

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        move = interaction.command is not None and "move" in interaction.command.extras
        await self.router.fail(interaction, getattr(error, "original", error), move)


class Router:
    def __init__(self, db: Database, rate_limit: RateLimit) -> None:
        self.db, self.rate_limit = db, rate_limit
        self.routes: dict[tuple[str, int], tuple[Route, Callable[..., Awaitable[None]]]] = {}  # by name and arguments

    def add_routes_of(self, cog: object) -> None:
        for _, member in inspect.getmembers(type(cog)):
            method = member.callback if isinstance(member, app_commands.Command) else member
            if route := getattr(method, "route", None):
                _, _, *takes = inspect.signature(method).parameters.values()
                needed = sum(argument.default is argument.empty for argument in takes)
                self.routes[route.name, needed] = route, MethodType(method, cog)

    def admit(self, interaction: Interaction) -> bool:
        if self.rate_limit.repeated(interaction.id):
            return False
        self.rate_limit.admit(interaction.user.id, self.db.clock())
        return True

    async def check_teacher(self, interaction: Interaction) -> None:
        if not await run(interaction, roster.is_teacher):
            raise Refusal("Only this class's teachers can do that. `/help` shows what you can do.")

    async def dispatch(self, interaction: Interaction) -> None:
        """Buttons and forms carry all that they need in their custom_id, so they outlive a restart."""
        name, args = read_route(data_of(interaction)["custom_id"])
        admitted = False
        route = None
        try:
            if (name, len(args)) not in self.routes:
                raise Refusal("That button is out of date. `/board` brings back your match, and `/help` has the rest.")
            route, handler = self.routes[name, len(args)]
            if admitted := self.admit(interaction):
                if route.teachers:
                    await self.check_teacher(interaction)
                try:
                    await handler(interaction, *map(int, args))
                except OutOfDate as stale:
                    await redraw_stale_board(interaction, stale)
                if not route.move:
                    await self.follow_up(interaction)
        except Exception as error:
            await self.fail(interaction, error, route is not None and route.move)
        finally:
            if admitted:
                self.rate_limit.release(interaction.user.id)

    async def follow_up(self, interaction: Interaction) -> None:
        """Note that this person is here, and tell them whatever has been waiting for them."""
        try:
            untold = await run(interaction, follow_ups.seen)
            if untold.words and interaction.response.type is not InteractionResponseType.modal:
                interaction.client.narrator.heard_from(interaction)
            if untold.newcomer:
                await welcome(interaction, untold.newcomer, Screen())
            if untold.earned:
                await tell(interaction, news(untold.earned))
            if untold.notices:
                lines = (f"<t:{int(waiting.at)}:f>\n{notice(waiting.event)}" for waiting in untold.notices)
                await tell(interaction, panel("📌 For the teacher", *lines))
                await self.db.run(notices.clear, untold.notices)
        except (Refusal, *TROUBLE) as error:
            log.info("Left a follow-up for next time: %r", error)

    async def fail(self, interaction: Interaction, error: Exception, move: bool = False) -> None:
        """The one error handler. It sorts users' mistakes from Discord's troubles and from our own faults."""
        if isinstance(error, Refusal):
            text = str(error)
        elif isinstance(error, app_commands.TransformerError):
            text = "I could not find that person or channel in this server. Pick one from the list."
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            text = "That command has changed. Close Discord, open it again, and retry."
        elif isinstance(error, (CannotPost, *TROUBLE)):
            log.warning("Discord did not take a reply: %r", error)
            if getattr(error, "code", 0) in _UNANSWERABLE:
                return
            text = "Discord had trouble with my reply. Check whether that worked before you try again."
        else:
            log.error("An interaction failed", exc_info=error)
            text = "Something went wrong on my side. Your games are safe. Please try again."
        try:
            if interaction.type is InteractionType.autocomplete:
                await interaction.response.autocomplete([])
                return
            under_a_board = move and not interaction.response.is_done() and not isinstance(error, Flood)
            await tell(interaction, text)
            if under_a_board:
                interaction.client.tidy_away(interaction.delete_original_response)
        except (discord.InteractionResponded, *TROUBLE) as trouble:
            log.warning("Discord did not take a reply: %r", trouble)
        if isinstance(error, Refusal) and not isinstance(error, Flood | NotSaved):
            await self.follow_up(interaction)
