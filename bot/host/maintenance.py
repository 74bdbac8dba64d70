"""Looking after an installation: `mathclub check`, `backup`, `restore`, `classes` and `erase`."""

import asyncio
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TypeVar
from zoneinfo import ZoneInfo

import discord

from bot.clock import now
from bot.delivery.channels import invite_link
from bot.host import settings
from bot.host.first_contact import explaining_discord, try_every_host
from bot.host.settings import BadSetting, Settings
from bot.transactions.classes.erasing import erase_again
from db import Tx, backups, classes, erased, erasing, files, schema
from db.database import connect, transact
from db.files import Unusable

T = TypeVar("T")

LOW_DISK = 100 * 2**20


def check() -> None:
    chosen = settings.load()
    print(f"ok   Settings: the time zone is {chosen.zone}.")
    tests = {"Database": _check_database, "Discord": _check_discord}
    passed = [_report(name, test, chosen) for name, test in tests.items()]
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
    files.check_local(path)
    version = schema.check(path)
    folder = next(parent for parent in path.parents if parent.exists())
    if not (folder.is_dir() and all(os.access(place, os.W_OK) for place in (folder, path) if place.exists())):
        raise Unusable(f"Cannot write to {path}. Change its permissions, or set MATHCLUB_DATABASE to another place.")
    if shutil.disk_usage(folder).free < LOW_DISK:
        raise Unusable(f"The disk that holds {path} is nearly full. Free some space.")
    if not version:
        return f"{path} will be created when the bot first runs."
    return f"{path} is sound, and has {len(backups.listed(path))} backup(s)."


def _check_discord(chosen: Settings) -> str:
    async def log_in(token: str) -> str:
        with explaining_discord():
            async with asyncio.timeout(90), discord.Client(intents=discord.Intents(guilds=True)) as client:
                await client.login(token)
                await try_every_host(token)
                return (
                    f"The token is for {client.user}, and every host that it needs answers. "
                    f"Invite link: {invite_link(client.application_id or 0)}"
                )

    return asyncio.run(log_in(chosen.checked_token()))


def _existing(chosen: Settings) -> Path:
    if not schema.version_of(chosen.database):
        raise Unusable(f"There is no database at {chosen.database}. Run this from the folder where the bot runs.")
    return chosen.database


def backup(target: Path | None) -> None:
    database = _existing(settings.load())
    if target is None:
        target = backups.take(database, "manual", now())
    elif target.exists():
        raise Unusable(f"{target} already exists. Give the name of a new file.")
    elif not target.parent.is_dir():
        raise Unusable(f"The folder {target.parent} does not exist.")
    else:
        backups.copy(database, target)
        if target.resolve().is_relative_to(backups.folder(database)):
            print("Everything in the backups folder is deleted after 30 days. To keep this one, move it elsewhere.")
    print(f"Backed up to {target}")


def restore(source: Path | None) -> None:
    chosen = settings.load()
    database = chosen.database
    if source is None:
        _list_backups(database)
        return
    found, version = _backup_to_restore(database, source)
    with files.exclusive(database):
        erased_since = erased.listed_in(database)
        # If the database cannot say who was erased, a later backup knows of some.
        lists = filter(None, [erased_since, *map(erased.listed_in, backups.listed(database))])
        staged = _stage(found, version, database)
        erased_again = _transact(staged, chosen, lambda tx: erase_again(tx, lists))
        aside = backups.swap_in(database, staged, now())
    print(f"Restored {found} to {database}." + (f" The database it replaced is now {aside}." if aside else ""))
    if erased_again:
        print(f"{erased_again} student(s) had been erased since that backup, and stay erased.")
    if erased_since is None:
        print("I could not read who was erased most recently. Tell your classes, so that anyone can repeat /me erase.")
    print("A class or term that was cleared since that backup is stored again. `mathclub classes` lists the classes.")


