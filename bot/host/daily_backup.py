"""A backup every day that the bot runs."""

import asyncio
import logging
import sqlite3
from contextlib import suppress

from bot.rules.calendar import DAY
from bot.rules.refusal import Refusal
from bot.scheduler import Wait
from bot.transactions.matches import recovery
from db import Database, backups
from db.files import Unsound, Unusable

log = logging.getLogger(__name__)


async def back_up_daily(db: Database, wait: Wait) -> None:
    while True:
        pause = 3600
        try:
            await asyncio.to_thread(backups.take_if_due, db.path, db.clock())
        except Unsound as damage:
            log.error("%s Earlier backups are all kept.", damage)
            with suppress(Refusal):
                await db.run(recovery.warn_of_damage)
            pause = DAY
        except (OSError, sqlite3.Error, Unusable) as error:
            log.warning("The daily backup failed, and will be tried again in an hour: %s", error)
        await wait(asyncio.sleep(pause))
