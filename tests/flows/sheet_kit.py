"""Doing starters and checks, by what is on the screen."""

from tests.flows.kit import payload, text
from tests.reading import buttons_of, cards_on


def post_of(room, kind):
    return [message for message in room.messages() if text(message).rsplit(" ", 1)[0].endswith(kind)][-1]


async def sit(room, who, kind):
    return (await who.click(post_of(room, kind), label="Start")).response


async def send(who, form, answer=lambda card: card.answer):
    cards = cards_on(form.modal)
    await who.submit_modal(form, {name: str(answer(card)) for name, card in cards.items()})
    return list(cards.values())


async def do_sheet(who, screen, answer=lambda card: card.answer):
    return await send(who, await who.click(screen, label="Answer"), answer)


async def take_check(room, who, answer=lambda card: card.answer):
    """Returns its cards, in the order that they came."""
    screen, cards = await sit(room, who, "Check"), []
    while "Answer" in buttons_of(payload(screen)):
        cards += await do_sheet(who, screen, answer)
        await room.wait(1)
    return cards


async def results(room):
    return (await room.teacher.click(post_of(room, "Check"), label="Teacher's results")).response


async def close(room):
    screen = await results(room)
    await room.teacher.click(screen, label="Close it, and show answers")
    await room.wait(1)
    return screen
