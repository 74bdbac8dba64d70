"""Reading a board as a student would: from the message alone. Shared by the flow and load tests."""

import re
from dataclasses import dataclass

NUMBER = r"[−+]?\d+"


def integer(text):
    return int(text.replace("−", "-"))


def text_of(message):
    """Everything a raw message payload shows."""
    parts = [message.get("content") or ""]
    for embed in message.get("embeds", []):
        parts += [embed.get("title") or "", embed.get("description") or ""]
        parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", [])]
        parts.append(embed.get("footer", {}).get("text", ""))
    return "\n".join(filter(None, parts))


def buttons_of(message):
    rows = message.get("components", [])
    return {b["label"]: b["custom_id"] for row in rows for b in row["components"] if not b.get("disabled")}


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
        found = re.search(r"^(?:### |\*\*)\S+ (.+?)(?:'s turn|, pick a square| can take this card)", self.text, re.M)
        return found and found[1]

    @property
    def answer(self):
        found = re.search(rf"({NUMBER}) ([+−]) \(?({NUMBER})\)? = \?", self.text)
        return found and integer(found[1]) + integer(found[3]) * (1 if found[2] == "+" else -1)

    @property
    def step(self):
        found = re.search(rf"Card: (add |subtract )?({NUMBER})", self.text)
        return found and integer(found[2]) * (-1 if found[1] == "subtract " else 1)

    @property
    def squares(self):
        return [int(label) for label in self.buttons if label.isdigit()]

    @property
    def starts(self):
        """The mover's buttons that can land."""
        taken = {integer(at) for at in re.findall(rf"^ *({NUMBER}) .─ ", self.text, re.M)}
        starts = [integer(label.removeprefix("From ")) for label in self.buttons if label.startswith("From ")]
        return [start for start in starts if start + self.step not in taken]

    @property
    def seconds(self):
        found = re.search(r"\*\*(\d+) s\*\*", self.text)
        return found and int(found[1])
