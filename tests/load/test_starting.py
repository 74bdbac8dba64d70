"""A host whose bot cannot start is told the real cause, by `mathclub` and by `mathclub check`."""

import ssl

import pytest
import trustme

from tests.load.process import Process
from tests.load.standin import Failure, StandIn

both_commands = pytest.mark.parametrize("command", [(), ("check",)], ids=["run", "check"])


async def failure(bot, *command, **options):
    code, output = await bot.command(*command, **options)
    assert code == 1
    assert "Traceback" not in output
    return output


async def test_check_passes_when_all_is_well(standin, bot):
    code, output = await bot.command("check")
    assert code == 0
    assert [line[:2] for line in output.splitlines()] == ["ok"] * 3


@pytest.mark.parametrize("block", ["refuse", "show_a_warning_page"])
@pytest.mark.parametrize(("host", "words"), [("resume", "*.discord.gg"), ("files", "cdn.discordapp.com")])
@pytest.mark.slow
async def test_check_tries_every_host_that_the_bot_needs(standin, bot, host, words, block):
    standin.blocked, standin.block = {host}, getattr(standin, block)
    [problem] = [line for line in (await failure(bot, "check")).splitlines() if line.startswith("FIX")]
    assert words in problem
    assert ("reconnect" in problem, "decks" in problem) == (host == "resume", host == "files")


@both_commands
@pytest.mark.parametrize(("token", "words"), [("", "DISCORD_TOKEN is not set"), ("wrong.token", "rejected DISCORD")])
@pytest.mark.slow
async def test_a_missing_or_rejected_token(bot, command, token, words):
    output = await failure(bot, *command, token=token)
    assert words in output
    assert "Reset Token" in output
    assert "wrong.token" not in output


async def test_no_way_to_discord(tmp_path):
    async with StandIn() as standin:
        bot = Process(standin, tmp_path)
    assert "Could not reach Discord" in await failure(bot)


@both_commands
async def test_a_filter_that_refuses_websockets(standin, bot, command):
    standin.blocked = {"gateway"}
    assert "(a websocket) does not get through" in await failure(bot, *command)


@both_commands
async def test_a_certificate_that_is_not_trusted(tmp_path, command):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    async with StandIn(tls) as standin:
        assert "does not trust the certificate" in await failure(Process(standin, tmp_path), *command)


@pytest.mark.parametrize(("status", "words"), [(400, "error 50035"), (503, "having trouble")])
async def test_commands_that_discord_does_not_take(standin, bot, status, words):
    async def weather(method, path, apply):
        if path.endswith("/commands"):
            raise Failure(status, 50035)
        return apply()

    standin.weather = weather
    output = await failure(bot)
    assert words in output
    assert "internet connection" not in output
