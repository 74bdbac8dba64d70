"""Figures about students, and leaderboards."""
