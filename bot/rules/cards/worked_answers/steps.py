"""What a worked answer is made of. All of them say left and right, as the checkers board does."""

from typing import NamedTuple

from bot.rules.cards.sums import Sum


class Step(NamedTuple):
    words: str
    sum: Sum | None = None  # which a guided example asks
    then: str = ""


class Columns(NamedTuple):
    """Each row has a cell for each place, the ones last."""

    above: tuple[str, ...]  # the carries, or the first number before any borrowing
    label: str  # of that row
    top: tuple[str, ...]
    bottom: tuple[str, ...]
    result: tuple[str, ...]
    sign: str


class WorkedAnswer(NamedTuple):
    method: str
    hint: str
    steps: tuple[Step, ...]
    columns: Columns | None = None
    jump: Sum | None = None  # to draw on the number line
    gist: str = ""  # for a board, if its sums would not do

    @property
    def sums(self) -> list[Sum]:
        return [step.sum for step in self.steps if step.sum]

    @property
    def one_liners(self) -> list[str]:
        """For a board, fullest first."""
        sums = [card.solved.replace(" ", "") for card in self.sums]
        gist = self.gist or ", ".join(sums)
        return [f"{self.method}: {gist}", gist, self.method] if gist else [self.method]
