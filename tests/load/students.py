"""People using the stand-in. They know only what the messages show."""

import asyncio
from typing import NamedTuple

from tests.load.standin import APP, BUTTON, COMMAND, FORM, MODAL, Interaction, member, user
from tests.reading import Board, buttons_of


class User(int):
    """An option that names a member."""


class Move(NamedTuple):
    user_id: int
    answer: int | str | None  # None places a token
    interaction: Interaction


class Students:
    def __init__(self, standin, dice):
        self.standin, self.dice = standin, dice
        self.deliver = standin.dispatch
        self.moves, self.took, self.missed, self.forms = None, [], 0, 0

    async def typing(self):
        """Between opening a form and sending it."""

    async def _send(self, kind, user_id, channel, data, source=None, teacher=False):
        interaction, event = self.standin.interaction(kind, user_id, channel, data, source, teacher)
        await self.deliver("INTERACTION_CREATE", event)
        await asyncio.wait([interaction.answered], timeout=3.1)
        if interaction.kind:
            self.took.append(interaction.took)
        else:
            self.missed += 1
        return interaction

    async def slash(self, user_id, channel, command, teacher=False, **options):
        kinds = {User: 6, bool: 5, int: 4, str: 3}
        filled = [
            {"name": k, "type": kinds[type(v)], "value": str(v) if type(v) is User else v} for k, v in options.items()
        ]
        root, *rest = command.split()
        for name in rest:
            filled = [{"name": name, "type": 1, "options": filled}]
        named = [value for value in options.values() if type(value) is User]
        resolved = {"users": {str(n): user(int(n)) for n in named}, "members": {str(n): member(int(n)) for n in named}}
        data = {"id": str(APP), "name": root, "type": 1, "options": filled, "resolved": resolved}
        return await self._send(COMMAND, user_id, channel, data, teacher=teacher)

    def _channel(self, message):
        return self.standin.channels[int(message["channel_id"])]

    async def click(self, user_id, message, label, teacher=False):
        data = {"custom_id": buttons_of(message)[label], "component_type": 2}
        return await self._send(BUTTON, user_id, self._channel(message), data, message, teacher)

    async def _fill_in(self, user_id, message, label, value):
        channel, opened = self._channel(message), await self.click(user_id, message, label)
        if opened.kind != MODAL:
            return opened
        self.forms += 1
        await self.typing()
        field = {"type": 18, "component": {"type": 4, "custom_id": "value", "value": str(value)}}
        return await self._send(
            FORM, user_id, channel, {"custom_id": opened.data["custom_id"], "components": [field]}, message
        )

    async def start(self, first, second, channel, game, **options):
        """Returns the board."""
        invitation = await self.slash(first, channel, f"{game} play", opponent=User(second), **options)
        return (await self.click(second, invitation.message, "Accept")).message

    async def move(self, message, *, slips=0.0, typing=0.0, board=None):
        """Do what the board asks: by form or button, or now and then by slash command."""
        board, dice = board or Board.of(message), self.dice
        who, channel = int(board.player[1:]), self._channel(message)
        off, typed = 50 * (dice.random() < slips), dice.random() < typing
        if squares := board.squares:
            answer, square = None, dice.choice(squares)
            sent = self.slash(who, channel, "place", square=square) if typed else self.click(who, message, str(square))
        elif step := board.step:
            start = dice.choice(board.starts)
            answer = start + step + off
            if typed:
                sent = self.slash(who, channel, "move", **{"from": str(start), "to": str(answer)})
            else:
                sent = self._fill_in(who, message, f"From {start}".replace("-", "−"), answer)
        elif dice.random() < slips:
            answer, sent = "pass", self.click(who, message, "Pass")
        else:
            answer = board.answer + off
            label = "Steal" if "Steal" in board.buttons else "Answer"
            sent = (
                self.slash(who, channel, "answer", value=str(answer))
                if typed
                else self._fill_in(who, message, label, answer)
            )
        interaction = await sent
        if self.moves is not None:
            self.moves.append(Move(who, answer, interaction))
        return interaction
