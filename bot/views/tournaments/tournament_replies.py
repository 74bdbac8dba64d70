"""What a teacher is told, in private, about what they have done to a tournament."""

from discord import ButtonStyle

from bot.rules.tournaments.state import Format, Stage, Status, Tournament
from bot.rules.tournaments.timing import TIME_TO_UNDO
from bot.transactions.tournaments.tournaments import Correction, Ended, EntryChange, KeptApartInKnockout, View
from bot.views.common.components import Screen, button, route
from bot.views.common.naming import Names
from bot.views.common.text import and_list, listing
from bot.views.tournaments.tournaments import plan

_RESULTS = {"win": "a win", "draw": "a draw", "loss": "a loss", "void": "void", None: "still being played"}
_SITTING_OUT = {
    Status.PARKED: "{name} is still sitting out after a missed match, until they tap **Join**.",
    Status.LEFT: "{name} has left the tournament, and is not paired again unless they tap **Join**.",
    Status.REMOVED: "{name} is still out of the tournament, until you put them back.",
}


def pinned_students(view: View) -> Screen | None:
    """For the teacher who has just opened it."""
    deck = view.tournament.state.options.deck_name
    names = Names(view.players)
    pinned = names.listed(p.id for p in view.players.values() if p.student and p.deck not in (None, deck))
    if deck is None or not pinned:
        return None
    include = button("Give them these cards too", route("include-pinned", view.tournament.id), ButtonStyle.primary)
    return Screen(f"These students have a pinned deck, and will keep it: {listing(pinned, 1500)}.", rows=[[include]])


def started(state: Tournament) -> str:
    return f"Started, with {len(state.present)} players. {plan(state)} `/class now` shows who needs you."


def not_started(refused: KeptApartInKnockout, minutes: int | None, names: Names) -> Screen:
    pairs = listing(sorted(and_list(names.listed(pair)) for pair in refused.pairs), 1200, "; ")
    words = (
        f"I have not started the knockout, because it holds students whom you keep apart: {pairs}. "
        "If both reached the final, the class would see that it was not played.\n"
        "In a Swiss, everyone plays every round and those two never meet. The same students stay signed up."
    )
    swiss = button(
        "Start it as a Swiss", route("start-swiss", refused.tournament_id, minutes or 0), ButtonStyle.success
    )
    return Screen(words, rows=[[swiss]])


def made_last(state: Tournament, names: Names) -> str:
    lines = [f"The podium follows round {len(state.rounds)}."]
    if state.holding:
        lines.append("There is now no round to hold. If you undo this, your hold comes back.")
    if waiting := names.listed(player for player in state.present if not state.pairing_of(player)):
        lines.append(f"These students joined for the next round, and now get no match: {listing(waiting, 800)}.")
    return " ".join(lines)


def taken_out(change: EntryChange, way_back: str) -> str:
    if not change.lost_match:
        return f"They are out of the tournament. If that was a slip, {way_back} puts them back."
    return (
        f"They are out of the tournament. Their match has gone to their opponent. If that was a slip, {way_back} puts "
        f"them back. It gives the match back only until this round is over, which is at least {TIME_TO_UNDO} seconds."
    )


def put_back(change: EntryChange | None) -> str:
    if change is None:
        return "They may press Join again."
    if change.playing:
        return "They are back in the tournament, and their match is on."
    lines = ["They are back in the standings, but not in the next round."]
    if change.will_be_paired:
        lines = ["They are back in the tournament, and will be paired in the next round."]
    if change.opponent_is_out:
        lines.append("Their opponent is out too. Put them back before this round is over, and the match goes on.")
        lines.append(f"Otherwise it stays a {'loss' if change.still_lost else 'win'}.")
    elif change.still_lost:
        lines.append(f"It is too late to give back their round {change.still_lost} match, so that stays a loss.")
    if change.still_lost or not change.will_be_paired:
        lines.append("`/tournament correct` can change a result.")
    return " ".join(lines)


def corrected(done: Correction, names: Names) -> str:
    name = names.in_reports(done.player)
    which = f"Round {done.round} of the last tournament" if done.over else f"Round {done.round}"
    against = [f"against {names.in_reports(other)}" for other in done.before.players if other != done.player]
    was = done.before.result_for(done.player)
    if was == done.result:
        lines = [f"{which} was already **{_RESULTS[was]}** for {name}, {''.join(against) or 'who had a bye'}."]
    else:
        now = f"**{_RESULTS[done.result]}** for {name}, {''.join(against) or 'who had a bye'}"
        lines = [f"{which} is now {now}. It was {_RESULTS[was]}."]
    if done.lost_its_winner:
        lines.append("The knockout now has a match that was never played, so it has **no winner and no medals**.")
        lines.append("To give that match a winner, use `/tournament correct` again.")
    elif done.carried_forward:
        lines.append("The next round of the bracket has changed to follow it.")
    if done.overtaken:
        lines.append(
            "The next match had already begun, so it stays as it is, and so do the medals. The bracket notes it."
        )
    if done.sitting_out and not done.over:
        lines.append(_SITTING_OUT[done.sitting_out].format(name=name))
    return " ".join(lines)


def _what_counts(ended: Ended) -> str:
    state, on = ended.state, len(ended.state.rounds)
    if not ended.counted:
        return "Round 1 has barely begun, so there is no podium." if on else "No round has been played."
    so_far = {1: "round 1", 2: "rounds 1 and 2"}.get(ended.counted, f"rounds 1 to {ended.counted}")
    if ended.counted < on:
        lines = [f"Round {on} has barely begun, so it **does not count**. The standings are those of {so_far}."]
    elif state.unfinished:
        lines = [f"Round {on} **counts**. At each table, whoever is ahead wins."]
        if not all(pairing.under_way for pairing in state.unfinished):
            lines.append("A match that has barely begun has no winner.")
    else:
        lines = [f"The standings are those of {so_far}."]
    if state.format is Format.KNOCKOUT and ended.counted < (state.planned or 0):
        lines.append("With two or more players still in, there are no medals.")
    elif state.format is Format.KNOCKOUT and state.unfinished:
        lines.append("If the final is level, it has no winner until you give one with `/tournament correct`.")
    return " ".join(lines)


def end_question(ended: Ended, tournament_id: int, again: bool = False) -> Screen:
    moved_on = "Play has moved on since I asked. " if again else ""
    question = f"{moved_on}End the tournament now? {_what_counts(ended)}"
    agreed = route("tournament-ended", tournament_id, len(ended.state.rounds), ended.counted)
    return Screen(
        question, rows=[[button("End the tournament", agreed, ButtonStyle.danger), button("Cancel", "refresh")]]
    )


def has_ended(ended: Ended) -> str:
    if ended.state.stage is Stage.OVER:
        return "It has just finished by itself. The podium is on its way."
    lines = ["Ended. The podium is on its way." if ended.counted else "Called off.", _what_counts(ended)]
    if ended.state.paused:
        lines.append("The class is still paused, until you tap **Resume** in `/help`.")
    return " ".join(lines)
