from random import Random

import pytest

from bot.rules.cards import OWN_LEVEL, Attempt, Card, Mark, Skill, Topic
from bot.rules.cards.decks import BUILT_IN, Listed
from bot.rules.cards.facts import fact_of
from bot.rules.cards.skills import table_of
from bot.rules.learning import choosing
from bot.rules.learning.facts import Fluency
from bot.rules.learning.knowledge import GivenAnswer, Knowledge
from bot.rules.learning.learner import Learner
from bot.rules.learning.practice import Practice
from tests.lesson import term

FACT = Card(7, "+", 5)
TABLES = BUILT_IN["times-tables"]


def knowing(*tries, knowledge=None, at=0, game="practice", extra_time=1):
    """Each try is a card, whether it was right, and perhaps its seconds."""
    knowledge = knowledge or Knowledge()
    for card, right, *seconds in tries:
        timing = {"seconds": next(iter(seconds), None), "extra_time": extra_time}
        knowledge = knowledge.after(GivenAnswer(0, at, "day", card, right, game, **timing))
    return knowledge


def having_missed(cards, mind, seed):
    return term.Pupil(mind, Random(seed), Learner(knowing(*((card, False) for card in cards))))


@pytest.mark.parametrize(
    ("tries", "known"),
    [("r", True), ("w", False), ("wr", False), ("wrr", True), ("rwr", True), ("rrww", False), ("wrwr", True)],
)
def test_a_missed_fact_is_not_known_until_two_of_its_last_three_tries_are_right(tries, known):
    assert knowing(*((FACT, letter == "r") for letter in tries)).knows(FACT) is known


def test_one_fact_informs_its_turnaround_and_its_divisions():
    missed, right = (knowing((Card(7, "×", 8), mark)) for mark in (False, True))
    family = [Card(8, "×", 7), Card(56, "÷", 8), Card(56, "÷", 7)]
    assert [missed.knows(card) for card in family] == [False] * 3
    assert all(right.chance(card) > right.but(facts={}).chance(card) for card in family)
    assert missed.knows(Card(54, "÷", 9)) is None


@pytest.mark.parametrize("deck", ["times-tables", "7-times-table"])
@pytest.mark.parametrize(("learning", "least"), [(0.3, 0.7), (0, 0.55)])
def test_a_student_who_knows_three_tables_meets_at_most_three_unknown_facts_at_a_time(deck, learning, least):
    shares, learnt = [], []
    for seed in range(20):
        pupil = term.Pupil(term.KnowsSomeTables(learning), Random(seed))
        shares.append(term.share(right for day in range(10) for right in pupil.practise(day, BUILT_IN[deck], 3)))
        learnt.append(len(pupil.mind.learnt))
        if not learning:
            unknown = [(fact_of(card), right) for card, right in pupil.history if pupil.mind.chance(card) < 0.5]
            guessed = {fact for fact, right in unknown if right}
            not_known = {fact for fact, _ in unknown} - guessed
            assert len(not_known) <= 4  # one from above their level may give way
            for first in range(0, len(pupil.history), 10):
                assert len(not_known & {fact_of(card) for card, _ in pupil.history[first : first + 10]}) <= 3
    print(f"{deck}, learning {learning}: {term.share(shares):.0%} right, at worst {min(shares):.0%}")
    print(f"{term.share(learnt):.0f} facts learnt")
    assert min(shares) >= least
    assert not learning or min(learnt) >= 5


def test_a_match_deals_a_stuck_student_no_new_facts_and_a_newcomer_the_easiest_tables():
    pupil = term.Pupil(term.KnowsSomeTables(0), Random(1))
    pupil.practise(0, TABLES, 6)
    deck = choosing.for_a_match(pupil.knowledge, Topic.TABLES, 0, Random(1), contest=True)
    assert all(pupil.mind.chance(deck[index]) > 0.5 for index in range(500))
    fresh = choosing.for_a_match(Knowledge(), Topic.TABLES, 0, Random(1), contest=True)
    assert [(share.skill, len(share.only)) for share in fresh.shares] == [(Skill.TABLES_2_5_10, 16)]


@pytest.mark.parametrize("name", ["within-10", "within-20", "integers"])
def test_ten_missed_facts_come_up_more_often_than_in_a_plain_shuffle_but_crowd_out_nothing(name):
    deck, met = BUILT_IN[name], []
    for seed in range(100):
        shaky = [deck[index] for index in Random(seed).sample(range(len(deck)), 10)]
        pupil = having_missed(shaky, term.perfect(), seed)
        pupil.practise(0, deck, 3)
        met += [fact_of(card) in map(fact_of, shaky) for card, _ in pupil.history]
    assert 10 / len(deck) * 1.5 < term.share(met) < 0.35


