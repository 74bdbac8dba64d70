"""Links to channels and messages."""

from db.events import Location


def link(guild_id: int, place: Location, label: str = "the board") -> str:
    if place.message_id is None:
        return f"<#{place.channel_id}>"
    return jump(label, guild_id, place)


def jump(label: str, guild_id: int, place: Location) -> str:
    return f"[{label}](https://discord.com/channels/{guild_id}/{place.channel_id}/{place.message_id})"
