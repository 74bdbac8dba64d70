"""How practice looks."""

from discord import ButtonStyle

from bot.rules.game import Attempt, Mark
from bot.views.feedback import hint, solution
from bot.views.links import link
from bot.views.screen import BLUE, GOLD, Button, Screen, panel, route
from bot.views.text import safe
from db.matches import Match
from db.practice_runs import PracticeRun

PRACTISE_WHILE_WAITING = Button("Practise while you wait", "practise-waiting", ButtonStyle.primary)
_DOTS = {Mark.RIGHT: "✅", Mark.WRONG: "🔸", Mark.PASS: "🔸"}


def practice_screen(run: PracticeRun, table: Match | None = None) -> Screen:
    state = run.state
    done = len(state.done)
    lines = ["".join(_DOTS[attempt.mark] for attempt in state.done) + "▫️" * (state.length - done)]
    if state.done:
        lines += ["", *_marked(state.done[-1])]
    if state.over:
        missed = dict.fromkeys(a.card.solved for a in state.done if a.card and a.mark is not Mark.RIGHT)
        lines.append(f"## {sum(attempt.mark is Mark.RIGHT for attempt in state.done)} of {state.length} right")
        lines += ["These will come back, so you can get them next time:", *missed] if missed else ["Every one! 🎉"]
        if len(missed) > state.length // 2:
            lines.append("That was a tough set. `/practice deck:` has gentler ones to warm up on.")
        buttons = [Button("Ten more", "practise-again", ButtonStyle.primary)]
    else:
        lines += [f"# {state.card} = ?", f"Card {done + 1} of {state.length}. Take your time."]
        buttons = [
            Button("Answer", route("practice-card", run.id, done), ButtonStyle.primary),
            Button("Show me", route("practice-pass", run.id, done)),
        ]
    if table:
        lines = [f"### 🔔 Your table is ready: {link(table.guild_id, table.place)}", *lines]
    title = f"Practice · {safe(state.pile.deck.title)}"
    return Screen(embed=panel(title, *lines, colour=GOLD if state.over else BLUE), rows=[buttons])


def _marked(attempt: Attempt) -> list[str]:
    assert attempt.card
    if attempt.mark is Mark.RIGHT:
        return [f"✅ **{attempt.card.solved}**"]
    return [
        hint(attempt.card, attempt.answer)
        or ("💡 Not this time." if attempt.mark is Mark.WRONG else "💡 Here is how:"),
        solution(attempt.card),
    ]
