"""What is said to a student, in private, about a card that they missed."""

from discord import ButtonStyle

from bot.rules.cards import Attempt, Mark
from bot.rules.cards.slips import hint_for, slips_in
from bot.transactions.matches.review import Review
from bot.views.common.components import Screen, button, panel, route
from bot.views.common.text import count, listing
from bot.views.learning.worked_answers import missed_card
from db.attempts import Entry


def reminder(wrong: Attempt | None) -> str | None:
    """For a student's next form in a match, which does not know their habits. So it names no slip that is in doubt."""
    if not (wrong and wrong.card and wrong.answer is not None):
        return None
    slips = slips_in(wrong.card, wrong.answer)
    if all(slip.weak for slip in slips):
        return None
    remark = slips[0].said_of(wrong.card, wrong.answer) if len(slips) == 1 else hint_for(wrong.card)
    return f"-# 🔎 Last time: **{wrong.card.solved}**. {remark}"


def _missed_card(entry: Entry, review: Review) -> str:
    assert entry.card
    otherwise = "You passed." if entry.mark is Mark.PASS else "Time ran out."
    return missed_card(entry.card, entry.answer, review.habits, otherwise)


def review_screen(review: Review) -> Screen:
    got = f"You got **{count(review.right, 'card')}** right."
    lines = [f"Time ran out on {count(review.timeouts, 'turn')}. Practice has no clock."] if review.timeouts else []
    if not (review.missed or review.timeouts):
        verdict = f"{got} None of your answers was wrong. 🎉" if review.right else "You had no cards to review."
        return Screen(embed=panel("Your review", verdict))
    if review.missed:
        lines += [
            "Here is how the others go." if review.right else "Here is how your cards go.",
            listing([_missed_card(entry, review) for entry in review.missed], 3500, "\n"),
        ]
    practise = button("Practise these", route("practise-misses", review.match_id), ButtonStyle.primary)
    return Screen(embed=panel("Your review", got if review.right else None, *lines), rows=[[practise]])
