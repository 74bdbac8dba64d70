"""Slow work, kept away from play."""
