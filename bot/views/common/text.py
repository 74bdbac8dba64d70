"""Words for messages, and making users' text safe to show in them."""

import re
import string
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate

ROOM = 232  # pixels of ordinary text inside a box, on a phone
_SPELLING = set("\u200c\u200d\u180e")  # invisible, but Persian, Indic and Mongolian names need them
_BREAK = "\u200b"  # keeps a mention, a link or an emoji's name from joining up
_FULL_STOP = re.compile(r"\.(?!\d)")  # as a line could break inside 0.5
_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in "\\*_~|`<>#[]()-"} | {"@": f"@{_BREAK}", ":": f"\\:{_BREAK}"})


def plain(text: str, most: int) -> str:
    """One short line, with no control or direction marks. For places where Discord reads no markup."""
    kept = " ".join(text.split())
    if not kept.isprintable():
        kept = "".join(c for c in kept if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in _SPELLING)
    return (kept if len(kept) <= most else cut(kept, most - 1) + "…").strip() or "Someone"


def cut(text: str, most: int) -> str:
    """Its start, ending between two whole letters: many scripts write one as several characters."""
    while 0 < most < len(text) and (
        unicodedata.category(text[most])[0] == "M" or _SPELLING & {*text[most - 1 : most + 1]}
    ):
        most -= 1
    return text[:most]


def _char_width(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(char) in "WF" or char in "→…✚━⏱⏭":
        return 22 if unicodedata.category(char) == "So" else 16
    return 11 if char.isupper() else 9.5


_WIDTHS = {char: _char_width(char) for char in string.printable + "−×÷✅💥💡"} | {
    char: pixels
    for chars, pixels in {"*\\": 0, " iljI.,:;'!()·": 4.6, "frt": 6.6, "MWmw@&%": 16}.items()
    for char in chars
}


def width(line: str) -> float:
    """Roughly how many pixels a line of ordinary text takes. Discord's own font is a little narrower."""
    return sum([_WIDTHS[char] if char in _WIDTHS else _char_width(char) for char in line])


def fitting(room: float, *wordings: str) -> str:
    """The first that stays on one line, or else the last."""
    for line in wordings[:-1]:
        if width(line) <= room:
            return line
    return wordings[-1]


def safe(text: str, most: int = 32) -> str:
    """Text that cannot ping, link or format. discord.py's own escaping lets all three through."""
    text = plain(text, most)
    escaped = text.translate(_ESCAPES)
    escaped = _FULL_STOP.sub(f".{_BREAK}", escaped).removesuffix(_BREAK)
    if not text.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return f"\u2068{escaped}\u2069"  # or a right-to-left name would reorder the sum beside it
    return escaped


def unescaped(text: str) -> str:
    """What `safe` gave, for a picture."""
    return re.sub(rf"\\(.)|{_BREAK}", r"\1", text)


def can_be_drawn(text: str) -> bool:
    """In a picture's font, which has Latin, Greek and Cyrillic letters and the usual signs."""
    return bool(
        re.fullmatch(r"[ -~\xa0-\u017e\u0391-\u03a1\u03a3-\u03ce\u0400-\u045f\u1ea0-\u1ef9‘’“”–—…−√→≤≥≠€]*", text)
    )


def count(number: int, one: str, many: str | None = None) -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def and_list(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def bar(share: float, length: int = 10) -> str:
    """Full only when it is really finished."""
    filled = min(length, int(length * share))
    return "🟩" * filled + "⬜" * (length - filled)


def duration(seconds: float) -> str:
    return count(round(seconds), "second") if seconds < 120 else count(round(seconds / 60), "minute")


def ordinal(place: int) -> str:
    return f"{place}{'th' if 11 <= place % 100 <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def medal(place: int) -> str:
    return {1: "🥇", 2: "🥈", 3: "🥉"}.get(place, f"`{place:>2}`")


def as_many_as_fit(items: Sequence[str], room: int, joint: str = ", ") -> list[str]:
    """With room left to say how many more there are."""
    lengths = accumulate(len(item) + len(joint) for item in items)
    return [item for item, length in zip(items, lengths, strict=True) if length - len(joint) <= room - 20]


def listing(items: Sequence[str], room: int = 1000, joint: str = ", ", more: int = 0) -> str:
    """As many as fit, then "and 4 more"."""
    shown = as_many_as_fit(items, room, joint)
    more += len(items) - len(shown)
    return joint.join([*shown, *([f"and {more} more"] if more else [])])


def permission_names(keys: Iterable[str]) -> str:
    """As Discord's settings have them."""
    names = ("View Channel" if key == "read_messages" else key.replace("_", " ").title() for key in keys)
    return ", ".join(names).replace(" In ", " in ")


def time_left(seconds: float) -> str:
    """To the minute, as it is not drawn again every second."""
    return f"{count(round(seconds / 60), 'minute')} left" if seconds > 60 else "Last minute"
