"""Looking after an installation: `mathclub check`, `backup` and `restore`."""

import asyncio
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord

from bot import settings
from bot.app import invite_link, now
from bot.settings import NEW_TOKEN, BadSetting, Settings
from db import backups, files, schema
from db.files import Unusable

LOW_DISK = 100 * 2**20


@contextmanager
def explaining_discord() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", 4004) != 4004:
            raise BadSetting(f"Discord closed the connection ({error}). Start Math Club again.") from None
        place = "the environment, which overrides .env" if os.environ.get("DISCORD_TOKEN") else ".env"
        raise BadSetting(f"Discord rejected DISCORD_TOKEN. {NEW_TOKEN}, and put it in {place}.") from None
    except (aiohttp.ClientError, TimeoutError, discord.HTTPException, discord.RateLimited, discord.GatewayNotFound):
        raise BadSetting("Could not reach Discord. Check this machine's internet connection, then try again.") from None


def check() -> None:
    chosen = settings.load()
    print(f"ok   Settings: the time zone is {chosen.zone}.")
    passed = [_report(name, test, chosen) for name, test in (("Database", _check_database), ("Token", _check_token))]
    if not all(passed):
        sys.exit(1)


def _report(name: str, test: Callable[[Settings], str], chosen: Settings) -> bool:
    try:
        print(f"ok   {name}: {test(chosen)}")
    except (BadSetting, Unusable) as error:
        print(f"FIX  {name}: {error}")
        return False
    return True


def _check_database(chosen: Settings) -> str:
    path = chosen.database
    version = schema.check(path)
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and all(os.access(place, os.W_OK) for place in (folder, path) if place.exists())):
        raise Unusable(f"Cannot write to {path}. Change its permissions, or set MATHCLUB_DATABASE to another place.")
    if shutil.disk_usage(folder).free < LOW_DISK:
        raise Unusable(f"The disk that holds {path} is nearly full. Free some space.")
    if not version:
        return f"{path} will be created when the bot first runs."
    return f"{path} is sound, and has {len(backups.listed(path))} backup(s)."


def _check_token(chosen: Settings) -> str:
    async def log_in(token: str) -> str:
        with explaining_discord():
            async with asyncio.timeout(30), discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(token)
                return f"Discord knows it as {client.user}. Invite link: {invite_link(client.application_id or 0)}"

    return asyncio.run(log_in(chosen.checked_token()))


def backup(target: Path | None) -> None:
    database = settings.load().database
    if not schema.version_of(database):
        raise Unusable(f"There is no database at {database}. Run this from the folder where the bot runs.")
    if target is None:
        target = backups.take(database, "manual", now())
    elif target.exists():
        raise Unusable(f"{target} already exists. Give the name of a new file.")
    elif not target.parent.is_dir():
        raise Unusable(f"The folder {target.parent} does not exist.")
    else:
        backups.copy(database, target)
    print(f"Backed up to {target}")


def restore(source: Path | None) -> None:
    database = settings.load().database
    if source is None:
        _list_backups(database)
        return
    if not (database.exists() or backups.listed(database) or settings.given()):
        raise Unusable(
            "This folder has no database, backups or settings. Run this from the folder where the bot runs. "
            "On a new machine, fill in .env first."
        )
    found = next((path for path in (source, backups.folder(database) / source.name) if path.is_file()), None)
    if found is None or not (version := _version_if_sound(found)):
        problem = "That is not a sound Math Club backup" if found else f"There is no file {source}"
        raise Unusable(f"{problem}. `mathclub restore` by itself lists the backups.")
    schema.supported(found, version)
    with files.exclusive(database):
        aside = backups.restore(database, found, now())
    print(f"Restored {found} to {database}." + (f" The database it replaced is now {aside}." if aside else ""))
    print("Data erased since that backup is stored again. Tell your classes, so that anyone can repeat /me erase.")


def _version_if_sound(backup: Path) -> int:
    try:
        return files.inspect(backup)
    except Unusable:
        return 0


def _list_backups(database: Path) -> None:
    kept, replaced = backups.listed(database), backups.listed(database, "replaced")
    if not kept:
        raise Unusable(f"There are no backups in {backups.folder(database)}. Name one: mathclub restore FILE")
    print('Backups, oldest first. "replaced" ones were set aside by a restore, and may be damaged.', *kept, sep="\n")
    if newest := next((path for path in reversed(kept) if path not in replaced and _version_if_sound(path)), None):
        print(f'\nTo go back to the newest sound one: mathclub restore "{newest}"')
