"""The learning rules on real people's answers: python -m tests.minds.real_answers FILE.csv ...

Each file has the columns person, order, a, op, b, given and seconds. docs/performance.md says where to get them.
"""

import csv
import sys
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from math import exp
from pathlib import Path
from statistics import mean

from bot.rules.cards import Sum, Topic
from bot.rules.cards.skills import skill_of
from bot.rules.learning.habits import slip_to_name
from bot.rules.learning.knowledge import Knowledge
from tests.minds import pupils


def read(paths):
    """Each person's cards, answers and seconds, in order."""
    people = defaultdict(list)
    for path in paths:
        for row in csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines()):
            card = Sum(int(row["a"]), row["op"], int(row["b"]))
            people[path, row["person"]].append((card, int(row["given"]), float(row["seconds"])))
    return list(people.values())


def area_under_the_curve(predictions):
    """How often a right answer was given a better chance than a wrong one."""
    wrong = sorted(chance for chance, right in predictions if not right)
    right = [chance for chance, right in predictions if right]
    return sum(bisect_left(wrong, chance) + bisect_right(wrong, chance) for chance in right) / (
        2 * len(right) * len(wrong)
    )


def ours(people):
    """Predictions, and what is known of each person at the end."""
    predictions, known = [], []
    for answers in people:
        knowledge = Knowledge()
        for card, given, seconds in answers:
            predictions.append((knowledge.belief.chance(skill_of(card)), given == card.answer))
            knowledge = knowledge.after(pupils.given(card, given, seconds=seconds))
        known.append(knowledge)
    return predictions, known


def elo(people, pooled):
    """A rating for each person. If `pooled`, each card has one too, learnt from everyone before."""
    predictions, hardness, asked = [], defaultdict(float), Counter()
    for answers in people:
        rating = 2.0
        for number, (card, given, _) in enumerate(answers):
            chance, right = 1 / (1 + exp(hardness[card] - rating)), given == card.answer
            predictions.append((chance, right))
            rating += (right - chance) / (1 + 0.05 * number)
            hardness[card] -= pooled * (right - chance) / (1 + 0.05 * asked[card])
            asked[card] += 1
    return predictions


def report(people):
    predictions, known = ours(people)
    print(f"{len(people)} people, {len(predictions)} answers")
    print(f"Predicting the next answer (AUC): ours {area_under_the_curve(predictions):.3f}")
    for name, pooled in (("Elo of the person alone", False), ("Elo of the person and the card", True)):
        print(f"  {name} {area_under_the_curve(elo(people, pooled)):.3f}")
    fluent, slow, not_known, _ = map(sum, zip(*(knowledge.fluency(Topic.TABLES) for knowledge in known), strict=True))
    print(f"Facts: {fluent} fluent, {slow} slow, {not_known} not known")
    wrong = [(card, given) for answers in people for card, given, _ in answers if given != card.answer]
    named = mean(bool(slip_to_name((), card, given)) for card, given in wrong)
    # Each error is moved to every other missed card, keeping its size.
    chance = mean(
        bool(slip_to_name((), card, card.answer + given - was.answer)) for card, _ in wrong for was, given in wrong
    )
    print(f"Slips named in {len(wrong)} wrong answers: {named:.1%}, against {chance:.1%} by chance")


if __name__ == "__main__":
    report(read(sys.argv[1:]))
