"""How a tournament looks: sign-up, live standings or bracket, and podium."""

from functools import partial
from itertools import accumulate

from discord import ButtonStyle

from bot.rules.cards import OWN_LEVEL
from bot.rules.learning.progress import whole_percent
from bot.rules.points import whole_ties
from bot.rules.tournaments import timing
from bot.rules.tournaments.entries import has_a_round_left
from bot.rules.tournaments.standings import Standing, champion, medallists, standings, still_in, tie_broken_by
from bot.rules.tournaments.state import (
    MOST_ENTRANTS,
    Format,
    Pairing,
    Stage,
    Status,
    TieBreak,
    Tournament,
    Verdict,
    Why,
)
from bot.transactions.tournaments.projector import Projected
from bot.transactions.tournaments.tournaments import Highlights, View
from bot.views.common.components import BLUE, GOLD, GREY, Component, Screen, button, panel, route
from bot.views.common.links import link
from bot.views.common.naming import Names, sort_key
from bot.views.common.text import count, listing, medal, ordinal, time_left
from bot.views.learning.practice import practise_while_waiting
from bot.views.matches.board import GAME_VIEWS, described
from db import Naming

TIE_BREAKS = "Ties go to the share of cards right, then to the points that their opponents scored."
_BRACKET_NAME = 10
_WHY = {
    None: "",
    Why.TEACHER: "The teacher ended it early.",
    Why.NO_TIME: "There was no time for another round.",
    Why.NOBODY_LEFT: "There was nobody left to pair.",
    Why.NO_CHANNEL: "I could no longer post in its channel.",
}
_BY = {
    TieBreak.MATCH: " by accuracy in the match",
    TieBreak.OVERALL: " by accuracy overall",
    TieBreak.COIN: " by a coin toss",
}
_AHEAD: dict[str | None, str] = {
    "share": ". Won the tie with {share} of cards right",
    "opponents": ". Won the tie by meeting stronger opponents",
}
_STATUS = {Status.PARKED: "missed a match, so sitting out", Status.LEFT: "left"}


def tag(view: View) -> str:
    return f"Tournament {view.tournament.id}"


def _title(state: Tournament) -> str:
    return f"🏆 {GAME_VIEWS[state.options.game].TITLE} {'tournament' if state.format is Format.SWISS else 'knockout'}"


def plan(state: Tournament) -> str:
    """How many rounds to expect."""
    if state.stage is Stage.SIGN_UP and state.format is Format.KNOCKOUT and len(state.present) < 2:
        return "Win to stay in." + (f" It fits in {state.minutes} minutes." if state.minutes else "")
    field = len(state.present) if len(state.present) > 1 else MOST_ENTRANTS
    if state.stage is Stage.SIGN_UP and (needed := timing.minutes_needed(state, field)):
        return f"With this many players it needs {needed} minutes, not {state.minutes}."
    rounds = count(timing.rounds_for(state, field) if state.stage is Stage.SIGN_UP else state.planned or 0, "round")
    return f"Expect {rounds} in {state.minutes} minutes." if state.minutes else f"Expect {rounds}."


def live_screen(view: View) -> Screen:
    state = view.tournament.state
    if state.stage is Stage.SIGN_UP:
        return _sign_up(view)
    over = state.stage is Stage.OVER
    lines = _status(view) if state.format is Format.SWISS else [*_status(view), *_bracket(view)]
    if not over:
        names = Names(view.players)
        room = 3900 - len("\n".join(lines))
        lines.append(listing([_table(view, names, p) for p in state.this_round if p.table], room, "\n"))
    embed = panel(_title(state), *lines, colour=GREY if over else BLUE, footer=tag(view))
    if _ranks_in_public(view) and (leaders := _leaders(view)):
        embed.add_field(name="Standings", value="\n".join([*leaders, f"*{TIE_BREAKS}*"]))
    buttons = _join_or_leave(view) if state.rounds_to_come and not over else []
    if state.rounds:
        buttons.append(button("My place", route("my-place", view.tournament.id)))
    return Screen(embed=embed, rows=[buttons, [] if over else [practise_while_waiting()]], tag=tag(view))


def _join_or_leave(view: View) -> list[Component]:
    join = button("Join", route("join", view.tournament.id), ButtonStyle.success)
    return [join, button("Leave", route("withdraw", view.tournament.id))]


def _sign_up(view: View) -> Screen:
    state = view.tournament.state
    names = sorted(map(partial(Names(view.players).public, most=20), state.present), key=sort_key)
    lines = [f"Press **Join** to play. {plan(state)}", described(state.options.but(to_the_bell=state.to_the_bell))]
    if state.options.deck_name not in (None, OWN_LEVEL.name) and not state.options.ignore_pins:
        lines.append("*Anyone whose teacher has set them their own cards keeps those.*")
    lines += ["", f"**{count(len(names), 'player')} so far**", listing(names, 3000)]
    buttons = [*_join_or_leave(view), button("Start", route("start", view.tournament.id))]
    return Screen(embed=panel(_title(state), *lines, footer=tag(view)), rows=[buttons], tag=tag(view))


