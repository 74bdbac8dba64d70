"""The real bot in a simulated Discord. Needs the `demo` extra."""

from bot.demo.classroom import Classroom, classroom

__all__ = ["Classroom", "classroom"]
