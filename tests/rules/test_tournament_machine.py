"""The tournament's state machine, under any order of events."""

from collections import Counter
from contextlib import suppress
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.rules.games import tictac
from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.refusal import Refusal
from bot.rules.tournaments import machine
from bot.rules.tournaments.controls import AddTime, End, Hold, LastRound, Pause, rounds_that_would_count
from bot.rules.tournaments.corrections import Correct, match_to_correct
from bot.rules.tournaments.entries import Answered, Bench, Erased, Join, Remove, Withdraw
from bot.rules.tournaments.pairing import next_round
from bot.rules.tournaments.rounds import Paired, Results, Seated, Start, Table, Tick
from bot.rules.tournaments.standings import champion, medallists, standings
from bot.rules.tournaments.state import Format, Stage, Tournament, Verdict, Why

PLAYERS = st.integers(1, 9)
OUTCOMES = st.sampled_from(
    [
        *(Outcome(Ending.PLAYED, side) for side in (0, 1, None)),
        Outcome(Ending.FORFEIT, 0),
        Outcome(Ending.ABANDONED),
        Outcome(Ending.VOIDED),
    ]
)
NEVER_COMES = 3
NEW_TABLE = Table(board_up=True, showed=(False, False), begun=False, right=(0, 0), cards=(0, 0))


