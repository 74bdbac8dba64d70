"""The first look at every interaction: drop repeats, and turn away floods before they reach the database."""

from collections import OrderedDict

from bot.rules.refusal import Refusal

BURST = 100
PER_SECOND = 2
AT_ONCE = 8
_REMEMBERED = 4096


class Flood(Refusal):
    def __init__(self) -> None:
        super().__init__(f"That is too fast for me. I can take {PER_SECOND} a second from you, so wait a moment.")


class RateLimit:
    def __init__(self) -> None:
        self._seen = OrderedDict[int, None]()
        self._clear_at = OrderedDict[int, float]()  # when each user's allowance will be whole again
        self._busy: dict[int, int] = {}

    def repeated(self, interaction_id: int) -> bool:
        """Discord may deliver an event more than once."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def admit(self, user_id: int, now: float) -> None:
        """Counts this user as busy until `release`."""
        clear_at = max(now, self._clear_at.get(user_id, now)) + 1 / PER_SECOND
        busy = self._busy.get(user_id, 0)
        if clear_at - now > BURST / PER_SECOND or busy >= AT_ONCE:
            raise Flood
        self._clear_at[user_id] = clear_at
        self._clear_at.move_to_end(user_id)
        while next(iter(self._clear_at.values())) < now:
            self._clear_at.popitem(last=False)
        self._busy[user_id] = busy + 1

    def release(self, user_id: int) -> None:
        if still_busy := self._busy.pop(user_id) - 1:
            self._busy[user_id] = still_busy

    def refund(self, user_id: int) -> None:
        """A move, and the tap that opened its form, are free: the opponent sets their pace."""
        if user_id in self._clear_at:
            self._clear_at[user_id] -= 2 / PER_SECOND