def test_a_chosen_deck_brings_back_only_its_own_facts_and_own_level_none_from_above():
    knowledge = knowing((Card(-9, "+", 2), False), (Card(63, "-", 29), False), (Card(4, "+", 3), False))
    own = choosing.at_their_level(knowledge, None, 0)
    decks = [BUILT_IN["within-5"], BUILT_IN["integers"], own]
    assert [list(map(str, choosing.in_play(knowledge, deck))) for deck in decks] == [[], ["4 + 3", "−9 + 2"], ["4 + 3"]]


def test_a_fresh_miss_returns_in_the_next_set_however_many_facts_are_missed():
    deck = BUILT_IN["within-100"]
    missed = [deck[index] for index in (1000, 1500, 2000)]
    for seed in range(50):
        pupil = having_missed([*(deck[index] for index in range(3000, 3040)), *missed], term.perfect(), seed)
        pupil.before = Practice.of(0, deck).but(done=tuple(Attempt(0, card, Mark.PASS) for card in missed))
        pupil.practise(0, deck)
        assert {card for card, _ in pupil.history} >= set(missed)


@pytest.mark.parametrize("size", [3, 4, 12])
def test_no_card_is_dealt_within_two_of_its_answer_even_from_one_set_to_the_next(size):
    pupil = term.Pupil(term.BySkill([0] * 18), Random(1))
    pupil.practise(0, Listed.of("Mine", tuple(Card(n, "+", 1) for n in range(size))), 40)
    dealt = [card for card, _ in pupil.history]
    assert all(card not in dealt[max(0, at - 2) : at] for at, card in enumerate(dealt))


def timed(hands, thinking):
    """Four easy facts, and then one that takes some thought."""
    return [*((Card(2, "×", n), True, hands) for n in range(3, 7)), (Card(7, "×", 8), True, hands + thinking)]


@pytest.mark.parametrize("hands", [2, 7])
def test_a_fact_is_slow_beside_the_students_own_quickest_so_a_phone_costs_nothing(hands):
    assert knowing(*timed(hands, 1)).fluency(Topic.TABLES) == Fluency(5, 0, 0, 127)
    assert knowing(*timed(hands, 4)).fluency(Topic.TABLES) == Fluency(4, 1, 0, 127)


def test_a_student_who_takes_25_seconds_over_everything_is_not_fluent():
    assert knowing(*timed(25, 0)).fluency(Topic.TABLES).fluent == 0


@pytest.mark.parametrize("change", [{"at": 3600}, {"game": "tictac"}])
def test_a_laptops_times_are_not_held_against_the_next_sitting_or_a_match(change):
    assert knowing(*timed(7, 1), knowledge=knowing(*timed(2, 0)), **change).fluency(Topic.TABLES).slow == 0


@pytest.mark.parametrize(("extra_time", "thinking", "slow"), [(2, 5, 0), (2, 7, 1), (0, 60, 0)])
def test_extra_time_is_respected(extra_time, thinking, slow):
    assert knowing(*timed(14, thinking), extra_time=extra_time).fluency(Topic.TABLES).slow == slow


def test_walking_away_or_reading_a_worked_answer_makes_no_fact_slow():
    assert knowing(*timed(2, 600)).fluency(Topic.TABLES).slow == 0
    *easy, hard = timed(2, 20)
    assert knowing(*easy, (FACT, False), hard).fluency(Topic.TABLES).slow == 0


def test_slow_facts_come_back():
    class SlowAtOne(term.BySkill):
        def seconds(self, card):
            return 12 if table_of(card) == (6, 7) else 4

    pupil = term.Pupil(SlowAtOne([1] * 18), Random(1))
    pupil.practise(0, TABLES, 40)
    assert pupil.knowledge.fluency(Topic.TABLES).slow >= 1
    assert term.share(table_of(card) == (6, 7) for card, _ in pupil.history[200:]) > 0.07


def test_a_student_who_takes_minutes_over_every_card_is_not_called_fluent():
    assert knowing(*timed(130, 0)).fluency(Topic.TABLES).fluent == 0


def test_easier_cards_stay_with_the_deck_that_they_were_for():
    before = Practice.of(1, BUILT_IN["within-10"]).but(easier=(Card(2, "+", 3),))
    assert Practice.of(2, BUILT_IN["within-10"], before).easier == before.easier
    assert Practice.of(2, OWN_LEVEL, before).easier == ()
