"""Tournaments, their rounds and their projector."""
