"""Filling a database with past weeks, so that it can be measured at size."""

import time
from contextlib import closing

from bot.rules.decks import BUILT_IN
from db import schema
from db.database import connect, transact

STUDENTS = 30
WEEK = 7 * 86_400
MATCHES_A_WEEK = 50
CARDS_A_MATCH = 25


def user_id(guild, number):
    return guild * 1000 + number


def fill(path, classes, weeks, dice):
    """Guilds 1 to `classes`, each with 1,250 attempts a week. The last week is still open."""
    now, deck = time.time(), BUILT_IN["within-20"]
    schema.prepare(path, now)

    def write(tx):
        for guild in range(1, classes + 1):
            tx.insert("classes", id=guild, guild_id=guild, channel_id=0, posting=0)
            for number in range(STUDENTS):
                who = user_id(guild, number)
                tx.insert("players", id=who, class_id=guild, user_id=who, name=f"S{who}", alias=str(who), told=1)
        for back in range(weeks, 0, -1):
            starts = now + 86_400 - back * WEEK
            for guild in range(1, classes + 1):
                tx.insert(
                    "weeks", class_id=guild, starts=starts, ends=starts + WEEK, status="skipped" if back > 1 else "open"
                )
                for number in range(MATCHES_A_WEEK):
                    add_match(tx, guild, starts + number * 5 * 86_400 / MATCHES_A_WEEK)

    def add_match(tx, guild, at):
        day, players = tx.day(at, None), [user_id(guild, number) for number in dice.sample(range(STUDENTS), 2)]
        # Finished snapshots are never read by what is measured, so padding of their size will do.
        match = tx.insert("matches", class_id=guild, home_id=0, made=at, ended=at, state=" " * 600)
        for side, player in enumerate(players):
            tx.insert("seats", match_id=match, seat=side, class_id=guild, player_id=player, live=0)
            result = (match, player, guild, at, day, "tictac", side, ("win", "loss")[side], 12, 10, 1)
            tx.run("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *result)
        rows = []
        for number in range(CARDS_A_MATCH):
            card, wrong = deck[dice.randrange(len(deck))], dice.random() < 0.15
            mark = "wrong" if wrong else "right"
            rows.append(
                (
                    guild,
                    players[number % 2],
                    match,
                    at + number,
                    day,
                    card.a,
                    card.op,
                    card.b,
                    mark,
                    card.answer - wrong,
                )
            )
        tx.executemany("INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, 'tictac', 0, ?, ?, ?, ?, ?, 0, 5)", rows)

    with closing(connect(path, "UTC")) as tx:
        transact(tx, now, write)
