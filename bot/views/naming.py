"""What a deck is called, and a player, which depends on who is reading."""

from bot.rules.decks import BUILT_IN
from bot.views.text import safe
from db.classes import Class, Naming
from db.players import Player


def in_rankings(player: Player, klass: Class, alias: str | None = None) -> str:
    if player.hidden:
        return "Someone"
    return (alias or player.alias) if player.uses_alias or klass.naming is Naming.ALIASES else safe(player.name, 24)


def for_teacher(player: Player) -> str:
    if player.user_id is None:
        return "(erased)"
    return f"{safe(player.real_name)} ({safe(player.name)})" if player.real_name else safe(player.name)


def deck_title(name: str) -> str:
    return BUILT_IN[name].title if name in BUILT_IN else safe(name, 40)
