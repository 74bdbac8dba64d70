"""What a worker process runs: one job from standard input, and its result or refusal to standard output."""

import math
import os
import pickle
import shutil
import sys
import time
from contextlib import suppress
from threading import Thread

import psutil

from bot.rules.refusal import Refusal

# Low enough that play comes first. Any lower, and the computer's other programs would leave it next to nothing.
LOW_PRIORITY = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)


def main() -> None:
    bot_id, scratch, seconds, urgent = pickle.load(sys.stdin.buffer)
    Thread(target=_leave_with_the_bot, args=(bot_id, scratch), daemon=True).start()
    if sys.platform != "win32":
        import resource

        # The bot stops us sooner. This is for when it has been killed, and a library keeps that thread from running.
        resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(2 * seconds),) * 2)
    if not urgent:
        with suppress(psutil.AccessDenied):  # the bot's own priority is lower already
            psutil.Process().nice(LOW_PRIORITY)
    job = pickle.load(sys.stdin.buffer)
    try:
        outcome = job()
    except Refusal as refusal:
        outcome = refusal
    pickle.dump(outcome, sys.stdout.buffer)


def _leave_with_the_bot(bot_id: int, scratch: str) -> None:
    with suppress(psutil.NoSuchProcess):
        bot = psutil.Process(bot_id)
        while bot.is_running() and bot.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    main()