def _backup_to_restore(database: Path, source: Path) -> tuple[Path, int]:
    """Where it is, and its format."""
    if not (database.exists() or backups.listed(database) or settings.given()):
        raise Unusable(
            "This folder has no database, backups or settings. Run this from the folder where the bot runs. "
            "On a new machine, fill in .env first."
        )
    found = next((path for path in (source, backups.folder(database) / source.name) if path.is_file()), None)
    if found is None or not (version := _version_if_sound(found)):
        problem = "That is not a sound Math Club backup" if found else f"There is no file {source}"
        raise Unusable(f"{problem}. `mathclub restore` by itself lists the backups.")
    return found, schema.supported(found, version)


def _stage(backup: Path, version: int, database: Path) -> Path:
    staged = database.with_name(f"{database.name}-restored")
    for leftover in files.with_logs(staged):
        leftover.unlink(missing_ok=True)
    backups.copy(backup, staged)
    schema.upgrade(staged, version)
    for other in (database, *backups.listed(database)):
        schema.keep_ids_unused(staged, other)
    return staged


def _transact(database: Path, chosen: Settings, work: Callable[[Tx], T]) -> T:
    """Closing the last connection empties the log, and so overwrites what was erased."""
    with closing(connect(database, chosen.zone)) as tx:
        return transact(tx, now(), work)


def _summaries(chosen: Settings) -> dict[int, str]:
    def day(moment: float) -> str:
        return f"{datetime.fromtimestamp(moment, ZoneInfo(chosen.zone)):%Y-%m-%d}"

    if schema.version_of(_existing(chosen)) < len(schema.migrations()):
        with files.exclusive(chosen.database):
            schema.prepare(chosen.database, now())
    lines = {}
    for klass in _transact(chosen.database, chosen, classes.overviews):
        place = (
            f"server {klass.guild_id}, channel {klass.channel_id}" if klass.channel_id else f"server {klass.guild_id}"
        )
        facts = [f"{klass.students} student(s)", f"{klass.answers:,} answer(s)"]
        if klass.last_played:
            facts.append(f"last played {day(klass.last_played)}")
        removed = f" Its server had removed the bot by {day(klass.removed)}." if klass.removed else ""
        lines[klass.id] = f"Class {klass.id} ({place}): {', '.join(facts)}.{removed}"
    return lines


def list_classes() -> None:
    lines = _summaries(settings.load())
    print(*lines.values(), sep="\n")
    print("To erase one, stop the bot and run: mathclub erase NUMBER" if lines else "No classes are stored.")


def erase_class(class_id: int, confirmed: bool) -> None:
    def erase(tx: Tx) -> None:
        erasing.whole_class(tx, classes.get(tx, class_id))
        erasing.finish_all(tx)

    chosen = settings.load()
    line = _summaries(chosen).get(class_id)
    if line is None:
        raise Unusable(f"There is no class {class_id}. `mathclub classes` lists them.")
    with files.exclusive(chosen.database):
        print(line)
        if not confirmed:
            print("Erase its roster, answers, results, settings and decks? Type yes to go on: ", end="", flush=True)
            if sys.stdin.readline().strip().lower() != "yes":
                raise Unusable("Nothing was erased.")
        _transact(chosen.database, chosen, erase)
    print(f"Class {class_id} is erased. Backups hold it until they expire.")


def _version_if_sound(backup: Path) -> int:
    try:
        return files.inspect(backup)
    except Unusable:
        return 0


def _list_backups(database: Path) -> None:
    kept = backups.listed(database)
    replaced = backups.listed(database, "replaced")
    if not kept:
        raise Unusable(f"There are no backups in {backups.folder(database)}. Name one: mathclub restore FILE")
    print('Backups, oldest first. "replaced" ones were set aside by a restore, and may be damaged.', *kept, sep="\n")
    if newest := next((path for path in reversed(kept) if path not in replaced and _version_if_sound(path)), None):
        print(f'\nTo go back to the newest sound one: mathclub restore "{newest}"')
