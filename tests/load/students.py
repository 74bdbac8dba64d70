"""People using the stand-in. They know only what the messages show."""

import asyncio
from typing import NamedTuple

from tests.load.standin import APP, BUTTON, COMMAND, FORM, MODAL, Interaction, member, user
from tests.reading import Board, buttons_of, cards_on, text_of


class User(int):
    """An option that names a member."""


class TextChannel(int):
    """An option that names one."""


class Upload(NamedTuple):
    name: str
    data: bytes


class Move(NamedTuple):
    user_id: int
    answer: int | str | None  # None places a token
    interaction: Interaction
    turn: tuple  # the match, and the turn that its board showed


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
        filled, resolved = [], {"users": {}, "members": {}, "attachments": {}}
        for name, value in options.items():
            kind = {User: 6, TextChannel: 7, Upload: 11, bool: 5, int: 4, str: 3}[type(value)]
            if isinstance(value, User):
                resolved["users"][str(value)], resolved["members"][str(value)] = user(int(value)), member(int(value))
                value = str(value)
            elif isinstance(value, TextChannel):
                value = str(value)
                resolved["channels"] = {value: {"id": value, "type": 0, "name": "other", "permissions": "0"}}
            elif isinstance(value, Upload):
                attachment = self._upload(value)
                value = attachment["id"]
                resolved["attachments"][value] = attachment
            filled.append({"name": name, "type": kind, "value": value})
        root, *rest = command.split()
        for depth, name in enumerate(reversed(rest)):
            filled = [{"name": name, "type": 2 if depth else 1, "options": filled}]
        data = {"id": str(APP), "name": root, "type": 1, "options": filled, "resolved": resolved}
        return await self._send(COMMAND, user_id, channel, data, teacher=teacher)

    def _upload(self, upload):
        number = str(self.standin.snowflake())
        self.standin.attachments[f"/files/{number}"] = upload.data
        url = f"http://127.0.0.1:{self.standin.port}/files/{number}"
        return {"id": number, "filename": upload.name, "size": len(upload.data), "url": url, "proxy_url": url}

    def _channel(self, message):
        return self.standin.channels[int(message["channel_id"])]

    async def click(self, user_id, message, label, teacher=False):
        data = {"custom_id": buttons_of(message)[label], "component_type": 2}
        return await self._send(BUTTON, user_id, self._channel(message), data, message, teacher)

    async def _fill_in(self, user_id, message, label, value):
        channel, opened = self._channel(message), await self.click(user_id, message, label)
        if opened.kind != MODAL:
            # A tap on a board that was out of date is answered with the new one, which acknowledges no move.
            redrawn = opened.kind and (not opened.refused or "Your board is in" in opened.data["content"])
            return None if redrawn else opened
        if opened.data["custom_id"].startswith("line-up"):  # the board was out of date, and it is not their turn
            return None
        self.forms += 1
        await self.typing()
        field = {"type": 18, "component": {"type": 4, "custom_id": "value", "value": str(value)}}
        return await self._send(
            FORM, user_id, channel, {"custom_id": opened.data["custom_id"], "components": [field]}, message
        )

    async def send_sheet(self, user_id, message, form, slips=0.15):
        typed = {name: card.answer + (self.dice.random() < slips) for name, card in cards_on(form.data).items()}
        fields = [{"type": 18, "component": {"type": 4, "custom_id": n, "value": str(v)}} for n, v in typed.items()]
        data = {"custom_id": form.data["custom_id"], "components": fields}
        return await self._send(FORM, user_id, self._channel(message), data, message)

    async def practise(self, user_id, message, slips=0.1):
        """One step on a practice screen."""
        screen = Board(text_of(message), buttons_of(message))
        if "Ten more" in screen.buttons:
            return await self.click(user_id, message, "Ten more")
        return await self._fill_in(user_id, message, "Answer", self._to_type(screen, slips))

    def _to_type(self, screen, slips):
        return screen.to_go_on if screen.card is None else screen.answer + (self.dice.random() < slips)

    async def start(self, first, second, channel, game, **options):
        """Returns the board."""
        invitation = await self.slash(first, channel, f"{game} play", opponent=User(second), **options)
        return (await self.click(second, invitation.message, "Accept")).message

    async def move(self, message, *, slips=0.0, typing=0.0, board=None):
        """Do what the board asks: by form or button, or now and then by slash command."""
        board, dice = board or Board.of(message), self.dice
        who, channel = int(board.player[1:]), self._channel(message)
        turn = tuple(next(iter(board.buttons.values())).split(":")[1:3])
        off, typed = 50 * (dice.random() < slips), dice.random() < typing
        if step := board.step:
            start = dice.choice(board.starts)
            answer = start + step + off
            if typed:
                sent = self.slash(who, channel, "move", **{"from": str(start), "to": str(answer)})
            else:
                sent = self._fill_in(who, message, str(start).replace("-", "−"), answer)
        elif board.placing:
            answer, square = None, dice.choice(board.squares)
            sent = self.slash(who, channel, "place", square=square) if typed else self.click(who, message, str(square))
        elif dice.random() < slips:
            answer, sent = "pass", self.click(who, message, "Pass")
        elif typed:
            answer = board.answer + off
            sent = self.slash(who, channel, "answer", value=str(answer))
        else:
            answer = board.answer + off
            sent = self._fill_in(who, message, str(dice.choice(board.squares)), answer)
        interaction = await sent
        if interaction and self.moves is not None:
            self.moves.append(Move(who, answer, interaction, turn))
        return interaction
