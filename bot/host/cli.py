"""The `mathclub` command."""

import argparse
import asyncio
import gc
import logging
import signal
import sqlite3
import sys
from collections.abc import Coroutine
from contextlib import suppress
from importlib import metadata, util
from pathlib import Path
from typing import Any

import discord

from bot.app import MathClub
from bot.clock import now
from bot.host import first_contact, maintenance, settings
from bot.host.settings import BadSetting
from db import files, schema

YOUNG_OBJECTS = 50_000  # at its usual 700, the garbage collector keeps scanning what a move is still using


def main() -> None:
    arguments = _parser().parse_args()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # there is no voice here
    try:
        arguments.run(arguments)
    except (BadSetting, files.Unusable) as error:
        sys.exit(str(error))
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"{error}. Check that the file and its folder can be written, and that the disk has room.")
    except KeyboardInterrupt:
        pass


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("mathclub", description="With no command, connect to Discord and run the bot.")
    parser.add_argument("--version", action="version", version=metadata.version("mathclub"))
    parser.set_defaults(run=_serve)
    command = parser.add_subparsers(title="commands", metavar="COMMAND").add_parser

    demo = command("demo", help="try the bot in a simulated Discord, in your browser")
    demo.add_argument("--port", type=int, default=0, help="on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(run=_demo)
    command("check", help="test the settings, the database and the way to Discord").set_defaults(
        run=lambda _: maintenance.check()
    )
    backup = command("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", type=Path, help="where to (default: the backups folder)")
    backup.set_defaults(run=lambda arguments: maintenance.backup(arguments.file))
    restore = command("restore", help="go back to a backup, with the bot stopped")
    restore.add_argument("file", nargs="?", type=Path, help="leave out to list the backups")
    restore.set_defaults(run=lambda arguments: maintenance.restore(arguments.file))
    command("classes", help="list the classes that are stored").set_defaults(run=lambda _: maintenance.list_classes())
    erase = command("erase", help="erase a class, with the bot stopped")
    erase.add_argument("number", type=int, help="as `mathclub classes` shows it")
    erase.add_argument("--yes", action="store_true", help="do not ask first")
    erase.set_defaults(run=lambda arguments: maintenance.erase_class(arguments.number, arguments.yes))
    return parser


def _serve(arguments: argparse.Namespace) -> None:
    chosen = settings.load()
    token = chosen.checked_token()
    _start_logging(logging.INFO)
    gc.set_threshold(YOUNG_OBJECTS)

    async def serve() -> None:
        async with MathClub(chosen) as bot:
            await first_contact.connect(bot, token)

    with files.exclusive(chosen.database):
        schema.prepare(chosen.database, now())
        _until_stopped(serve())
    logging.getLogger(__name__).info("Stopped. Every match is saved.")


def _demo(arguments: argparse.Namespace) -> None:
    if util.find_spec("simcord") is None:
        sys.exit('The demo needs the `demo` extra. In the project\'s folder, run: pip install ".[demo]"')
    from simcord import SetupError

    from bot.demo.browser import serve

    _start_logging(logging.WARNING)
    try:
        _until_stopped(serve(arguments.port, not arguments.no_browser))
    except (OSError, SetupError) as error:
        sys.exit(f"The demo could not start: {error}. Try another --port, or leave it out.")


def _start_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")


def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """asyncio already turns Ctrl-C into a cancellation. SIGTERM gets the same."""

    async def run() -> None:
        task = asyncio.current_task()
        assert task
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await work

    with suppress(asyncio.CancelledError, KeyboardInterrupt):
        asyncio.run(run())
