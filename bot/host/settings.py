"""The host's settings, from the environment or `.env`."""

import io
import os
from dataclasses import dataclass, field
from pathlib import Path

import ftfy
from dotenv.parser import parse_stream

from bot.rules.calendar import zone_named

NAMES = ("DISCORD_TOKEN", "MATHCLUB_DATABASE", "MATHCLUB_TIMEZONE")
NEW_TOKEN = "Get one at https://discord.com/developers/applications, under your app > Bot > Reset Token"


class BadSetting(Exception):
    """The text says what to do. It never quotes a value, which could be the token."""


@dataclass(frozen=True)
class Settings:
    database: Path
    zone: str = "UTC"
    token: str = field(default="", repr=False)
    sample: bool = False  # the demo marks its figures as sample data

    def checked_token(self) -> str:
        if not self.token:
            raise BadSetting(
                f"DISCORD_TOKEN is not set. {NEW_TOKEN}, and put DISCORD_TOKEN=... in a file named .env in this "
                "folder. `mathclub demo` needs no token."
            )
        if not (self.token.isascii() and self.token.isprintable()) or " " in self.token:
            raise BadSetting("DISCORD_TOKEN has a space or an odd character in it. Paste the token again, by itself.")
        return self.token


def given() -> dict[str, str]:
    return _read(Path(".env")) | {name: os.environ[name].strip() for name in NAMES if os.environ.get(name)}


def load() -> Settings:
    values = given()
    zone = zone_named(values.get("MATHCLUB_TIMEZONE") or "UTC")
    if zone is None:
        raise BadSetting(
            "MATHCLUB_TIMEZONE is not a time zone that I take. Use a city, such as Europe/London or America/Chicago."
        )
    database = values.get("MATHCLUB_DATABASE") or "mathclub.db"
    if not database.isprintable():
        raise BadSetting("MATHCLUB_DATABASE has backslashes inside double quotes. Leave the quotes out.")
    try:
        path = Path(database).expanduser().resolve()
    except RuntimeError:
        raise BadSetting("MATHCLUB_DATABASE is not a path that can be followed. Write it out in full.") from None
    if path.is_dir():
        raise BadSetting("MATHCLUB_DATABASE names a folder. Give a file inside it, such as data/mathclub.db.")
    return Settings(path, zone, values.get("DISCORD_TOKEN", ""))


def _read(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        text, _ = ftfy.guess_bytes(path.read_bytes())
    except UnicodeDecodeError:
        raise BadSetting(".env is not a plain text file. Save it again as UTF-8 text.") from None
    values = {}
    for binding in parse_stream(io.StringIO(text, newline=None)):
        blank = len(binding.original.string) - len(binding.original.string.lstrip())
        line = binding.original.line + binding.original.string[:blank].count("\n")
        name = (binding.key or "").upper()
        if binding.error or (name and binding.value is None):
            raise BadSetting(f"Line {line} of .env should look like NAME=value. See .env.example.")
        if name.startswith("MATHCLUB") and name not in NAMES:
            raise BadSetting(f"Line {line} of .env is not a setting. The settings are {', '.join(NAMES)}.")
        if value := (binding.value or "").strip():
            values[name] = value
    return values
