"""The number line as text art: three stretches of thirteen equal steps, with 0 in the very middle."""

from collections.abc import Iterable, Mapping

from bot.rules.cards import Card, number

STRETCHES = (range(-19, -6), range(-6, 7), range(7, 20))
ZERO = "🏠"


def draw(marks: Mapping[int, str], jump: Card | None = None, stretches: Iterable[range] = STRETCHES) -> str:
    """Each step is two characters wide, as is each emoji in `marks`."""
    marks = {0: ZERO, **marks}
    lines = []
    for stretch in stretches:
        lines.append("".join(marks.get(at) or _step(at, jump) for at in stretch))
        lines.append("".join(f"{number(at):>2}".ljust(4) for at in stretch[::2]).rstrip())
    return "\n".join(["```", *lines, "```"])


def _step(at: int, jump: Card | None) -> str:
    """The way there, then the tick. A jump is not drawn with < and >, which would read as false sums."""
    if jump is None:
        return " •"
    low, high = sorted((jump.a, jump.answer))
    arrow = "»" if jump.step > 0 else "«"
    return (arrow if low < at <= high else " ") + ("o" if at == jump.a else "•")


def around(position: int, reach: int) -> list[range]:
    return [stretch for stretch in STRETCHES if stretch[0] <= position + reach and position - reach <= stretch[-1]]
