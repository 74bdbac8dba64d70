"""A match of either game, from its invitation to its review."""
