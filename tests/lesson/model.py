"""The simulated class. It is an assumption about students, not an observation of any."""

from dataclasses import dataclass
from random import Random

from bot.rules.cards.skills import table_of
from bot.rules.games.grid import LINES

CLASS_SIZE = 29
EXTRA_TIME = (2, 5)  # the third and sixth weakest
TO_SEND_A_FORM, TO_TAP, TO_REACH_A_TABLE, TO_CHOOSE_A_BUTTON = 7, 3, 8, 4
TO_READ_MARKS, TO_READ_A_MISS = 3, 5
PASS_SHARE = 0.15
WORKS_WHILE_WAITING = 0.5  # of the opponent's cards


def wrong_answer(card, dice):
    """Shaped like real ones: a third are one step out, and only one in eight is off by 1 or 2."""
    step = dice.choice((card.a, card.b)) if card.op == "×" else 10 if card.is_jump else 1
    way, digits = dice.choice((-1, 1)), str(abs(card.answer))
    place = dice.randrange(len(digits))
    typo = dice.choice([digits[:place] + str(dice.randrange(10)) + digits[place:], digits[1:] or digits * 2])
    habit = card.a - card.step if card.is_jump else card.answer + 2 * way * step  # the other way, or two steps out
    kinds = {
        card.answer + way * step: 34,
        habit: 15,
        int(typo): 19,
        card.answer + way * dice.choice((1, 2)): 12,
        card.answer + way * dice.randint(3, 20): 20,
    }
    kinds.pop(card.answer, None)
    return dice.choices(list(kinds), list(kinds.values()))[0]


def hardness(card):
    if table := table_of(card):
        return 0.6 if {1, 2, 5, 10} & set(table) else 1.3
    if not card.is_jump:
        return 2
    largest = max(abs(card.a), abs(card.b), abs(card.answer))
    if min(card.a, card.b, card.answer) < 0:
        return (1.4 if card.op == "-" and card.b < 0 else 1.15) * (2 if largest > 20 else 1)
    return next(h for top, h in ((10, 0.45), (20, 1), (100, 2), (float("inf"), 3)) if largest <= top)


@dataclass
class Mind:
    ability: float  # from 0 to 1
    dice: Random

    def thinking(self, card):
        return 20 * 0.15**self.ability * hardness(card) ** 0.7 * self.dice.lognormvariate(-0.06, 0.35)

    def answer(self, card, can_pass=True):
        """None is a pass."""
        if self.dice.random() >= min(0.7, (0.40 - 0.38 * self.ability) * hardness(card)):
            return card.answer
        if can_pass and self.dice.random() < PASS_SHARE:
            return None
        return wrong_answer(card, self.dice)

    def square(self, grid, mine):
        """`grid` holds each square's label. Returns an open one's."""
        free = [at for at, label in enumerate(grid) if label.isdigit()]

        def completing(token):
            return [at for at in free for line in LINES if at in line and sum(grid[n] == token for n in line) == 2]

        theirs = next((label for label in grid if not label.isdigit() and label != mine), None)
        for squares, chance in ((completing(mine), 0.97), (completing(theirs), 0.9)):
            if squares and self.dice.random() < chance:
                return grid[self.dice.choice(squares)]
        return grid[self.dice.choices(free, [4 if at == 4 else 2 if at % 2 == 0 else 1 for at in free])[0]]
