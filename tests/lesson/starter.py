"""A five-minute starter, done through the real bot's screens on virtual time."""

import heapq
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.demo import classroom
from tests.flows.kit import Room
from tests.flows.sheet_kit import send, sit
from tests.lesson import model
from tests.reading import cards_on


async def at_their_desk(room, actor, mind, answered):
    """Yields the seconds that each thing takes them."""
    yield model.TO_TAP
    screen = await sit(room, actor, "Starter")
    while (form := await actor.click(screen, label="Answer")).modal:
        answers = {card: mind.answer(card) for card in cards_on(form.modal).values()}
        yield model.TO_SEND_A_FORM + model.TO_TAP * (len(answers) - 1) + sum(map(mind.thinking, answers))
        await send(actor, form, lambda card, typed=answers: "" if typed[card] is None else typed[card])
        answered[actor] += sum(typed is not None for typed in answers.values())
        if room.count("starters", "ended"):
            return
        yield model.TO_READ_MARKS + model.TO_READ_A_MISS * sum(typed != card.answer for card, typed in answers.items())


async def run(seed):
    dice = Random(seed)
    with TemporaryDirectory() as folder, patch("secrets.randbits", dice.getrandbits):
        async with classroom(Path(folder, "class.db"), model.CLASS_SIZE) as inner:
            room = Room(inner)
            await room.teach("class starter")
            answered, now, waking = dict.fromkeys(room.students, 0), 0, []
            for number, actor in enumerate(room.students):
                mind = model.Mind(number / (model.CLASS_SIZE - 1), Random(dice.random()))
                waking.append((0, number, at_their_desk(room, actor, mind, answered)))
            while waking:
                at, number, life = heapq.heappop(waking)
                await room.wait(at - now)
                now = at
                if seconds := await anext(life, None):
                    heapq.heappush(waking, (now + seconds, number, life))
            assert not room.env.errors
    cards = list(answered.values())
    return {"median_cards": median(cards), "weakest_third_cards": round(mean(cards[: round(len(cards) / 3)]), 1)}
