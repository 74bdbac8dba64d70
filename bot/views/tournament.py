"""How a tournament looks: sign-up, live standings or bracket, and podium."""

from discord import ButtonStyle

from bot.rules.points import upper_half
from bot.rules.tournament import (
    MOST_ENTRANTS,
    Format,
    Pairing,
    Stage,
    Standing,
    Status,
    Tournament,
    Verdict,
    rounds_for,
    standings,
    still_in,
)
from bot.runner.tournaments import View
from bot.views.board import GAME_VIEWS, described
from bot.views.naming import Names
from bot.views.screen import BLUE, GOLD, GREY, Button, Screen, panel, route
from bot.views.text import count, duration, listing, medal, ordinal, percent
from db.classes import Naming

TIE_BREAKS = "Ties go to % of cards right, then opponents' points."
_BRACKET_NAME = 10


def tag(view: View) -> str:
    return f"Tournament {view.tournament.id}"


def podium_tag(view: View) -> str:
    return f"Podium {view.tournament.id}"


def _title(state: Tournament) -> str:
    return f"🏆 {GAME_VIEWS[state.options.game].TITLE} {'tournament' if state.format is Format.SWISS else 'knockout'}"


def plan(state: Tournament) -> str:
    """How many rounds to expect."""
    if state.stage is Stage.SIGN_UP and state.format is Format.KNOCKOUT and len(state.present) < 2:
        return "Win to stay in." + (f" It fits in {state.minutes} minutes." if state.minutes else "")
    field = len(state.present) if len(state.present) > 1 else MOST_ENTRANTS
    rounds = count(rounds_for(state, field) if state.stage is Stage.SIGN_UP else state.planned or 0, "round")
    return f"Expect {rounds}" + (f" in {state.minutes} minutes." if state.minutes else ".")


def live_screen(view: View) -> Screen:
    state = view.tournament.state
    buttons = [Button("Join", route("join", view.tournament.id), ButtonStyle.success)]
    buttons.append(Button("Leave", route("withdraw", view.tournament.id)))
    if state.stage is Stage.SIGN_UP:
        names = [Names(view.players).public(player, 20) for player in state.present]
        lines = ["Press **Join** to play. " + plan(state), described(state.options), ""]
        lines += [f"**{count(len(names), 'player')} so far**", listing(names, 3000)]
        buttons.append(Button("Start", route("start", view.tournament.id)))
        return Screen(embed=panel(_title(state), *lines, footer=tag(view)), rows=[buttons], tag=tag(view))

    swiss, over = state.format is Format.SWISS, state.stage is Stage.OVER
    lines = [*_status(view), *([] if swiss else _bracket(view))]
    if not over:
        room = 3900 - len("\n".join(lines))
        lines.append(listing([_table(view, p) for r in state.rounds[-1:] for p in r if p.table], room, "\n"))
    embed = panel(_title(state), *lines, colour=GREY if over else BLUE, footer=tag(view))
    if _ranks_in_public(view) and (leaders := _upper_half(view, MOST_ENTRANTS, 950)):
        embed.add_field(name="Standings", value="\n".join([*leaders, f"*{TIE_BREAKS}*"]))
    buttons = buttons if swiss and not over else []
    if state.rounds:
        buttons.append(Button("My place", route("my-place", view.tournament.id)))
    return Screen(embed=embed, rows=[buttons], tag=tag(view))


def _ranks_in_public(view: View) -> bool:
    return view.tournament.state.format is Format.SWISS and view.klass.naming is not Naming.TEACHER_ONLY


def _status(view: View) -> list[str]:
    state = view.tournament.state
    if state.stage is Stage.OVER:
        return [
            f"**Finished after {count(len(state.rounds), 'round')}.**"
            if state.rounds
            else f"**Called off.** {state.why_over}"
        ]
    lines = [f"**Round {max(1, len(state.rounds))} of {state.planned}**"]
    if view.klass.paused:
        lines.append("⏸️ Paused by the teacher.")
    elif state.rounds and not state.unfinished:
        lines.append("The next round starts in a moment.")
    elif caps := [pairing.cap for pairing in state.rounds[-1] if pairing.cap] if state.rounds else []:
        lines.append(f"Matches have {duration(min(caps))}.")
    if state.format is Format.SWISS and Status.PARKED in state.entrants.values():
        lines.append("💤 Missed your match? Press **Join** to come back.")
    return [*lines, "Waiting? Try `/practice`."]


def _table(view: View, pairing: Pairing) -> str:
    """Progress without scores, so that nobody's losses are on show."""
    who = " v ".join(Names(view.players).public(player, 12) for player in pairing.players)
    match = view.matches.get(pairing.match_id or 0)
    if pairing.verdict is Verdict.BYE:
        return f"🎟️ {who} has a bye"
    if match is None:
        return f"✅ T{pairing.table} {who}"
    return f"▶️ T{pairing.table} {who} · {GAME_VIEWS[match.game.options.game].progress(match.game)}"


def _figures(row: Standing) -> str:
    return f"{count(row.points, 'pt')} · {percent(float(row.share) or None)} · {row.opponents}"


