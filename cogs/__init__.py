"""Commands, buttons and scheduled jobs: check, call the runner, reply. Cogs never import each other."""

from importlib import import_module

from bot.inbound.client import Cog
from bot.rules import games
from cogs.classes import Classes
from cogs.deck import Decks
from cogs.help import Help
from cogs.leaderboards import Leaderboards
from cogs.matches import Matches
from cogs.me import Me
from cogs.practice import Practice
from cogs.tournaments import Tournaments

GAME_COGS: list[type[Cog]] = [import_module(f"cogs.{name}").COG for name in games.NAMES]
COGS: list[type[Cog]] = [*GAME_COGS, Matches, Help, Practice, Tournaments, Leaderboards, Me, Classes, Decks]
