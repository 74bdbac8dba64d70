"""Whether the bot can post where it is asked to, and whether students can play there."""

from collections.abc import Sequence

import discord

from bot.delivery.channels import lacking
from bot.inbound.client import Interaction
from bot.inbound.replies import tell
from bot.inbound.requests import request_of
from bot.rules.refusal import Refusal
from bot.transactions.classes.class_settings import ClassSettings
from bot.views.classes.class_settings import settings_panel
from bot.views.classes.server_checks import ServerChecks
from bot.views.common.text import permission_names
from bot.views.tournaments.projector import PROJECTOR
from db import Class

VOICE = (discord.VoiceChannel, discord.StageChannel)
_STUDENTS_NEED = ("use_application_commands", "send_messages", "send_messages_in_threads", "read_message_history")


def check_can_post(interaction: Interaction) -> None:
    """Replies need no permission, so without this a match would start and then fail at its first timeout."""
    if isinstance(interaction.channel, VOICE) and not interaction.app_permissions.connect:
        raise Refusal("I cannot keep a board up in this voice channel's chat. Go to a text channel, and try there.")
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.name == PROJECTOR:
        raise Refusal(f"This thread is kept for the projector. Try that in <#{interaction.channel.parent_id}>.")
    sending = "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    needed = ("read_messages", "embed_links", sending)
    if missing := permission_names(key for key in lacking(interaction.app_permissions) if key in needed):
        raise Refusal(f"I cannot keep a board up in this channel. A teacher needs to give me {missing} here.")


async def tell_settings(interaction: Interaction, settings: ClassSettings, cities: Sequence[str] = ()) -> None:
    """A class's settings, with whatever on the server would stop the bot or the students."""
    guild, klass = interaction.guild, settings.klass
    assert guild
    staff = guild.get_channel(klass.staff_channel_id or 0)
    here = guild.get_channel(request_of(interaction).home_id)
    checks = ServerChecks(
        bot_lacks=_bot_lacks(interaction, guild, klass),
        students_lack=_students_lack(here, klass) if here else {},
        staff_is_open=staff is not None
        and (staff.permissions_for(guild.default_role).view_channel or staff.id in (klass.posts_in, klass.channel_id)),
        rules_screen="MEMBER_VERIFICATION_GATE_ENABLED" in guild.features,
        verification=guild.verification_level,
    )
    await tell(interaction, settings_panel(settings, checks, interaction.client.db.clock(), cities))


def _bot_lacks(interaction: Interaction, guild: discord.Guild, klass: Class) -> dict[int, list[str]]:
    """Here, and wherever the class has it post."""
    missing = {interaction.channel_id or 0: lacking(interaction.app_permissions)}
    for channel_id in filter(None, (klass.posts_in, klass.staff_channel_id)):
        channel = guild.get_channel(channel_id)
        lacks = lacking(channel.permissions_for(guild.me)) if channel else ["read_messages"]
        missing.setdefault(channel_id, [key for key in lacks if "thread" not in key and key != "attach_files"])
    return {channel_id: names for channel_id, names in missing.items() if names}


def _students_lack(channel: discord.abc.GuildChannel, klass: Class) -> dict[int | None, list[str]]:
    """We cannot list members, so we go by the roles that could be theirs. None is everyone."""
    everyone = channel.guild.default_role
    public = channel.permissions_for(everyone).view_channel
    missing: dict[int | None, list[str]] = {}
    for role in channel.guild.roles:
        allowed = channel.permissions_for(role)
        staff = role.managed or allowed.manage_guild or role.id == klass.teacher_role_id
        as_everyone = public and role != everyone and channel.overwrites_for(role).is_empty()
        lacks = [name for name in _STUDENTS_NEED if not getattr(allowed, name)]
        if lacks and allowed.view_channel and not (staff or as_everyone):
            missing[None if role == everyone else role.id] = lacks
    return missing
