"""The only clock. The simulated Discord moves it."""

import discord


def now() -> float:
    return discord.utils.utcnow().timestamp()
