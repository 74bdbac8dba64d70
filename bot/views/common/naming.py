"""What a deck is called, and a player, which depends on who is reading and on who else is there."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from anyascii import anyascii

from bot.rules.cards import OWN_LEVEL
from bot.rules.cards.decks import BUILT_IN
from bot.views.common.text import cut, plain, safe, width
from db import Class, Naming, Player

COMPUTER = "Computer"
_BLANKS = str.maketrans("", "", "\u115f\u1160\u3164\uffa0\u2800")  # letters and signs that draw nothing
_UNSEEN_MARK = re.compile("VARIATION SELECTOR|GRAPHEME JOINER|VOWEL INHERENT")
_TAGGED = re.compile(r"#\d+$")
_WHOLE = 200  # letters: more than a real name and a Discord name together
_LETTER = 9.5  # pixels


def told_apart(named: Sequence[tuple[int | None, str]], most: int) -> list[str]:
    """Names of about `most` letters, no two alike. Those that would be get the last digits of their Discord id."""
    names = [_shortened(_visible(name), most) if user_id else "Someone" for user_id, name in named]
    looks = list(map(_look, names))
    misleading = _misleading(looks)
    if not misleading:
        return names
    unclear = {
        user_id: _visible(name) or "Player"
        for (user_id, name), look in zip(named, looks, strict=True)
        if user_id and look in misleading
    }
    tagged = _with_digits(unclear, most)
    return [tagged.get(user_id or 0, name) for (user_id, _), name in zip(named, names, strict=True)]


def _misleading(looks: Iterable[str]) -> set[str]:
    """Those that two people share, or that could pass for a name that we give."""
    taken = {COMPUTER.casefold(), "someone", ""}
    misleading = set()
    for look in looks:
        if look in taken or _TAGGED.search(look):
            misleading.add(look)
        taken.add(look)
    return misleading


def _with_digits(names: dict[int, str], most: int) -> dict[int, str]:
    digits = next(n for n in range(2, 21) if len({str(user_id)[-n:] for user_id in names}) == len(names))
    return {who: f"{_shortened(name, max(6, most - digits - 2))} #{str(who)[-digits:]}" for who, name in names.items()}


def _look(name: str) -> str:
    """What two names that look the same have in common."""
    if name.isascii() and name.isprintable():  # all of it draws, but for the spaces
        return "".join(name.lower().split())
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_BLANKS)
    return folded if folded.isalnum() else "".join(filter(_draws, folded))


def _draws(char: str) -> bool:
    """A vowel sign does, in many scripts. A variation selector does not."""
    kind = unicodedata.category(char)[0]
    return kind in "LNPS" or (kind == "M" and not _UNSEEN_MARK.search(unicodedata.name(char, "")))


def sort_key(name: str) -> tuple[list[str], str]:
    """Émile comes among the Es, and Sam 2 before Sam 10. Other scripts follow, each in its own order."""
    letters = (anyascii(c) if unicodedata.name(c, "").startswith("LATIN") else c for c in _decomposed(name))
    words = re.findall(r"\d+|[^\W\d_]+", "".join(letters).casefold())
    return [word.zfill(20) if word.isdecimal() else word for word in words], name


def _decomposed(name: str) -> str:
    """Without accents, and without the apostrophe of O'Brien."""
    return "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c) and c not in "'’\\")


def _visible(name: str) -> str:
    return plain(name.translate(_BLANKS), _WHOLE) if _look(name) else ""


def _shortened(name: str, most: int) -> str:
    """Keeps the end too, which is often where two long names differ."""
    shown = name
    head = min(most, len(name)) - 3
    while head > 0 and (len(shown) > most or width(shown) > most * _LETTER):
        shown = f"{cut(name, head).rstrip()}…{name[len(cut(name, len(name) - 2)) :].lstrip()}"
        head -= 1
    return shown


class Names:
    """A roster's names, by roster number."""

    def __init__(self, roster: Mapping[int, Player]) -> None:
        self._roster = roster
        self._by_length: dict[int, dict[int, str]] = {}

    def raw(self, player: int, most: int) -> str:
        """Their Discord name, for places where Discord reads no markup."""
        if most not in self._by_length:
            names = told_apart([(p.user_id, p.name) for p in self._roster.values()], most)
            self._by_length[most] = dict(zip(self._roster, names, strict=True))
        return self._by_length[most][player]

    def public(self, player: int, most: int = 24) -> str:
        return safe(self.raw(player, most), _WHOLE)

    def in_rankings(self, player: int, klass: Class, alias: str | None = None, since: float = math.inf) -> str:
        """A tournament has its own `alias` for them. They keep an alias if their naming has changed `since`."""
        person = self._roster[player]
        if person.unlisted:
            return "Someone"
        aliased = person.uses_alias or klass.naming is Naming.ALIASES or person.renamed_in(klass) > since
        return (alias or person.alias) if aliased else self.public(player)

    @cached_property
    def _in_full(self) -> dict[int, str]:
        times = Counter(_look(person.known_as) for person in self._roster.values())
        people = [
            (
                p.user_id,
                f"{p.known_as} ({p.name})" if times[_look(p.known_as)] > 1 and p.name != p.known_as else p.known_as,
            )
            for p in self._roster.values()
        ]
        return dict(zip(self._roster, told_apart(people, _WHOLE), strict=True))

    def in_full(self, player: int) -> str:
        """For teachers and parents: their real name if they have one, never shortened, and like nobody else's."""
        person = self._roster[player]
        return self._in_full[player] if person.user_id else "(moved)" if person.moved_to else "(erased)"

    def in_reports(self, player: int) -> str:
        return safe(self.in_full(player), _WHOLE)

    def in_order(self, players: Iterable[int]) -> list[int]:
        return sorted(players, key=lambda player: sort_key(self.in_full(player)))

    def listed(self, players: Iterable[int]) -> list[str]:
        return [self.in_reports(player) for player in self.in_order(players)]

    def with_discord_name(self, player: int) -> str:
        person = self._roster[player]
        return f"{person.real_name} ({self.raw(player, _WHOLE)})" if person.real_name else self.in_full(player)

    def for_teacher(self, player: int) -> str:
        person = self._roster[player]
        return (
            f"{safe(person.real_name, _WHOLE)} ({self.public(player, _WHOLE)})"
            if person.real_name
            else self.in_reports(player)
        )


def raw_deck_title(name: str) -> str:
    if name == OWN_LEVEL.name:
        return "Cards at each player's own level"
    return BUILT_IN[name].title if name in BUILT_IN else name


def deck_title(name: str) -> str:
    return safe(raw_deck_title(name), 40)
