"""What a teacher is asked and told about their file."""

from discord import ButtonStyle, ui

from bot.files.decks.columns import mostly
from bot.files.decks.reader import Reading
from bot.files.decks.rows import CardTable
from bot.rules.cards.answers import as_integer
from bot.rules.cards.decks import Listed
from bot.views.common.components import Screen, button, form_of, labelled, menu, panel, route, with_note
from bot.views.common.pages import PAGE, page_button, paged
from bot.views.common.text import count, listing, plain, safe
from bot.views.learning.decks import preview

SIGNS = ("+", "−", "×", "÷")
NO_COLUMN = "none"
_MOST_COLUMNS = 24  # in a menu


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def asking(table: CardTable, upload: int) -> Screen:
    rows = [
        f"**Row {row.number}:** {' · '.join(safe(cell, 40) for cell in [*row.cells.values()][:8])}"
        for row in table.rows[:4]
    ]
    buttons = [button("Choose columns", route("deck-columns", upload), ButtonStyle.primary)]
    question = "Which column has the question, and which has the answer?"
    if len(table.columns) <= 3 and all(
        mostly(lambda c: as_integer(c) is not None, table.column(at)) for at in table.columns
    ):
        question = "These rows have only numbers. Which sign goes between the first two?"
        buttons = [page_button(sign, route("deck-sign", upload, n), 1) for n, sign in enumerate(SIGNS)]
    return Screen(embed=panel("Nothing is imported yet", question, "", listing(rows, 3500, "\n")), rows=[buttons])


def columns_form(table: CardTable, upload: int) -> ui.Modal:
    def described(at: int) -> str:
        name = f" ({plain(table.names[at], 20)})" if at in table.names else ""
        return plain(f"{column_letter(at)}{name}: {' · '.join(table.column(at))}", 50)

    columns = [(described(at), str(at)) for at in table.columns[:_MOST_COLUMNS]]
    return form_of(
        "Choose columns",
        with_note(route("deck-columns-chosen", upload), f"{PAGE}1"),
        labelled("Question", menu("question", columns)),
        labelled("Answer, or the right option's letter", menu("answer", [*columns, ("None: work it out", NO_COLUMN)])),
        labelled("Hint, if there is one", menu("hint", columns, required=False)),
    )


def _titles(reading: Reading) -> str | None:
    titles = [f"row {row.number} ({safe(row.text, 30)})" for row in reading.titles]
    return f"Taken as a title or header: {listing(titles, 600)}." if titles else None


def unusable_rows(reading: Reading, upload: int, page: int) -> Screen:
    rest = [page_button(f"Import the other {count(len(reading.cards), 'card')}", route("deck-rest", upload), 1)]
    lines = [
        f"I cannot use {count(len(reading.unusable), 'row')}. Fix your file and send it again"
        + (", or import the rest." if reading.cards else "."),
        *(f"**Row {row.number}** ({safe(row.text, 40)}): {cause}" for row, cause in reading.unusable),
    ]
    return paged("Nothing was imported", lines, route("deck-rows", upload), page, [rest] if reading.cards else [])


def imported(deck: Listed, reading: Reading) -> Screen:
    answers, columns = reading.answers, reading.columns
    checking = [f"{count(answers['checked'], 'answer')} checked."] if answers["checked"] else []
    if answers["worked out"]:
        checking.append(f"I worked out {count(answers['worked out'], 'answer')} that the file does not give.")
    if answers["unchecked"]:
        checking.append(f"**{count(answers['unchecked'], 'answer')} could not be checked**, so I rely on your file.")
    sources = [f"{part}s from column {column_letter(at)}" for part, at in columns._asdict().items() if at is not None]
    left_out = listing([str(row.number) for row, _ in reading.unusable], 200)
    return Screen(
        embed=panel(
            None,
            f"Read **{count(len(deck), 'card')}** into **{safe(deck.name, 40)}**. "
            "Choose it wherever a command asks for a deck.",
            preview(deck.cards[:5], len(deck)),
            f"I took {', '.join(sources)}. {' '.join(checking)}",
            f"Rows left out: {left_out}." if left_out else None,
            _titles(reading),
        )
    )
