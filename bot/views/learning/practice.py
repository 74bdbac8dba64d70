"""How practice looks. A card is never asked with its answer on the screen."""

from discord import ButtonStyle, ui

from bot.rules.cards import OWN_LEVEL, Mark, number
from bot.rules.cards.facts import same_family
from bot.rules.cards.slips import Slip, hint_for
from bot.rules.cards.worked_answers import Step, guided_steps
from bot.rules.learning.guided import GuidedExample
from bot.rules.learning.practice import Help, Practice
from bot.transactions.learning.practice import Shown
from bot.views.common import cards
from bot.views.common.components import BLUE, GOLD, Component, Screen, button, number_form, panel, route
from bot.views.common.deck_picker import deck_menu
from bot.views.common.links import link
from bot.views.common.text import safe
from bot.views.common.tiles import TileSet
from bot.views.homework.homework import progress_line
from bot.views.learning.progress_map import news
from bot.views.learning.worked_answers import step_line, working
from db.practice import PracticeRun


def practise_while_waiting() -> Component:
    return button("Practise while you wait", "practise-waiting", ButtonStyle.primary)


def practice_screen(shown: Shown, tiles: TileSet) -> Screen:
    state = shown.run.state
    deck = state.pile.deck
    lines = [_dots(state)]
    if state.help is Help.NONE and state.done:
        lines += ["", _last_card(state)]
    if shown.earned:
        lines.append(news(shown.earned))
    lines += _summary(shown) if state.over else _in_hand(shown, tiles)
    if shown.homework:
        lines.append(progress_line(shown.homework))
    elif shown.homework_to_do and (state.over or not state.turn):
        lines.append("*These cards are not your homework.*")
    buttons = _buttons(shown.run)
    if shown.kept_waiting:
        lines.insert(0, "⏳ Your opponent has not moved yet. I will ping you when it is your turn.")
    elif shown.table:
        lines.insert(0, f"### 🔔 Your table is ready: {link(shown.table.guild_id, shown.table.place)}")
    if shown.clock_running:
        lines.insert(0, "⏱️ **You are still in a match, and its clock is running.**")
        buttons.append(button("Back to my board", "board", ButtonStyle.success))
    source = "Your level" if deck.name == OWN_LEVEL.name else safe(deck.title)
    title = f"{'Homework' if shown.homework else 'Practice'} · {source}"
    rows = [buttons]
    if shown.homework_to_do:
        label = "Do my other homework" if shown.homework else "Do my homework"
        rows.append([button(label, route("practise-homework", shown.homework_to_do.work.id), ButtonStyle.success)])
    if shown.own_decks is not None:
        rows.append([deck_menu("practise-deck", shown.own_decks, placeholder="Practise something else")])
    return Screen(embed=panel(title, *lines, colour=GOLD if state.over else BLUE), rows=rows)


def _dots(state: Practice) -> str:
    marks = ["✅" if attempt.mark is Mark.RIGHT else "🔸" for attempt in state.done]
    for place in state.helped:
        marks[place] = "☑️"
    return "".join(marks) + "▫️" * (state.length - len(marks))


def _buttons(run: PracticeRun) -> list[Component]:
    state = run.state
    if state.over:
        return [button("Ten more", "practise-again", ButtonStyle.primary)]
    buttons = [button("Answer", route("practice-card", run.id, state.turn), ButtonStyle.primary)]
    if state.help is Help.NONE and hint_for(state.card):
        buttons.append(button("Hint", route("practice-hint", run.id, state.turn)))
    if state.help is not Help.COPY:
        buttons.append(button("Show me", route("practice-pass", run.id, state.turn)))
    return buttons


