"""A student's choices about how they are shown."""

from random import Random

from bot.rules.aliases import new_alias
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of, my_rows
from db import Player, Tx, players


def set_alias(tx: Tx, request: Request, on: bool) -> Player:
    """Each asking gives a new alias, as an earlier one may have been seen beside their name."""
    player = roster.enrol(tx, class_of(tx, request), request.person)
    if on:
        tx.change(player, alias=new_alias(players.aliases(tx, player.class_id), Random()))
    if on or player.uses_alias:
        tx.change(player, uses_alias=on, alias_changed=tx.now)
    return player


def set_hidden(tx: Tx, request: Request, on: bool) -> None:
    roster.enrol(tx, class_of(tx, request), request.person)
    for player in my_rows(tx, request):
        tx.change(player, hidden=on)
