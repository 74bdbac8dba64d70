"""Who needs the teacher, and what the teacher can do about it. It fits one phone screen."""

from discord import ButtonStyle, ui

from bot.rules.learning.needs import LESSON, Need, Sign
from bot.rules.tournaments.controls import MORE_MINUTES, AddTime, Hold, LastRound
from bot.rules.tournaments.machine import why_not
from bot.rules.tournaments.rounds import Start
from bot.rules.tournaments.state import Stage, Status, Tournament
from bot.transactions.classes.class_now import MORE_TIME, ClassNow, StudentNow, Support
from bot.views.common.components import ButtonRow, Component, Screen, button, panel, route
from bot.views.common.links import link
from bot.views.common.naming import Names
from bot.views.common.text import count, duration, plain, time_left
from bot.views.learning.habits import example_of
from bot.views.tournaments.projector import PROJECTOR
from db import TournamentRow

TITLE = "Your class now"
MOST_NAMED = 5
RESULTS = ("win", "draw", "loss", "void")
_MAIN, _GO = ButtonStyle.primary, ButtonStyle.success
_ICONS = dict(zip(Sign, "⏳🚪🚪🔁❌⏰💤🙋🙋", strict=True))
_PLAIN_REASONS = {
    Sign.NOT_AT_BOARD: "not at their board",
    Sign.MISSED_MATCH: "missed a match, and must tap Join to play on",
    Sign.NOT_JOINED: "has not joined",
    Sign.NOT_STARTED: "has not started",
}


def reason_in_words(need: Need) -> str:
    match need.sign:
        case Sign.HOLDING_UP:
            return f"no move for {duration(need.amount)}, and their opponent is waiting"
        case Sign.SAME_SLIP:
            assert need.habit
            return f"the same slip {need.amount} times. {need.habit.slip.name}:\n{example_of(need.habit)}"
        case Sign.MISSING if need.amount == need.out_of:
            return f"missed {need.amount} cards in a row"
        case Sign.MISSING:
            return f"missed {need.amount} of the last {need.out_of} cards"
        case Sign.TIMING_OUT:
            return f"timed out on {need.amount} of the last {need.out_of} cards"
        case Sign.IDLE:
            return f"idle for {duration(need.amount)}"
    return _PLAIN_REASONS[need.sign]


def under_way(now: ClassNow) -> list[str]:
    lines = _about_tournament(now, now.tournament) if now.tournament else []
    if now.starter:
        lines.append(f"⏱️ **Starter** · {time_left(now.starter.countdown.left)} · {now.starter.right_answers:,} right")
    if now.check and not now.check.closed:
        lines.append(f"📝 **Check** · {now.finished} of {sum(p.student for p in now.roster.values())} finished")
    if now.klass.paused:
        lines.append("🔔 The class is paused.")
    return lines


def how_many_need_you(now: ClassNow) -> list[str]:
    if needing := len(now.needs.by_student):
        return [f"🙋 **{count(needing, 'student needs', 'students need')} you.**"]
    return (
        [f"👍 {count(now.needs.working, 'student')} working, and nobody seems to need you."]
        if now.needs.working
        else []
    )


def open_button(now: ClassNow) -> Component:
    return button("Who needs me?", "class-now", _MAIN if now.needs.by_student else ButtonStyle.secondary)


def _removed(now: ClassNow) -> list[int]:
    entrants = now.tournament.state.entrants if now.tournament else {}
    return [player for player, status in entrants.items() if status is Status.REMOVED and now.roster[player].student]


def _about_tournament(now: ClassNow, tournament: TournamentRow) -> list[str]:
    state = tournament.state
    projector = [link(now.klass.guild_id, tournament.projector, PROJECTOR)] if tournament.projector else []
    if state.stage is Stage.SIGN_UP:
        advice = why_not(state, Start()) or "Start when everyone has joined."
        return [" · ".join([f"🏆 {count(len(state.present), 'player')} signed up", *projector]), str(advice)]
    parts = [f"🏆 **Round {max(1, len(state.rounds))} of {state.planned}**"]
    if now.seconds_left is not None:
        parts.append(time_left(now.seconds_left))
    elif state.ready_to_pair:
        parts = [f"🏆 **Round {len(state.rounds) + 1} of {state.planned}** is starting"]
    elif state.rounds:
        parts.append(f"{count(len(state.unfinished), 'table')} playing" if state.unfinished else "finished")
    parts += projector
    if state.holding and not state.last_round:
        return [" · ".join(parts), f"✋ Round {len(state.rounds) + 1} waits for you."]
    return [" · ".join(parts)]


def controls(now: ClassNow) -> ButtonRow:
    if now.tournament is None:
        return [*_sheet_controls(now), button("Start a tournament", "tournament-form")]
    state, which = now.tournament.state, now.tournament.id
    end = button("End it", route("end-tournament", which))
    if state.stage is Stage.RUNNING:
        return [*_round_controls(state, which), end]
    return [end] if why_not(state, Start()) else [button("Start round 1", route("start", which), _GO), end]


def _sheet_controls(now: ClassNow) -> list[Component]:
    if now.starter:
        return [button("End the starter", route("starter-end", now.starter.id))]
    check = button("Check", "check-form")
    if now.check and not now.check.closed:
        check = button("Check results", route("check-results", now.check.id))
    return [button("Starter", "starter", _GO), check]


