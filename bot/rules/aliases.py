"""Generated names for leaderboards. Students cannot type their own, so none needs moderating."""

from collections.abc import Iterable, Set
from itertools import count, product
from random import Random

_FIRST = "Amber Arctic Bold Bright Cobalt Cosmic Crimson Electric Golden Jade Lunar Neon Nimble Silver Solar Swift"
_SECOND = "Badger Comet Condor Dolphin Falcon Fox Gecko Heron Jaguar Kestrel Lynx Meteor Orca Otter Raven Tiger"
_ALIASES = [" ".join(words) for words in product(_FIRST.split(), _SECOND.split())]


def one_off_aliases(players: Iterable[int], seed: int) -> dict[int, str]:
    """For one tournament. Anyone watching its tables could work out who these are, so they must not last."""
    names = [f"{word} {digit}" for word, digit in product(_SECOND.split(), range(1, 10))]
    Random(seed).shuffle(names)
    return dict(zip(players, names, strict=False))


def new_alias(taken: Set[str], dice: Random) -> str:
    suffixes = (f" {number}" if number > 1 else "" for number in count(1))
    free = ([alias + suffix for alias in _ALIASES if alias + suffix not in taken] for suffix in suffixes)
    return dice.choice(next(filter(None, free)))
