"""One simulated student, who knows only what the screens show. `live` yields each time that they must wait."""

from bot.rules.cards import Sum
from bot.rules.cards.answers import number
from tests.flows.kit import payload, text
from tests.lesson import model
from tests.reading import Board, buttons_of, grid_of, sides_in

WAITING = "Practise while you wait"
GLANCE = 0  # until the screens next change


class Student:
    def __init__(self, lesson, actor, mind):
        self.lesson, self.actor, self.mind = lesson, actor, mind
        self.table = None  # the board that they are at
        self.practising = False
        self._worked = (None, 0, None)  # a card, when they will have finished thinking, and their answer

    @property
    def board(self):
        return self.lesson.read(self.table) if self.table else None

    @property
    def called_to(self):
        """A table that they have been pinged to, and have not gone to yet."""
        table = self.lesson.calls.get(self.actor.name)
        return table if table is not self.table else None

    async def live(self):
        while True:
            if table := self.called_to:
                self.practising = False
                yield model.TO_REACH_A_TABLE
                self.table = table
                continue
            board = self.board
            if board and board.player:
                steps = self._checkers(board) if board.step else self._tic_math_toe(board)
            elif board and WAITING in board.buttons and not self.lesson.over:
                steps = self._practise()
            else:
                yield GLANCE
                continue
            async for wait in steps:
                yield wait

    async def _tap(self, message, label):
        """Nothing, if the button has gone."""
        custom_id = buttons_of(payload(message)).get(label)
        return custom_id and await self.actor.click(message, custom_id=custom_id)

    async def _fill_in(self, message, label, value):
        opened = await self._tap(message, label)
        yield model.TO_SEND_A_FORM
        if opened and opened.modal:
            reply = await self.actor.submit_modal(opened, {"value": str(value)})
            if reply.response and "No classmate sees" in text(reply.response):
                self._worked = (None, 0, None)  # told in secret that it was wrong, they start again

    async def _think(self, seconds, still_wanted):
        until = self.lesson.now + seconds
        while self.lesson.now < until and still_wanted():
            yield min(self.lesson.STEP, until - self.lesson.now)

    async def _tic_math_toe(self, board):
        card, mine = board.card, board.player == self.actor.name
        if card is None:
            yield GLANCE
            return
        if not (self._worked[0] == card and "STEAL" in board.text):  # a steal is a card that they have begun on
            self._worked = (card, self.lesson.now + self.mind.thinking(card), self.mind.answer(card))
        _, ready, answer = self._worked
        prompt = board.buttons["Pass"]

        def unchanged():
            return self.board.buttons.get("Pass") == prompt

        if not mine and "STEAL" not in board.text and self.mind.dice.random() >= model.WORKS_WHILE_WAITING:
            self._worked = (None, 0, None)
        elif mine or "STEAL" not in board.text:
            async for wait in self._think(ready - self.lesson.now, unchanged):
                yield wait
            if unchanged() and answer is not None:
                async for wait in self._fill_in(self.table, self._square(), answer):
                    yield wait
            elif unchanged() and mine:
                yield model.TO_TAP
                if unchanged():
                    await self._tap(self.table, "Pass")
        while unchanged() and not self.called_to:
            yield GLANCE

    def _square(self):
        mine = "plus" if sides_in(self.board.text)["plus"] == self.actor.name else "minus"
        return self.mind.square(grid_of(payload(self.table)), mine)

    async def _checkers(self, board):
        def unchanged():
            return self.board.buttons.items() >= board.buttons.items()

        if board.player == self.actor.name:
            card, ready, _ = self._worked
            if card is None or card.step != board.step or card.a not in board.starts:
                card, ready, _ = self._work_on(Sum(self.mind.dice.choice(board.starts), "+", board.step))
            self._worked = (None, 0, None)
            async for wait in self._think(ready - self.lesson.now, unchanged):
                yield wait
            if unchanged():
                async for wait in self._fill_in(self.table, number(card.a), self.mind.answer(card, can_pass=False)):
                    yield wait
        elif board.next_step and self.mind.dice.random() < model.WORKS_WHILE_WAITING:
            self._worked = self._work_on(Sum(self.mind.dice.choice(board.waiting_pieces), "+", board.next_step))
        while unchanged() and not self.called_to:
            yield GLANCE

    def _work_on(self, jump):
        return jump, self.lesson.now + model.TO_CHOOSE_A_BUTTON + self.mind.thinking(jump), None

    async def _practise(self):
        def free():
            return not self.called_to and not self.lesson.over

        yield model.TO_TAP
        screen = (await self._tap(self.table, WAITING)).response if free() else None
        self.practising = screen is not None
        while screen and free():
            shown = Board(text(screen), {})
            card = shown.card
            if "to go on" in shown.text:
                yield model.TO_TAP  # to read it
                async for wait in self._fill_in(screen, "Answer", shown.to_go_on):
                    yield wait
                continue
            if card is None:
                yield model.TO_TAP
                if await self._tap(screen, "Ten more") is None:
                    break
                continue
            async for wait in self._think(self.mind.thinking(card), free):
                yield wait
            answer = self.mind.answer(card)
            if free() and answer is None:
                yield model.TO_TAP
                await self._tap(screen, "Show me")
            elif free():
                async for wait in self._fill_in(screen, "Answer", answer):
                    yield wait
        self.practising = False