def _last_card(state: Practice) -> str:
    if state.example and state.after_example == len(state.done):
        done = (
            f"🧭 So **{state.example.card.solved}**." if state.over or state.rested(state.card) else "🧭 That is how."
        )
        return f"{_not_that(state.example)}\n{done}{'' if state.over else ' Now try it yourself.'}".strip()
    last = state.done[-1]
    assert last.card
    same_again = not state.over and same_family(state.card, last.card)
    if last.mark is not Mark.RIGHT and len(state.done) - 1 not in state.helped:
        return "👍 That is it."
    return "✅ **Right!**" if same_again else f"✅ **{cards.solved(last.card)}**"


def _in_hand(shown: Shown, tiles: TileSet) -> list[str]:
    state = shown.run.state
    card = state.card
    if state.help is Help.GUIDED:
        assert state.example
        return _guided(state.example)
    if state.help is Help.COPY:
        steps = working(card, tiles)
        here = "Here is how." if steps else "Here is the answer."
        opening = f"💡 {here}" if state.said is None else f"💡 It is not {number(state.said)}. {here}"
        answer = cards.heading(card, cards.solved(card), 2)
        return ["", opening, *steps, answer, f"Type **{number(card.answer)}** to go on."]
    question = cards.heading(card, cards.asked(card))
    if state.help is Help.NONE:
        seen = (
            ["*You have just seen this answer, so it is not counted as right first time.*"]
            if state.answer_just_shown
            else []
        )
        return [question, f"Card {len(state.done) + 1} of {state.length}. Take your time.", *seen]
    opening = "" if state.said is None else f"It is not {number(state.said)}. Try again."
    hint = _hint(state, shown.slip)
    return [opening, *([f"### {hint}"] if hint else []), question]


def _hint(state: Practice, slip: Slip | None) -> str | None:
    """A teacher's question may have none."""
    hint = hint_for(state.card, state.said, slip)
    return f"💡 {cards.as_text(state.card, hint)}" if hint else None


def _asked_step(example: GuidedExample) -> tuple[list[Step], Step]:
    """The steps that are done, and the one in hand."""
    steps = guided_steps(example.card)
    place = [place for place, step in enumerate(steps) if step.sum][min(example.answered, len(example.sums) - 1)]
    return list(steps[:place]), steps[place]


def _not_that(example: GuidedExample) -> str:
    return "" if example.wrong is None else f"💡 It is not {number(example.wrong)}."


def _guided(example: GuidedExample) -> list[str]:
    done, step = _asked_step(example)
    lines = ["", f"🧭 **Let's do {example.card} together.**", *map(step_line, done)]
    if example.wrong is not None:
        lines.insert(3 + max(place for place, each in enumerate(done) if each.sum), _not_that(example))
    return [*lines, f"### {step.words}", f"# {example.asked.question}"]


def practice_form(run: PracticeRun, slip: Slip | None) -> ui.Modal:
    """It covers the screen, so it repeats what the student needs."""
    state = run.state
    custom_id = route("practice-answer", run.id, state.turn)
    if state.help is Help.COPY:
        return number_form("Practice", custom_id, state.card, "Type the answer to go on", solved=True)
    help = None
    if state.help is Help.GUIDED and state.example:
        help = _asked_step(state.example)[1].words
    elif state.help is not Help.NONE:
        help = _hint(state, slip)
    return number_form("Practice", custom_id, state.asked, "Your answer", before=help)


def _summary(shown: Shown) -> list[str]:
    state = shown.run.state
    lines = [f"## {sum(attempt.mark is Mark.RIGHT for attempt in state.done)} of {state.length} right"]
    if not state.missed:
        return [*lines, "Every one! 🎉"]
    if state.helped:
        help = "a hint" if all(map(hint_for, state.missed)) else "a second try"
        lines.append(f"And {len(state.helped)} more with {help}.")
    if state.owed:
        lines += ["These will come back in your next ten:", *map(cards.named, state.owed)]
    if len(state.missed) > state.length // 2 and state.picked:
        lines.append("That was a tough set. `/practice` by itself finds cards that suit you.")
    return lines
