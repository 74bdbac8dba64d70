from functools import cache

import pytest

from bot.files import cities
from bot.files.cities import cities_called
from bot.rules.refusal import Refusal

read_once, spelt_once = cache(cities._Atlas), cache(cities._key)


@pytest.fixture(autouse=True)
def one_atlas(monkeypatch):
    monkeypatch.setattr(cities, "_Atlas", read_once)
    monkeypatch.setattr(cities, "_key", spelt_once)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Mumbai", "Asia/Kolkata"),
        ("Bombay", "Asia/Kolkata"),
        ("delhi", "Asia/Kolkata"),
        ("Beijing", "Asia/Shanghai"),
        ("北京", "Asia/Shanghai"),
        ("Boston", "America/New_York"),
        ("Boston, UK", "Europe/London"),
        ("Manchester", "Europe/London"),
        ("Cape Town", "Africa/Johannesburg"),
        ("São Paulo", "America/Sao_Paulo"),
        ("München", "Europe/Berlin"),
        ("St. Louis", "America/Chicago"),
        ("Portland, Maine", "America/New_York"),
        ("Washington, DC", "America/New_York"),
        ("Houston, Texas, USA", "America/Chicago"),
        ("Amsterdam, Netherlands", "Europe/Amsterdam"),
        ("Dubai, UAE", "Asia/Dubai"),
        ("Toronto, Ontario", "America/Toronto"),
        ("Boston MA", "America/New_York"),
        ("Cape Town South Africa", "Africa/Johannesburg"),
        ("San Juan", "America/Puerto_Rico"),
        ("New York", "America/New_York"),
        ("Hawaii", "US/Hawaii"),
    ],
)
def test_a_large_city_has_its_time_zone(typed, zone):
    assert cities_called(typed)[0].zone == zone


def test_a_namesake_is_offered_in_words_that_find_it():
    first, second, *_ = cities_called("Birmingham")
    assert (first.zone, second.zone) == ("Europe/London", "America/Chicago")
    assert cities_called(second.name) == [second]


@pytest.mark.parametrize("typed", ["Atlantide Perdue", "IST", "?", "India", "Florida", "USA"])
def test_what_names_no_city_is_refused(typed):
    with pytest.raises(Refusal, match="do not know"):
        cities_called(typed)


def test_a_region_that_cannot_tell_namesakes_apart_gets_a_choice_and_no_guess():
    with pytest.raises(Refusal, match="Type `London, United Kingdom` or `London, Canada`"):
        cities_called("London, Ontario")
