"""A match that is stored nowhere, for drawing."""

from db.matches import Match, Participant


def match_of(game, names):
    people = {seat: Participant(seat, 1000 + seat, names[seat]) for seat in range(len(game.seats))}
    return Match(**dict.fromkeys(Match.__struct_fields__) | {"id": 128, "game": game, "participants": people})
