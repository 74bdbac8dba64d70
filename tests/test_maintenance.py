import re
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import discord
import pytest

from bot.host import cli, first_contact, maintenance
from bot.host.settings import BadSetting
from db import backups, files, schema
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


def mount(monkeypatch, *drives):
    listed = [SimpleNamespace(mountpoint=str(place), fstype=kind) for place, kind in (("/", "ext4"), *drives)]
    monkeypatch.setattr("psutil.disk_partitions", lambda all: listed)


@pytest.mark.parametrize("kind", ["nfs4", "cifs", "smbfs", "fuse.sshfs"])
def test_a_network_drive_is_refused_by_the_bot_and_by_the_check(bare_folder, monkeypatch, capsys, kind):
    share = bare_folder.resolve() / "share"
    share.mkdir()
    (bare_folder / "link").symlink_to(share)
    monkeypatch.setenv("MATHCLUB_DATABASE", str(bare_folder / "link" / "club.db"))
    mount(monkeypatch, (share, "autofs"), (share, kind))
    with pytest.raises(SystemExit):
        maintenance.check()
    assert re.search("FIX  Database: .* network drive", capsys.readouterr().out)

    monkeypatch.setenv("DISCORD_TOKEN", "a.b.c")
    monkeypatch.setattr("sys.argv", ["mathclub"])
    monkeypatch.delattr("bot.host.cli.MathClub")  # it must never get as far as connecting
    with pytest.raises(SystemExit, match="network drive"):
        cli.main()
    assert list(share.iterdir()) == []


def test_only_the_drive_that_holds_the_database_matters(monkeypatch):
    mount(monkeypatch, ("/home", "nfs"), ("/home/club", "ext4"), ("/sr", "cifs"))
    places = [PurePosixPath(place) for place in ("/home/club/a.db", "/srv/a.db", "/home/clubs/a.db")]
    places += [PureWindowsPath(place) for place in (r"C:\club\a.db", r"\\?\C:\a.db", r"\\school\staff\a.db")]
    assert list(map(files.on_network, places)) == [False, False, True, False, False, True]
