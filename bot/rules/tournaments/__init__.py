"""A tournament as a state machine: `machine.step` takes a state and an event, and returns the next and its effects.

The events are in `entries` (who is in), `rounds` (time and results), `controls` and `corrections`.
"""
