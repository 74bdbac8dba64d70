"""Files that come from people or go to them: decks, spreadsheets and pictures."""

from typing import NamedTuple

LARGEST_UPLOAD = 9_500_000  # Discord takes 10 MB


class File(NamedTuple):
    name: str
    data: bytes
