"""Tournaments and their projector."""
