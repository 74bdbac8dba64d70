"""Commands, buttons and scheduled jobs: check, run a transaction, reply. Cogs never import each other."""

from importlib import import_module

from bot.inbound import Cog
from bot.rules import games
from cogs.classes import ClassCog
from cogs.decks import DecksCog
from cogs.game_menu import GameMenuCog
from cogs.home import HomeCog
from cogs.homework import HomeworkCog
from cogs.leaderboards import LeaderboardsCog
from cogs.matches import MatchesCog
from cogs.practice import PracticeCog
from cogs.privacy import PrivacyCog
from cogs.sheets import SheetsCog
from cogs.tournaments import TournamentsCog

COGS: list[type[Cog]] = [import_module(f"cogs.{name}").COG for name in games.NAMES]
COGS += [MatchesCog, GameMenuCog, HomeCog, PracticeCog, HomeworkCog, SheetsCog, TournamentsCog]
COGS += [LeaderboardsCog, PrivacyCog, ClassCog, DecksCog]
