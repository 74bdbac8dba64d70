from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.rules.homework.due_times import Due, days_between, read_due, reminder_time
from bot.rules.refusal import Refusal

LONDON, NEW_YORK, TOKYO = map(ZoneInfo, ("Europe/London", "America/New_York", "Asia/Tokyo"))


def at(text, zone=LONDON):
    return datetime.fromisoformat(text).replace(tzinfo=zone).timestamp()


WEDNESDAY = at("2026-03-25 10:00")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Friday", "03-27 23:59"),
        ("fri 3pm", "03-27 15:00"),
        ("by this Friday", "03-27 23:59"),
        ("Friday noon", "03-27 12:00"),
        ("Friday, 12 noon", "03-27 12:00"),
        ("midday on Friday", "03-27 12:00"),
        ("Friday midnight", "03-27 23:59"),
        ("next Friday", "04-03 23:59"),
        ("next Monday 9am", "03-30 09:00"),
        ("Sunday next week", "04-05 23:59"),
        ("3:30pm on Monday", "03-30 15:30"),
        ("Wednesday 09:00", "04-01 09:00"),
        ("tomorrow at 9am", "03-26 09:00"),
        ("tomorrow 9.05", "03-26 09:05"),
        ("Friday at 20.01", "03-27 20:01"),
        ("Friday 15.30", "03-27 15:30"),
        ("Friday 15h30", "03-27 15:30"),
        ("16:00", "03-25 16:00"),
        ("Friday 10.05", "03-27 10:05"),
        ("15th of April", "04-15 23:59"),
        ("tonight", "03-25 23:59"),
        ("today 11am", "03-25 11:00"),
        ("in 1 day", "03-26 23:59"),
        ("next week", "04-01 23:59"),
        ("next week tues", "03-31 23:59"),
        ("thurs", "03-26 23:59"),
        ("on 1st April", "04-01 23:59"),
        ("3rd Apr", "04-03 23:59"),
        ("4th April", "04-04 23:59"),
        ("in 3 days", "03-28 23:59"),
        ("in a week", "04-01 23:59"),
        ("April 2nd", "04-02 23:59"),
        ("Thursday 2 Apr 2026", "04-02 23:59"),
        ("2026-04-02 16:00", "04-02 16:00"),
        ("2.4.", "04-02 23:59"),
        ("02.04.2026 8.10", "04-02 08:10"),
        ("13/4", "04-13 23:59"),
        ("04/13/2026", "04-13 23:59"),
        ("24 May", "05-24 23:59"),
    ],
)
def test_a_due_time_as_a_teacher_types_it(typed, meant):
    assert read_due(typed, WEDNESDAY, LONDON) == (at(f"2026-{meant}"), 0)


@pytest.mark.parametrize(
    "typed",
    [
        "1/4",
        "12/4",
        "Friday 3:30",
        "today 9am",
        "today 10:00",
        "24 March",
        "25 May",
        "soon",
        "Friday 25:00",
        "Friday 2 April",
    ],
)
def test_a_due_time_that_is_unclear_past_or_too_far_off_is_refused(typed):
    with pytest.raises(Refusal):
        read_due(typed, WEDNESDAY, LONDON)


@pytest.mark.parametrize(
    ("typed", "date"), [("20.04", "20 April"), ("Friday 3.04", "3 April"), ("20.01", "20 January")]
)
def test_what_could_be_a_date_or_a_time_is_not_guessed(typed, date):
    with pytest.raises(Refusal, match=f"a date or a time. Write `{date}`"):
        read_due(typed, WEDNESDAY, LONDON)


def test_a_weekly_due_time_keeps_its_hour_when_the_clocks_change():
    assert Due(WEDNESDAY).a_week_on(LONDON).at == at("2026-04-01 10:00") == WEDNESDAY + 167 * 3600


def test_an_hour_that_the_clocks_skip_is_moved_for_that_week_only():
    skipped = read_due("Sunday 2:30am", at("2026-02-27 12:00"), NEW_YORK).a_week_on(NEW_YORK)
    assert skipped.at == at("2026-03-08 03:30", NEW_YORK)
    assert skipped.a_week_on(NEW_YORK) == (at("2026-03-15 02:30", NEW_YORK), 0)


def test_a_due_time_that_has_gone_by_in_a_new_zone_stays_put_for_that_week_only():
    due = Due(at("2026-01-09 09:00"))
    assert due.moved(LONDON, TOKYO, at("2026-01-08 23:00")) == (at("2026-01-09 09:00", TOKYO), 0)
    kept = due.moved(LONDON, TOKYO, at("2026-01-09 00:00"))
    assert kept.at == due.at
    assert kept.a_week_on(TOKYO) == (at("2026-01-16 09:00", TOKYO), 0)


def test_the_days_to_work_on_and_the_reminder():
    ends = ("03-25 23:59", "03-26 00:00", "03-26 00:01", "04-01 10:00")
    assert [days_between(WEDNESDAY, at(f"2026-{end}"), LONDON) for end in ends] == [1, 1, 2, 8]
    assert [reminder_time(100, 100 + hours * 3600) for hours in (2, 72)] == [100 + 3600, 100 + 48 * 3600]


def test_days_and_hours_are_those_of_the_classs_zone():
    early = at("2026-01-09 02:00", TOKYO)  # still the 8th in London
    assert read_due("today", early, TOKYO).at == at("2026-01-09 23:59", TOKYO)
    assert days_between(early, at("2026-01-10 02:00", TOKYO), TOKYO) == 2
    assert Due(early).moved(TOKYO, NEW_YORK, 0).at == at("2026-01-09 02:00", NEW_YORK)
    kept = Due(at("2026-01-09 02:00", NEW_YORK)).moved(NEW_YORK, TOKYO, early)
    assert kept.a_week_on(TOKYO).at == at("2026-01-16 02:00", TOKYO)


@pytest.mark.parametrize("slot", ["2026-01-02 15:00", "2026-06-05 15:00"])
@pytest.mark.parametrize(("until", "due"), [(None, "04-03"), ("04-03 14:59", "04-10"), ("04-03 15:00", "04-17")])
def test_the_first_week_of_homework_after_a_holiday(slot, until, due):
    first = Due(at(slot)).first_after_holiday(at(f"2026-{until}") if until else 0, at("2026-04-03 15:00"), LONDON)
    assert first.at == at(f"2026-{due} 15:00")
