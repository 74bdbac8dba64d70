import io
import time
import zipfile
from contextlib import closing
from random import Random
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from bot.files import export
from bot.transactions.classes.roster import Person, Request
from bot.transactions.reports.periods import Scope
from db.database import connect
from tests.load import history


@pytest.fixture
def tx(tmp_path, monkeypatch):
    monkeypatch.setattr(export, "LARGEST_UPLOAD", 30_000)
    monkeypatch.setattr("bot.files.LARGEST_UPLOAD", 30_000)
    history.fill(tmp_path / "class.db", {1: history.Size(4, 2, 1000)}, Random(1))
    with closing(connect(tmp_path / "class.db", "UTC")) as tx:
        tx.now = time.time()
        yield tx


def test_no_workbook_is_too_large_for_discord_and_no_row_is_lost_between_them(tx):
    rest, files = export.Bookmark(export.ANSWERS_A_FILE), []
    while rest:
        part = export.class_part(tx, Scope(1, ZoneInfo("UTC")), rest)
        files.append(part.files[0].data)
        rest = part.rest
    assert max(map(len, files)) <= 30_000
    books = [openpyxl.load_workbook(io.BytesIO(file)) for file in files]
    assert sum(book["Answers"].max_row - 1 for book in books) == 1000
    assert sum(book["Results"].max_row - 1 for book in books) == 80


def test_a_personal_copy_too_large_for_discord_is_zipped(tx):
    person = Person(history.user_id(1, 0), "S", False, frozenset())
    file = export.personal_copy(tx, Request(1, person, 1, 1, 1, False))
    assert zipfile.ZipFile(io.BytesIO(file.data)).namelist() == ["my-math-club-data.json"]
