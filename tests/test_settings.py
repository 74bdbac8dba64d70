from pathlib import Path

import pytest

from bot.host import settings
from bot.host.settings import BadSetting

EXAMPLE = (Path(__file__).parents[1] / ".env.example").read_text()
pytestmark = pytest.mark.usefixtures("bare_folder")


def load(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return settings.load()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=a.b-c", 'export DISCORD_TOKEN = "a.b-c" ', "discord_token=a.b-c # née"]
)
def test_env_as_people_save_it(line, encoding):
    for end in ("\n", "\r\n", "\r"):
        loaded = load(f"{line}{end}MATHCLUB_TIMEZONE=europe/london{end}", encoding)
        assert loaded.checked_token() == "a.b-c"
        assert loaded.zone == "Europe/London"
        assert "a.b-c" not in repr(loaded)


def test_the_example_holds_the_defaults_and_the_environment_wins(monkeypatch):
    assert settings.load() == load(EXAMPLE)
    assert all(f"\n{name}=" in EXAMPLE for name in settings.NAMES)
    monkeypatch.setenv("DISCORD_TOKEN", "outer")
    assert load("DISCORD_TOKEN=inner").token == "outer"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "DISCORD_TOKEN is not set"),
        ("# a note\n\nsecret.token", "Line 3 of .env"),
        ("DISCORD_TOKEN: secret.token", "Line 1 of .env"),
        ("DISCORD_TOKEN=“secret.token”", "odd character"),
        ("MATHCLUB_TIME_ZONE=UTC", "not a setting"),
        ("MATHCLUB_TIMEZONE=secret", "not a time zone"),
        ("MATHCLUB_DATABASE=.", "names a folder"),
        ("MATHCLUB_DATABASE=~secret/a.db", "in full"),
        ("MATHCLUB_TIMEZONE=Etc/GMT+9", "not a time zone"),
        ('MATHCLUB_DATABASE="C:\\new\\a.db"', "backslashes"),
    ],
)
def test_a_bad_setting_says_what_to_do_and_quotes_no_value(text, words):
    with pytest.raises(BadSetting, match=words) as caught:
        load(text).checked_token()
    assert "secret" not in str(caught.value)