def _round_controls(state: Tournament, which: int) -> list[Component]:
    on = len(state.rounds)
    hold = button("Hold after this round", route("hold", which, on, 1))
    if state.holding:
        hold = button(f"Start round {on + 1}" if state.held else "Do not hold", route("hold", which, on, 0), _GO)
    last = button(
        "Not the last round" if state.cut_from else "Last round",
        route("last-round", which, on, int(not state.cut_from)),
    )
    more = button(f"+{MORE_MINUTES} minutes", route("add-time", which, on))
    offered = ((Hold(on, True), hold), (AddTime(on), more), (LastRound(on, True), last))
    return [drawn for event, drawn in offered if why_not(state, event) is None]


def pause_button(now: ClassNow) -> Component:
    return button("Resume", route("pause", 0), _GO) if now.klass.paused else button("Pause", route("pause", 1))


def now_screen(now: ClassNow, first: int = 0) -> Screen:
    """It names a few students at a time, from the `first`."""
    names, needs = Names(now.roster), now.needs.by_student
    everyone = list(dict.fromkeys([*needs, *_removed(now)]))
    first = first if first < len(everyone) else 0
    named, left = everyone[first : first + MOST_NAMED], len(everyone[first + MOST_NAMED :])
    lines = [*under_way(now), *(["### Who needs you"] if needs else how_many_need_you(now))]
    for student in named:
        need, name = needs.get(student), names.in_reports(student)
        lines.append(f"{_ICONS[need.sign]} **{name}**: {reason_in_words(need)}" if need else f"*Removed: {name}*")
    upkeep = [button(f"And {left} more", route("now", first + MOST_NAMED))] if left else []
    upkeep += [button("Back" if first else "Refresh", "now"), pause_button(now)]
    if now.tournament and now.tournament.state.rounds:
        upkeep.append(button("Standings", route("my-place", now.tournament.id)))
    rows = [
        [button(plain(names.in_full(s), 20), route("student", now.roster[s].user_id or 0), _MAIN) for s in named],
        controls(now),
        upkeep,
        [ui.UserSelect[ui.View](custom_id="student-picked", placeholder="Any other student")],
    ]
    return Screen(embed=panel(TITLE, *(lines or ["Nobody is playing or practising at the moment."])), rows=rows)


def student_screen(student: StudentNow) -> Screen:
    player, names = student.player, Names(student.roster)
    lines = ["🪑 They are benched, so they cannot play. `/class student` lifts that."] if student.benched else []
    if student.need:
        reason = reason_in_words(student.need)
        lines.append(f"{_ICONS[student.need.sign]} {reason[0].upper()}{reason[1:]}.")
    lines.append(f"Cards: **{'easier' if student.easier else 'as usual'}** · Time: **{_time(player.extra_time)}**")
    if student.status is Status.REMOVED:
        lines.append("You have removed them from the tournament.")
    if student.result:
        on, pairing = student.result
        against = "".join(f"against {names.in_reports(other)}" for other in pairing.players if other != player.id)
        lines.append(f"Round {on}, {against or 'a bye'}: **{pairing.result_for(player.id)}**")
    rows = [_support_buttons(student), _result_buttons(student), [*_removal(student), button("Back", "now")]]
    return Screen(embed=panel(names.in_reports(player.id), *lines), rows=rows)


def _time(extra: float) -> str:
    return "as usual" if extra == 1 else f"×{extra:g}" if extra else "untimed"


def _support_buttons(student: StudentNow) -> ButtonRow:
    offered = [Support.USUAL_CARDS if student.easier else Support.EASIER_CARDS]
    if student.player.extra_time in MORE_TIME:
        offered.append(Support.MORE_TIME)
    if student.player.extra_time > 1:
        offered.append(Support.LESS_TIME)
    return [
        button(
            support.name.replace("_", " ").capitalize(),
            route("support", student.player.user_id or 0, support),
            _MAIN if support in (Support.EASIER_CARDS, Support.MORE_TIME) else ButtonStyle.secondary,
        )
        for support in offered
    ]


def _result_buttons(student: StudentNow) -> ButtonRow:
    if student.result is None:
        return []
    on, pairing = student.result
    impossible = [pairing.result_for(student.player.id), "draw" if len(pairing.players) == 1 else None]
    which = (student.player.user_id or 0, student.tournament_id or 0, on)
    return [
        button("Void it" if result == "void" else f"Make it a {result}", route("result", *which, place))
        for place, result in enumerate(RESULTS)
        if result not in impossible
    ]


def _removal(student: StudentNow) -> ButtonRow:
    if student.status is None:
        return []
    undo = student.status is Status.REMOVED
    custom_id = route("remove", student.player.user_id or 0, student.tournament_id or 0, int(undo))
    return [button("Put back", custom_id, _GO) if undo else button("Remove", custom_id, ButtonStyle.danger)]


def support_given(support: Support, student: StudentNow) -> str:
    time = f"Their time is now {_time(student.player.extra_time)}, from this card on, until you change it."
    return {
        Support.EASIER_CARDS: f"They get easier cards on the same topic for the next {duration(LESSON)}, "
        "in matches and in practice, but not in homework. They are not told.",
        Support.USUAL_CARDS: "They get their usual cards again.",
        Support.MORE_TIME: f"{time} Practice has no clock.",
        Support.LESS_TIME: time,
    }[support]
