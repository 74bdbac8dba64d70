"""How every layer says no."""


class Refusal(Exception):
    """A request that changes nothing. Its text is shown privately to whoever made it."""
