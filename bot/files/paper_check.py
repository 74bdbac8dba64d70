"""A check on paper, for students who have no device. Its answers are on a page of their own."""

from collections.abc import Iterable
from html import escape

from bot.files import File
from bot.files.printout import web_page
from bot.rules.cards import Card, Question
from bot.views.sheets.checks import raw_title
from db.sheets import Check

_STYLE = """
.cards { columns: 2; margin-top: 6mm; padding: 0; list-style: none; counter-reset: card; font-size: 13pt }
.cards li { margin: 0 0 2.2mm; break-inside: avoid; counter-increment: card }
.cards li::before { content: counter(card); display: inline-block; width: 9mm; color: #5c5e66; font-size: 9pt }
"""
_GAP = "______"


def _page(heading: str, above: str, lines: Iterable[str]) -> str:
    cards = "".join(f"<li><bdi>{escape(line)}</bdi>" for line in lines)
    return f'<section><h1><bdi>{escape(heading)}</bdi></h1><p>{above}</p><ol class="cards">{cards}</ol></section>'


def _with_a_gap(card: Card) -> str:
    in_words = isinstance(card, Question) and str(card) == card.question
    return f"{card} {_GAP}" if in_words else _GAP.join(card.question.rsplit("?", 1))


def paper_check(check: Check) -> File:
    title = f"Check: {raw_title(check.deck)}"
    above = f"Name: {_GAP * 5} Leave a card blank if you do not know."
    questions = _page(title, above, map(_with_a_gap, check.cards))
    answers = _page(f"{title}, with answers", "For the teacher.", (card.solved for card in check.cards))
    return File("math-club-check.html", web_page(questions + answers, _STYLE))