def _ranks_in_public(view: View) -> bool:
    return view.tournament.state.format is Format.SWISS and view.klass.naming is not Naming.TEACHER_ONLY


def _status(view: View) -> list[str]:
    state = view.tournament.state
    if state.stage is Stage.OVER:
        finished = f"**Finished after {count(len(state.rounds), 'round')}.**"
        return [finished if state.rounds else f"**Called off.** {_WHY[state.why_over]}"]
    lines = [f"**Round {max(1, len(state.rounds))} of {state.planned}**"]
    if view.klass.paused:
        lines.append("⏸️ Paused by the teacher.")
    elif state.held:
        lines.append("✋ The next round starts when your teacher is ready.")
    elif state.rounds and not state.unfinished:
        lines.append("The podium is coming." if state.last_round else "The next round starts in a moment.")
    elif view.seconds_left is not None:
        lines.append(f"⏱️ {time_left(view.seconds_left)}")
    if state.rounds_to_come and Status.PARKED in state.entrants.values():
        lines.append("💤 Missed your match? Press **Join** to come back.")
    return lines


def _table(view: View, names: Names, pairing: Pairing) -> str:
    """Progress without scores, so that nobody's losses are on show."""
    who = " v ".join(names.public(player, 12) for player in pairing.players)
    match = view.matches.get(pairing.match_id or 0)
    if len(pairing.players) == 1:
        return f"🎟️ {who} has a bye"
    if match is None:
        return f"✅ T{pairing.table} {who}"
    return f"▶️ T{pairing.table} {who} · {GAME_VIEWS[match.game.options.game].progress(match.game)}"


def _figures(row: Standing) -> str:
    """With both tie-breaks, for a teacher."""
    ties = f" · {_share(row)} right · opponents scored {row.opponents}" if row.share or row.opponents else ""
    return count(row.points, "pt") + ties


def _share(row: Standing) -> str:
    return f"{whole_percent(*row.share.as_integer_ratio())}%"


def _named(view: View, rows: list[Standing]) -> list[str]:
    state = view.tournament.state
    names = Names(view.players)
    lines = []
    aliases = state.aliases()
    for row in rows:
        place = medal(row.place) if row.player in state.answered else f"`{row.place:>2}`"
        if state.format is Format.KNOCKOUT:  # the bracket shows their names, so an alias here would give it away
            lines.append(f"{place} {'Someone' if view.players[row.player].unlisted else names.public(row.player)}")
            continue
        lines.append(
            f"{place} {names.in_rankings(row.player, view.klass, aliases[row.player], view.tournament.opened)}"
        )
    return lines


def _leaders(view: View) -> list[str]:
    rows = [row for row in standings(view.tournament.state) if row.points]
    half = max(1, len(standings(view.tournament.state)) // 2)
    # Whole ties only, and as many as a field holds.
    shown = whole_ties(rows, half)
    lines = [f"{who} · {count(row.points, 'point')}" for row, who in zip(shown, _named(view, shown), strict=True)]
    fitting = sum(length < 900 for length in accumulate(len(line) + 1 for line in lines))
    return lines[: len(whole_ties(rows, fitting))]


def _bracket(view: View) -> list[str]:
    """Round by round, since a whole tree is wider than a phone. The earliest rounds give way if it is too long."""
    names = Names(view.players)

    def name(player: int | None) -> str:
        return names.raw(player, _BRACKET_NAME).replace("`", "'") if player else "–"

    state = view.tournament.state
    blocks = []
    for number, round_ in enumerate(state.rounds, 1):
        left = (state.planned or 0) - number
        rows = []
        for pairing in (p for p in round_ if p.players):
            first, *second = (f"{name(player)} ".ljust(_BRACKET_NAME + 2, "─") for player in pairing.players)
            through = name(pairing.through) if pairing.verdict else "?"
            rows += [f"{first}┐", f"{second[0]}┴ {through}"] if second else [f"{first}─ bye"]
            if pairing.tie_break:
                rows.append(_BY[pairing.tie_break])
            if pairing.overtaken:
                rows += [" corrected after the", " next match had begun"]
        heading = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}.get(left, f"Round {number}")
        blocks.append(f"**{heading}**\n```\n{listing(rows, 2900, chr(10))}\n```")
    while len("".join(blocks)) > 3000:
        del blocks[0]
    return blocks