class Lesson(RuleBasedStateMachine):
    """Stands in for the transactions and the tables."""

    @initialize(
        format=st.sampled_from(Format),
        size=st.integers(2, 9),
        minutes=st.sampled_from([None, 10, 25]),
        apart=st.sampled_from([set(), {frozenset((1, 2))}]),
    )
    def start(self, format, size, minutes, apart):
        self.state = Tournament(size, tictac.TicTacOptions(), format, None, minutes, open_ended=True)
        self.tables, self.seated, self.ids, self.apart = {}, {}, count(1), apart
        self.answered, self.corrected = set(), set()
        for player in range(1, size + 1):
            self.happen(Join(player, str(player)))
        self.happen(Start(), pair=False)

    def feed(self, event):
        before = repr(self.state)
        state, effects = machine.step(self.state, event)
        assert repr(self.state) == before
        self.state, seated = state, {}
        for effect in effects:
            match effect:
                case machine.SetTable(slot):
                    players = state.this_round[slot].players
                    seated[slot] = None if frozenset(players) in self.apart else next(self.ids)
                    if seated[slot]:
                        self.tables[seated[slot]], self.seated[seated[slot]] = NEW_TABLE, players
                case machine.Stop(match_id, ending) if not self.tables[match_id].outcome:
                    silent = ending is Ending.CAPPED and not self.tables[match_id].begun
                    early = ending is Ending.STOPPED and not self.tables[match_id].under_way
                    self.change(
                        match_id, outcome=Outcome(Ending.ABANDONED if silent else Ending.TOO_EARLY if early else ending)
                    )
                case machine.Award(match_id, outcome):
                    self.change(match_id, outcome=outcome)
                case machine.Reopen(match_id):
                    self.change(match_id, outcome=None)
        if seated:
            self.feed(Seated(seated))
        return effects

    def change(self, match_id, **changes):
        self.tables[match_id] = self.tables[match_id]._replace(**changes)

    def happen(self, event, pair=True):
        if self.state.stage is Stage.OVER and not isinstance(event, Correct):
            return
        with suppress(Refusal):
            self.feed(event)
        for _ in range(20):
            if pair and self.state.ready_to_pair:
                self.feed(Paired(next_round(self.state, self.apart)))
            elif not self.feed(Results(dict(self.tables))):
                return
        raise AssertionError("its effects never stop")

    def answer_at(self, match_id):
        """The third student to join never comes, whatever their matches' results."""
        there = set(self.seated[match_id]) - {NEVER_COMES}
        self.answered |= there
        self.feed(Answered(there))

    def live(self):
        return [
            match_id for match_id, table in self.tables.items() if not table.outcome and len(self.seated[match_id]) == 2
        ]

    @rule(player=PLAYERS, what=st.sampled_from(["join", "leave", "bench", "lift", "remove", "undo", "erase"]))
    def come_or_go(self, player, what):
        events = {
            "join": Join(player, str(player)),
            "leave": Withdraw(player),
            "bench": Bench(player, True),
            "lift": Bench(player, False),
            "remove": Remove(player, str(player)),
            "undo": Remove(player, str(player), undo=True),
            "erase": Erased(player, Ending.RESIGNED),
        }
        self.happen(events[what])

    @rule(seconds=st.sampled_from([1, 15, 70, 400]))
    def wait(self, seconds):
        self.happen(Tick(seconds))

    @rule(on=st.booleans())
    def pause(self, on):
        self.happen(Pause(on))

    @precondition(lambda self: self.live())
    @rule(data=st.data(), outcome=st.none() | OUTCOMES, far=st.booleans())
    def play(self, data, outcome, far):
        match_id = data.draw(st.sampled_from(self.live()))
        if outcome != Outcome(Ending.ABANDONED):
            self.change(match_id, showed=(True, True), begun=True, right=(2, 1), cards=(3, 3))
            self.answer_at(match_id)
            self.change(match_id, under_way=far or self.tables[match_id].under_way)
        self.change(match_id, outcome=outcome)
        self.happen(Tick(0))

    @rule()
    def play_the_round_out(self):
        for match_id in self.live():
            self.answer_at(match_id)
            self.change(match_id, showed=(True, True), begun=True, outcome=Outcome(Ending.PLAYED, match_id % 2))
        self.happen(Tick(0))
        self.happen(Tick(31))

    @rule(player=PLAYERS, number=st.none() | st.integers(1, 3), result=st.sampled_from(["win", "draw", "loss", "void"]))
    def correct(self, player, number, result):
        self.corrected.add(player)
        with suppress(Refusal):
            self.happen(Correct(player, match_to_correct(self.state, player, number)[0], result))

    @rule(really=st.integers(0, 5))
    def end(self, really):
        if not really:
            promised, running = rounds_that_would_count(self.state), self.state.stage is Stage.RUNNING
            self.happen(End(Why.TEACHER))
            assert self.state.stage is Stage.OVER
            assert len(self.state.rounds) == promised or not running

    @rule(what=st.sampled_from([Hold, LastRound, AddTime]), on=st.booleans())
    def control(self, what, on):
        now = len(self.state.rounds)
        self.happen({Hold: Hold(now, on), LastRound: LastRound(now, on), AddTime: AddTime(now)}[what])
        assert len(self.state.rounds) == now or not self.state.holding

    @precondition(lambda self: self.state.stage is Stage.RUNNING and self.state.present)
    @rule(data=st.data(), by_bench=st.booleans())
    def a_slip_undone_at_once_costs_nobody_their_place(self, data, by_bench):
        def places():
            pairings = [(p.players, p.verdict, p.through) for p in self.state.pairings]
            return (
                self.state.stage,
                self.state.entrants,
                self.state.present,
                pairings,
                standings(self.state),
                self.live(),
            )

        player, before = data.draw(st.sampled_from(self.state.present)), places()
        self.happen(Bench(player, True) if by_bench else Remove(player, str(player)), pair=False)
        self.happen(Bench(player, False) if by_bench else Remove(player, str(player), undo=True), pair=False)
        assert places() == before

    @invariant()
    def standings_equal_the_results_at_the_tables(self):
        points = Counter()
        for pairing in self.state.pairings:
            outcome = self.tables[pairing.match_id].outcome if pairing.match_id else None
            if pairing.verdict is Verdict.BYE:
                points[pairing.players[0]] += 2
            elif len(pairing.players) == 2 and outcome and outcome.counts:
                for side, player in enumerate(pairing.players):
                    points[player] += {"win": 2, "draw": 1, "loss": 0}[outcome.result_for(side)]
            elif pairing.begun and not pairing.match_id:  # a teacher's word on a match that was never set
                return
        assert all(row.points == points[row.player] for row in standings(self.state))

    @invariant()
    def nobody_is_at_two_tables_and_none_is_left_playing_at_the_end(self):
        playing = [player for match_id in self.live() for player in self.seated[match_id]]
        assert len(playing) == len(set(playing))
        assert self.state.stage is not Stage.OVER or not playing

    @invariant()
    def places_go_by_results(self):
        rows = standings(self.state) if self.state.format is Format.SWISS else []
        assert all(upper.place < lower.place for upper in rows for lower in rows if upper.points > lower.points)

    @invariant()
    def a_bye_is_a_win_unless_the_teacher_says_otherwise(self):
        byes = [p for p in self.state.pairings if len(p.players) == 1 and p.players[0] not in self.corrected]
        assert all(bye.result_for(bye.players[0]) == "win" for bye in byes)

    @invariant()
    def the_first_three_have_medals_if_they_have_answered_a_card(self):
        if self.state.stage is not Stage.OVER:
            return
        rows = standings(self.state)
        placed = [row for row in rows if row.place <= 3]
        if self.state.format is Format.SWISS:
            placed = [row for row in placed if row.points and 2 * row.place <= len(rows) + 1]
        elif not champion(self.state):
            placed = []
        assert medallists(self.state) == [row for row in placed if row.player in self.answered]

    @invariant()
    def a_knockouts_medals_follow_its_bracket(self):
        state = self.state
        if state.format is not Format.KNOCKOUT or state.stage is not Stage.OVER:
            return
        gold, silver, bronze = ([row.player for row in medallists(state) if row.place == place] for place in (1, 2, 3))
        semi_finals = state.rounds[state.planned - 2 :][:1] if state.planned > 1 else []
        semi_finalists = {player for round_ in semi_finals for pairing in round_ for player in pairing.players}
        finalists = {player for round_ in state.rounds[state.planned - 1 :] for player in round_[0].players}
        assert len(gold) <= 1
        assert len(silver) <= 1
        assert set(silver) <= finalists | semi_finalists
        assert set(bronze) <= semi_finalists - finalists
        assert champion(state) or not (gold or silver or bronze)

    @precondition(lambda self: self.state.stage is Stage.OVER and self.state.format is Format.KNOCKOUT)
    @rule(player=PLAYERS, number=st.integers(1, 3), result=st.sampled_from(["win", "draw", "loss", "void"]))
    def a_correction_too_late_for_the_bracket_moves_no_medal(self, player, number, result):
        def places():
            return {row.player: row.place for row in medallists(self.state)}

        before, all_played = (
            places(),
            all(len(p.players) == 2 and p.begun and p.through for r in self.state.rounds[1:] for p in r),
        )
        if all_played and number < len(self.state.rounds) == self.state.planned:
            self.corrected.add(player)
            self.happen(Correct(player, number, result))
            assert places() == before

    def teardown(self):
        if hasattr(self, "state"):
            self.happen(Pause(False))
            self.happen(Hold(len(self.state.rounds), False))
            for _ in range(14):
                self.play_the_round_out()
            assert self.state.stage is Stage.OVER, "it always ends"


TestLesson = Lesson.TestCase
TestLesson.settings = settings(max_examples=150, stateful_step_count=25)
