"""What a teacher is told about the server's own settings."""

from collections.abc import Mapping
from typing import NamedTuple

from discord import VerificationLevel

from bot.views.common.text import listing, permission_names

JOIN_EARLY = "💡 Have your class join this server and try `/practice` the day before their first lesson."
_NEEDED = {
    VerificationLevel.low: "a verified email address",
    VerificationLevel.medium: "a verified email address and an account that is 5 minutes old",
    VerificationLevel.high: "a verified email address and 10 minutes in this server",
    VerificationLevel.highest: "a verified phone number",
}


class ServerChecks(NamedTuple):
    bot_lacks: Mapping[int, list[str]]  # permissions, by channel
    students_lack: Mapping[int | None, list[str]]  # in this channel, by role. None is everyone
    staff_is_open: bool
    rules_screen: bool
    verification: VerificationLevel


def warnings(checks: ServerChecks) -> list[str]:
    lines = [f"In <#{channel}> I lack **{permission_names(names)}**." for channel, names in checks.bot_lacks.items()]
    by_role = [
        f"students with {f'only <@&{role}>' if role else 'no role'} lack **{permission_names(names)}**"
        for role, names in checks.students_lack.items()
    ]
    if by_role:
        lines.append(f"In this channel, {listing(by_role, 900, '; ')}. They need that to play.")
    if checks.rules_screen:
        lines.append(
            "Students get grey buttons until they have accepted this server's rules, and I cannot see who has."
        )
    if needed := _NEEDED.get(checks.verification):
        lines.append(
            f"Students with no role get grey buttons until they have {needed}. "
            "Give them any role, or lower the verification level in **Server Settings → Safety Setup**."
        )
    return lines
