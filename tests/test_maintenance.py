from pathlib import Path

import discord
import pytest

from bot import first_contact, maintenance
from bot.settings import BadSetting
from db import backups, schema
from db.files import Unusable


@pytest.fixture(autouse=True)
def database(bare_folder):
    schema.prepare(bare_folder / "mathclub.db", 0)
    return bare_folder / "mathclub.db"


def test_restore_refuses_the_wrong_folder_but_works_on_a_new_machine(database, monkeypatch, capsys):
    backup = backups.take(database, "daily", 0)
    monkeypatch.chdir(backup.parent)
    with pytest.raises(Unusable, match="folder where the bot runs"):
        maintenance.restore(backup)
    assert list(Path.cwd().iterdir()) == [backup]
    Path(".env").write_text("DISCORD_TOKEN=a.b")
    maintenance.restore(backup)
    assert f"to {Path('mathclub.db').resolve()}." in capsys.readouterr().out


def test_restore_tells_missing_from_damaged_and_suggests_a_sound_backup(database, capsys):
    sound, damaged = (backups.take(database, "daily", moment) for moment in (0, 1))
    damaged.write_bytes(damaged.read_bytes()[:20_000])
    for source, words in ((Path("typo.db"), "no file typo.db"), (damaged, "not a sound")):
        with pytest.raises(Unusable, match=words):
            maintenance.restore(source)
    maintenance.restore(None)
    assert capsys.readouterr().out.endswith(f'restore "{sound}"\n')


@pytest.mark.parametrize("name", ["copy", "copy.db", "copy.partial"])
def test_a_backup_can_have_any_name(name):
    maintenance.backup(Path(name))
    assert schema.version_of(Path(name)) == len(schema.migrations())


@pytest.mark.parametrize(("outer", "place"), [("", "in .env"), ("old.token", "in the environment")])
def test_a_rejected_token_is_to_be_replaced_where_it_came_from(monkeypatch, outer, place):
    monkeypatch.setenv("DISCORD_TOKEN", outer)
    with pytest.raises(BadSetting, match=place), first_contact.explaining_discord():
        raise discord.LoginFailure