def _medals(view: View) -> list[str]:
    state = view.tournament.state
    if state.format is Format.KNOCKOUT and not champion(state):
        names = listing([Names(view.players).public(player, 24) for player in still_in(state)], 2000)
        return ["No final was decided, so there are no medals.", *([f"**Still in:** {names}"] if names else [])]
    everyone, rows = standings(state), medallists(state)
    blocks = []
    for row, who in zip(rows, _named(view, rows), strict=True):
        why = _AHEAD.get(tie_broken_by(row, everyone), "").format(share=_share(row))
        blocks.append(f"### {who}\n{count(row.points, 'point')}{why}" if _ranks_in_public(view) else f"### {who}")
    unearned = any(row.place <= 3 and row.points and row.player not in state.answered for row in everyone)
    why_not = ["*A medal needs an answered card.*"] if unearned else []
    return [listing(blocks, 3000, "\n") or "Nobody has a medal.", *why_not]


def podium_screen(view: View, shown: Projected) -> Screen:
    state = view.tournament.state
    lines = _medals(view)
    lines += ["", f"Together you got **{count(shown.right, 'answer')}** right. Well played! 👏", _WHY[state.why_over]]
    if view.tournament.projector and shown.most_missed:
        lines.append(
            f"Go over {link(view.klass.guild_id, view.tournament.projector, 'the most-missed cards')} together."
        )
    buttons = [button("My place", route("my-place", view.tournament.id))]
    buttons.append(button("Teacher's debrief", route("debrief", view.tournament.id), ButtonStyle.primary))
    foot = f"Podium {view.tournament.id}"
    embed = panel(f"{_title(state)}: the podium", *lines, colour=GOLD, footer=foot)
    return Screen(embed=embed, rows=[buttons], tag=foot)


def own_place(view: View, user_id: int, did: Highlights) -> str:
    state = view.tournament.state
    names = Names(view.players)
    row = next((row for row in standings(state) if view.players[row.player].user_id == user_id), None)
    if row is None:
        return "You have no place in this tournament."
    lines = [*_well_done(did), _how_they_stand(state, row)]
    name = names.in_rankings(row.player, view.klass, state.aliases()[row.player], view.tournament.opened)
    if _ranks_in_public(view) and name != names.public(row.player):
        hidden = view.players[row.player].hidden
        lines.append("Your name is hidden in the standings." if hidden else f"In the standings you are **{name}**.")
    if state.entrants[row.player] is not Status.IN and has_a_round_left(state, row.player):
        lines.append("You are sitting out. Use `/tournament join` to be paired again.")
    return "\n".join(lines)


def _how_they_stand(state: Tournament, row: Standing) -> str:
    if state.format is Format.KNOCKOUT and state.stage is Stage.RUNNING:
        now = state.pairing_of(row.player)
        if now and now.verdict is None:
            return "Your match is being played."
        return "You are **through**!" if now and now.through == row.player else "You are out of this one."
    if any(pairing.verdict and row.player in pairing.players for pairing in state.pairings):
        return f"You are **{ordinal(row.place)}**, with {count(row.points, 'point')}. Only you see this."
    return "You have no result yet."


def _well_done(did: Highlights) -> list[str]:
    if not did.right:
        had_a_go = f"💪 You had a go at **{count(did.tried, 'card')}**. Review shows how they go."
        return [had_a_go] if did.tried else []
    feats = []
    if did.best_run >= 3:
        feats.append(f"**{did.best_run} in a row**")
    if did.steals:
        feats.append(f"**{count(did.steals, 'steal')}**")
    line = f"🌟 You got **{count(did.right, 'card')}** right"
    return [f"{line}, with {' and '.join(feats)}." if feats else f"{line}."]


def teachers_table(view: View) -> list[str]:
    state = view.tournament.state
    names = Names(view.players)
    lines = [f"*{TIE_BREAKS}*"]
    for row in standings(state):
        status = "on the bench" if row.player in state.benched else _STATUS.get(state.entrants[row.player])
        who = f"{names.for_teacher(row.player)} ({status})" if status else names.for_teacher(row.player)
        lines.append(f"{ordinal(row.place)} {who} · {_figures(row)}")
    for number, round_ in enumerate(state.rounds, 1):
        lines += [f"**Round {number}**", *(_result(names, pairing) for pairing in round_ if pairing.players)]
    return lines


def _result(names: Names, pairing: Pairing) -> str:
    first, *rest = (names.public(player, 20) for player in pairing.players)
    second = "".join(rest)
    return {
        None: f"{first} v {second}: playing",
        Verdict.FIRST: f"{first} beat {second}",
        Verdict.SECOND: f"{second} beat {first}",
        Verdict.DRAW: f"{first} drew with {second}",
        Verdict.BYE: f"{first} had a bye",
        Verdict.NOBODY: f"{first} and {second} were both away" if second else f"{first}'s bye counts as a loss",
        Verdict.VOID: f"{first} v {second}: void" if second else f"{first}'s bye does not count",
    }[pairing.verdict]
