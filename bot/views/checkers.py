"""How Number Line Checkers looks."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.rules.cards import Card, number, signed
from bot.rules.checkers import END, MOST_TURNS, Buttons, Checkers, News, Options
from bot.rules.game import Mark
from bot.views.feedback import solution
from bot.views.screen import BLUE, RED, Button, Rows, route
from bot.views.text import count

TITLE = "Number Line Checkers"
USUAL_CLOCK = "45 seconds"
TOKENS = ("🔴", "🔷")
_LANDMARKS = (15, 10, 5, -5, -10, -15)

RULES = f"""\
{TOKENS[0]} red and {TOKENS[1]} blue each have five buttons on 0, on a line from −19 to +19.

Each turn you get a card. Pick a button and **say where it lands**.
💥 Jump over the other colour to **keep** those buttons. 0 is safe.
🏁 Go past either end to **keep** your own.
💡 A wrong sum sends that button back to 0. In strict games, a third gives it away.
🚧 You cannot land on another button.

When one colour is off the line, whoever has kept more wins.

**Example**
The card is +7. You are {TOKENS[0]} on −3, with {TOKENS[1]} on 2. Say **4**: you jump over the blue button and keep it.
Start with `/checkers play`."""


def describe(options: Options) -> list[str]:
    cards = "Add and subtract cards" if options.subtract else "Cards from −9 to +9"
    return [cards, *["strict: a third mistake gives the button away"] * options.strict]


def colour(game: Checkers) -> int:
    return (RED, BLUE)[game.side]


def progress(game: Checkers) -> str:
    return f"turn {game.turns + (not game.outcome)}" + f" of {MOST_TURNS}" * (game.turns >= MOST_TURNS - 20)


def score(game: Checkers, side: int) -> str:
    # Mistakes are shown only when they matter: a running count would shame a struggling student.
    deciding = game.outcome and game.outcome.counts and game.kept[0] == game.kept[1]
    return f"{game.kept[side]} kept" + (f", {count(game.misses(side), 'mistake')}" if deciding else "")


def story(game: Checkers, names: Sequence[str]) -> list[str]:
    # Earlier turns stay up if they hold a worked jump, or went by too fast to read.
    quick = game.options.computer or any(news.mark is None for news in game.news[-1:])
    earlier = [news for news in game.news[:-1] if quick or news.mark is Mark.WRONG]
    return [_told(news, names[news.side]) for news in (*earlier, *game.news[-1:])]


def _told(news: News, name: str) -> str:
    card = news.card
    if news.mark is None:
        return f"🚧 {name} is skipped: every move for {_card(card)} lands on a button."
    if news.mark is Mark.TIMEOUT:
        return f"⏰ Time ran out for {name}."
    if news.mark is Mark.WRONG:
        fate = "goes to the other side (strict)" if news.forfeited else "is back on 0" if card.a else "stays on 0"
        return f"💡 Not this time, {name}.\n{solution(card)}\nThat button {fate}."
    lines = [f"✅ {name}: **{card.solved}**"]
    if news.blocked:
        lines.append(f"🚧 {number(card.answer)} is taken. Choose again.")
    if news.captured:
        lines.append(f"💥 Captured {TOKENS[1 - news.side]} on {', '.join(map(number, news.captured))}")
    if abs(card.answer) > END:
        lines.append("🏁 Past the end: button kept!")
    return "\n".join(lines)


def art(game: Checkers, alone: bool) -> str:
    return "\n".join(["```", *_number_line(game), "```"])


def _number_line(game: Checkers) -> list[str]:
    """Upright, like a thermometer: 39 positions do not fit across a phone. Emoji come last, so nothing shifts."""
    last = next((news for news in reversed(game.news) if news.mark), None)
    moved = last if last and last.mark is Mark.RIGHT and not last.blocked else None
    notes = {}
    if moved:
        arrow = "↑" if moved.card.step > 0 else "↓"
        notes = dict.fromkeys(moved.captured, "💥") | {moved.card.answer: f" {arrow} from {number(moved.card.a)}"}
    shown = {END, 0, -END, *game.buttons[0], *game.buttons[1], *(at for at in notes if abs(at) <= END)}
    # Landmarks keep the line roughly to scale. One right beside a button would only add height.
    shown |= {mark for mark in _LANDMARKS if shown.isdisjoint((mark - 1, mark + 1))}
    rows = []
    for at in sorted(shown, reverse=True):
        pieces = "".join(TOKENS[side] * game.buttons[side].count(at) for side in (0, 1))
        if at == 0:
            rows.append(f"  0 ╪═ {_fresh(game.buttons)}")
        else:
            tick = {END: "┬", -END: "┴"}.get(at, "┼")
            rows.append(f"{signed(at):>3} {tick}{'─' if pieces else ' '} {pieces}{notes.get(at, '')}".rstrip())
    return rows


def _fresh(buttons: Sequence[Buttons]) -> str:
    return " ".join(f"{TOKENS[side]}×{n}" for side in (0, 1) if (n := buttons[side].count(0)))


def _card(card: Card, spelled: bool = False) -> str:
    if card.op == "-":
        return f"subtract {number(card.b)}"
    return f"add {number(card.b)}" if spelled else signed(card.b)


def prompt(game: Checkers, name: str) -> tuple[list[str], str]:
    """Whose turn it is and their card; then what they should do."""
    card = f"Card: {_card(game.card, game.options.subtract)}"
    size = "##" if game.options.subtract else "#"
    return [f"### {TOKENS[game.side]} {name}'s turn", f"{size} {card}"], "Tap a button, or use `/move`."


def buttons(game: Checkers, match_id: int) -> Rows:
    """Blocked buttons are offered too: leaving one out would give away where it lands."""
    style = (ButtonStyle.danger, ButtonStyle.primary)[game.side]
    row = [
        Button(f"From {number(start)}", route("button", match_id, game.turn, start), style)
        for start in sorted(set(game.mine))
    ]
    return [row[:3], row[3:]] if len(row) > 2 else [row]
