"""Reading a board as a student would: from the message alone. Shared by the flow and load tests."""

import re
from dataclasses import dataclass
from operator import add, floordiv, mul, sub

from bot.rules.cards import Sum
from bot.rules.cards.sums import Blank

NUMBER = r"[−+]?\d+"
WORK_OUT = {"+": add, "-": sub, "×": mul, "÷": floordiv, "²": pow}
WORK_OUT |= {"√": lambda a, _: round(a**0.5), "%": lambda a, b: a * b // 100}


def integer(text):
    return int(text.replace("−", "-"))


def parts_of(message):
    """Every component of a message or form, in reading order."""
    for component in message.get("components") or []:
        yield component
        yield from parts_of(component)


def text_of(message):
    """Everything a raw message payload shows."""
    parts = [message.get("content") or ""]
    for embed in message.get("embeds", []):
        parts += [embed.get("title") or "", embed.get("description") or ""]
        parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", [])]
        parts.append(embed.get("footer", {}).get("text", ""))
    parts += [part["content"] for part in parts_of(message) if part["type"] == 10]
    return "\n".join(filter(None, parts))


def label_of(button):
    """An open square goes by its number, and any other tile by its name."""
    return button.get("label") or button["emoji"]["name"].removeprefix("open_square_")


def buttons_of(message):
    return {label_of(b): b["custom_id"] for b in parts_of(message) if b["type"] == 2 and not b.get("disabled")}


def tiles_in(text):
    return re.findall(r"<:(\w+):\d+>", text)


def grid_of(message):
    return [label_of(b) for b in parts_of(message) if b["type"] == 2][:9]


def number_line(text):
    """What is on each position that the tiles name, in the order in which they first name it."""
    drawn = {}
    for look, minus, digits in re.findall(r"<:([a-z_]+?)_(minus_)?(\d+):", text):
        drawn.setdefault(-int(digits) if minus else int(digits), look)
    return drawn


@dataclass
class Board:
    text: str
    buttons: dict

    @classmethod
    def of(cls, message):
        board = cls(text_of(message), buttons_of(message))
        return board if re.search(r"Match \d+$", board.text) else None

    @property
    def match_id(self):
        return int(self.text.rsplit(" ", 1)[1])

    @property
    def player(self):
        """Whose turn it is."""
        found = re.search(r"\*\*(?:STEAL! )?([^\n]+?)'s turn\*\*", self.text)
        return found and found[1]

    @property
    def card(self):
        if found := re.search(
            rf"({NUMBER}) ([+−×÷]|%(?= of))(?: of)? \(?({NUMBER})\)? = \?", self.text.replace("%", " %")
        ):
            return Sum(integer(found[1]), found[2].replace("−", "-"), integer(found[3]))
        if found := re.search(r"[#·] (?:(\d+)²|√(\d+)) = \?", self.text):
            return Sum(int(found[1] or found[2]), "²" if found[1] else "√", 2)
        if found := re.search(r"[#·] (?:\? × (\d+)|(\d+) × \?) = (\d+)", self.text):
            shown = int(found[1] or found[2])
            hidden = int(found[3]) // shown
            return Sum(hidden, "×", shown, Blank.FIRST) if found[1] else Sum(shown, "×", hidden, Blank.SECOND)
        return None

    @property
    def answer(self):
        card = self.card
        return card and (card.answer if card.missing_number else WORK_OUT[card.op](card.a, card.b))

    @property
    def to_go_on(self):
        """In practice, after a miss: a second miss, the answer to copy, or a guided step's. Otherwise None."""
        if found := re.search(rf"Type \*\*({NUMBER})\*\* to go on", self.text):
            return integer(found[1])
        if "together.**" in self.text:
            return self.answer
        return 99_999 if "### 💡" in self.text else None

    @property
    def step(self):
        return self._step_after("Card: ")

    @property
    def next_step(self):
        return self._step_after(r"Next[^:\n]*: \*\*")

    def _step_after(self, words):
        found = re.search(rf"{words}(add |subtract )?({NUMBER})", self.text)
        return found and integer(found[2]) * (-1 if found[1] == "subtract " else 1)

    @property
    def waiting_pieces(self):
        """Where the side that is not on turn has any."""
        colour = "red" if "🔴 Next" in self.text else "blue"
        return sorted(
            {-int(n) if minus else int(n) for minus, n in re.findall(rf"<:{colour}_on_(minus_)?(\d+)", self.text)}
        )

    @property
    def numbers(self):
        return [integer(label) for label in self.buttons if re.fullmatch(NUMBER, label)]

    @property
    def squares(self):
        return [] if self.step else self.numbers

    @property
    def placing(self):
        return "Pick a square" in self.text

    @property
    def starts(self):
        """The mover's pieces that can land, whether the board is in tiles or plain text."""
        pieces = re.findall(r"(?:<:(?:red|blue)_on_|[🔴🟦])(minus_|−)?(\d+)", self.text)
        taken = {-int(digits) if minus else int(digits) for minus, digits in pieces} - {0}
        return [start for start in self.numbers if start + self.step not in taken]


def seconds_in(form):
    """The time that a form gives."""
    found = re.search(r"\*\*(\d+) s\*\*", form)
    return found and int(found[1])


def sides_in(text):
    """The names on a Tic Math Toe board, by token."""
    return dict(reversed(re.findall(r"<:(plus|minus):\d+> \*\*([^*']+)\*\*", text)))


def cards_on(form):
    """A sheet's, by the name of each one's field."""
    return {part["component"]["custom_id"]: Board(f"# {part['label']}", {}).card for part in form["components"]}
