"""The bot as a child process."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil

from tests.load.standin import TOKEN

LAUNCH = Path(__file__).with_name("launch.py")


class Process:
    def __init__(self, standin, folder, program="mathclub"):
        self.standin, self.folder, self.program = standin, Path(folder), program
        self.database = self.folder / "mathclub.db"
        self.log, self.child = [], None

    async def spawn(self, *arguments, token=TOKEN):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("MATHCLUB")}
        scheme = "https" if self.standin.tls else "http"
        return await asyncio.create_subprocess_exec(
            *(sys.executable, LAUNCH, str(self.standin.port), str(self.standin.offset), self.program, *arguments),
            cwd=self.folder,
            env=environment | {"DISCORD_TOKEN": token, "PYTHONUTF8": "1", "STAND_IN_SCHEME": scheme},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def command(self, *arguments, **options):
        """Run another `mathclub` to its end. Returns its exit code and output."""
        child = await self.spawn(*arguments, **options)
        try:
            output, _ = await asyncio.wait_for(child.communicate(), 60)
        finally:
            if child.returncode is None:
                child.kill()
        return child.returncode, output.decode()

    async def start(self):
        self.standin.connected.clear()
        self.child = await self.spawn()
        self._reader = asyncio.create_task(self._read(self.child))
        try:
            await asyncio.wait_for(self.standin.connected.wait(), 60)
        except TimeoutError:
            raise AssertionError(f"the bot did not connect:\n{''.join(self.log[-30:])}") from None

    async def _read(self, child):
        async for line in child.stdout:
            self.log.append(line.decode())

    def strike(self):
        if self.child.returncode is None:
            self.child.kill()

    async def kill(self):
        self.strike()
        await self.ended()

    async def ended(self):
        await asyncio.wait_for(self._reader, 30)
        return await self.child.wait()

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            self.strike()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def memory(self):
        return psutil.Process(self.child.pid).memory_info().rss / 2**20

    @property
    def memory_with_workers(self):
        parent = psutil.Process(self.child.pid)
        total = parent.memory_info().rss
        for process in parent.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "bot.worker.main" in process.cmdline():  # until it has started, it shares its parent's memory
                    total += process.memory_info().rss
        return total / 2**20

    async def ready(self):
        await until(lambda: any("Connected as" in line for line in self.log), 60, "the bot to be ready")

    @property
    def cpu(self):
        return sum(psutil.Process(self.child.pid).cpu_times()[:2])

    @property
    def faults(self):
        return [line for line in self.log if " ERROR " in line or "Traceback" in line]

    def sql(self, query, *args):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(query, args).fetchall()

    def count(self, table, where="1"):
        return self.sql(f"SELECT count(*) FROM {table} WHERE {where}")[0][0]


async def until(test, seconds, what):
    for _ in range(int(seconds * 10)):
        if test():
            return
        await asyncio.sleep(0.1)
    raise AssertionError(f"after {seconds} s, still waiting for {what}")
