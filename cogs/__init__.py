"""Commands, buttons and scheduled jobs: check, call the runner, reply. Cogs never import each other."""

from cogs.checkers import NumberLineCheckers
from cogs.classes import Classes
from cogs.decks import Decks
from cogs.leaderboards import Leaderboards
from cogs.matches import Matches
from cogs.me import Me
from cogs.messages import Messages
from cogs.practice import Practice
from cogs.tictac import TicMathToe
from cogs.tournaments import Tournaments

COGS = (TicMathToe, NumberLineCheckers, Matches, Messages, Practice, Tournaments, Leaderboards, Me, Classes, Decks)