def _upper_half(view: View, most: int, room: int) -> list[str]:
    state, private = view.tournament.state, view.klass.naming is Naming.TEACHER_ONLY
    table = standings(state)
    shown, more = upper_half(table, most)
    if state.stage is Stage.OVER and shown and shown[-1].place == 1:
        shown, more = table[: len(shown) + more], 0  # everyone who shares the win is named
    lines, aliases = [], state.aliases()
    for row in (row for row in shown if row.points):
        player = view.players[row.player]
        if state.format is Format.KNOCKOUT:  # the bracket shows their names, so an alias here would give it away
            lines.append(f"{medal(row.place)} {'Someone' if player.hidden else Names(view.players).public(player.id)}")
        else:
            name = Names(view.players).in_rankings(player.id, view.klass, aliases[player.id])
            lines.append(f"{medal(row.place)} {name}" + f" · {_figures(row)}" * (not private))
    return listing(lines, room, "\n", more * (len(lines) == len(shown))).splitlines() if lines else []


def _bracket(view: View) -> list[str]:
    """Round by round, since a whole tree is wider than a phone. The earliest rounds give way if it is too long."""

    def name(player: int | None) -> str:
        return Names(view.players).raw(player, _BRACKET_NAME).replace("`", "'") if player else "–"

    state, blocks = view.tournament.state, []
    for number, round_ in enumerate(state.rounds, 1):
        left = (state.planned or 0) - number
        rows = []
        for pairing in (p for p in round_ if p.players):
            first, *second = (f"{name(player)} ".ljust(_BRACKET_NAME + 2, "─") for player in pairing.players)
            through = name(pairing.through) if pairing.verdict else "?"
            rows += [f"{first}┐", f"{second[0]}┴ {through}"] if second else [f"{first}─ bye"]
            if pairing.tie_break:
                rows.append(f" by {pairing.tie_break}")
        heading = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}.get(left, f"Round {number}")
        blocks.append(f"**{heading}**\n```\n{listing(rows, 2900, chr(10))}\n```")
    while len("".join(blocks)) > 3000:
        del blocks[0]
    return blocks


def podium_screen(view: View) -> Screen:
    state = view.tournament.state
    on_podium = sum(row.place <= 3 for row in standings(state))
    places = _upper_half(view, on_podium, 2000)
    lines = [f"### {line}" for line in places] or ["Nobody finished a match."]
    if left := still_in(state):
        names = listing([Names(view.players).public(player, 24) for player in left], 2000)
        lines = ["No final was decided.", f"**Still in:** {names}"]
    elif places and _ranks_in_public(view):
        lines.append(f"*{TIE_BREAKS}*")
    right = sum(sum(pairing.right) for pairing in state.pairings)
    lines += ["", f"Together you got **{count(right, 'answer')}** right. Well played! 👏", state.why_over or ""]
    buttons = [Button("My place", route("my-place", view.tournament.id))]
    buttons.append(Button("Teacher's debrief", route("debrief", view.tournament.id), ButtonStyle.primary))
    return Screen(
        embed=panel(f"{_title(state)}: the podium", *lines, colour=GOLD, footer=podium_tag(view)),
        rows=[buttons],
        tag=podium_tag(view),
    )


def own_place(view: View, user_id: int) -> str:
    state = view.tournament.state
    row = next((row for row in standings(state) if view.players[row.player].user_id == user_id), None)
    if row is None:
        return "You have no place in this tournament."
    mine = [(p, p.players.index(row.player)) for p in state.pairings if p.verdict and row.player in p.players]
    lines = ["You have no result yet."]
    if mine:
        right = sum(pairing.right[seat] for pairing, seat in mine)
        lines = [f"You have got **{count(right, 'card')}** right."] * bool(right)
        lines.append(f"You are **{ordinal(row.place)}**, with {count(row.points, 'point')}. Only you see this.")
    me = view.players[row.player]
    name = Names(view.players).in_rankings(me.id, view.klass, state.aliases()[me.id])
    if _ranks_in_public(view) and name != Names(view.players).public(me.id):
        lines.append("Your name is hidden in the standings." if me.hidden else f"In the standings you are **{name}**.")
    if state.stage is Stage.RUNNING and state.format is Format.SWISS and state.entrants[row.player] is not Status.IN:
        lines.append("You are sitting out. Press **Join** to be paired again.")
    return "\n".join(lines)


def teachers_table(view: View) -> list[str]:
    state = view.tournament.state
    lines = [f"*{TIE_BREAKS}*"]
    for row in standings(state):
        status = state.entrants[row.player]
        note = "" if status is Status.IN else f" ({status})"
        lines.append(f"{ordinal(row.place)} {Names(view.players).for_teacher(row.player)}{note} · {_figures(row)}")
    for number, round_ in enumerate(state.rounds, 1):
        lines += [f"**Round {number}**", *(_result(view, pairing) for pairing in round_ if pairing.players)]
    return lines


def _result(view: View, pairing: Pairing) -> str:
    first, *rest = (Names(view.players).public(player, 20) for player in pairing.players)
    second = "".join(rest)
    return {
        None: f"{first} v {second}: playing",
        Verdict.FIRST: f"{first} beat {second}",
        Verdict.SECOND: f"{second} beat {first}",
        Verdict.DRAW: f"{first} drew with {second}",
        Verdict.BYE: f"{first} had a bye",
        Verdict.NOBODY: f"{first} and {second} were both away",
        Verdict.VOID: f"{first} v {second}: void",
    }[pairing.verdict]
