"""The way from a tree's root to the state being read, which names places and notices cycles."""

from contextlib import suppress

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Raw

MAX_DEPTH = 1_000_000
_STEPS_SHOWN = 8
_SUSPICIOUS_DEPTH = 256


class Path:
    """The states from the root on, with the actions between them."""

    def __init__(self) -> None:
        self._steps: list[tuple[str, Raw]] = []  # each state, and the action that led to it
        self._hashed: dict[object, None] = {}  # a key for each, in order

    def enter(self, action: str, state: Raw) -> None:
        """Go down to a state. One that is on the path already is a cycle, and is refused."""
        depth = len(self._steps)
        try:
            self._hashed[state] = None
        except TypeError:
            if not self._recurs(state):
                self._hashed[object()] = None
        if len(self._hashed) == depth:
            raise InputError("the game has a cycle: play has been here before, and a tree must end")
        if depth == MAX_DEPTH:
            raise Undecided(f"play in a game tree is limited to {MAX_DEPTH:,} moves; does it end?")
        self._steps.append((action, state))

    def leave(self) -> None:
        """Go back up one step."""
        self._steps.pop()
        self._hashed.popitem()

    def _recurs(self, state: Raw) -> bool:
        """Brent's method, for states without a hash: look back to the last power of two."""
        if (depth := len(self._steps)) > _SUSPICIOUS_DEPTH:
            with suppress(ValueError, RuntimeError):  # arrays have no one answer to ==
                return bool(state == self._steps[1 << (depth - 1).bit_length() - 1][1])
        return False

    def place(self, action: str) -> str:
        """Where this action leads, in words."""
        actions = [*(taken for taken, _ in self._steps), action][1:]
        shown = (["..."] if len(actions) > _STEPS_SHOWN else []) + list(
            map(quote, actions[-_STEPS_SHOWN:])
        )
        return f"after {', '.join(shown)}" if actions else "at the root"
