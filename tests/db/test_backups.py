import os

import pytest

from bot.rules.calendar import DAY
from db import backups
from db.files import Unsound
from tests.storage import sql, zero_a_page


def run_for(path, days):
    for day in days:
        backups.take_if_due(path, day * DAY)


def days_kept(path, kind=None):
    return [backups.taken_at(backup) / DAY for backup in backups.listed(path, kind)]


def test_a_few_backups_are_kept_and_none_for_ever(path):
    backups.take(path, "manual", 0)
    run_for(path, range(1, 31))
    assert days_kept(path) == [0, *range(24, 31)]
    run_for(path, [31])
    assert days_kept(path) == list(range(25, 32))


def test_a_copy_of_damage_is_not_kept_and_replaces_nothing(path):
    run_for(path, range(1, 8))
    zero_a_page(path, "attempts")
    for day in range(8, 50):
        with pytest.raises(Unsound, match="mathclub restore"):
            run_for(path, [day])
    assert days_kept(path) == list(range(1, 8))
    assert len(list(backups.folder(path).iterdir())) == 7


def test_after_six_weeks_off_there_is_a_week_in_which_to_go_back(path):
    run_for(path, range(1, 8))
    backups.take(path, "manual", 7 * DAY)
    run_for(path, [49])
    assert days_kept(path) == [2, 3, 4, 5, 6, 7, 7, 49]
    run_for(path, range(50, 55))
    assert days_kept(path)[:2] == [7, 7]
    run_for(path, [55])
    assert days_kept(path) == list(range(49, 56))


def test_a_backup_with_its_own_name_is_listed_and_expires_but_other_files_are_left(path):
    run_for(path, [1])
    named, notes = backups.folder(path) / "before half term", backups.folder(path) / "notes.db"
    backups.copy(path, named)
    notes.write_text("mine")
    for file in (named, notes):
        os.utime(file, (2 * DAY, 2 * DAY))
    run_for(path, range(2, 33))
    assert backups.listed(path)[0] == named
    run_for(path, [33])
    assert not named.exists()
    assert notes.exists()


def test_no_page_of_a_long_deck_can_be_zeroed_unnoticed(path):
    cards = str([[n, "+", n] for n in range(500)])
    sql(path, "INSERT INTO decks VALUES (1, 'long', 'Long', ?)", cards)
    whole = path.read_bytes()
    start = whole.index(cards[-40:].encode()) // 4096 * 4096
    path.write_bytes(whole[:start] + bytes(4096) + whole[start + 4096 :])
    with pytest.raises(Unsound):
        backups.take(path, "daily", 0)
