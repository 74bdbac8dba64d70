"""Starters and checks, which are both done a sheet of cards at a time."""
