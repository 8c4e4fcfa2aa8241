"""The text of a betting tree, such as `check(check, bet 2), bet 2(fold, call, raise 6)`."""

import re
from typing import NamedTuple

from exact.base.errors import InputError, Undecided, quote
from exact.base.rationals import plain_signs

MAX_MOVES = 120
MAX_LENGTH = 20_000

VERBS = ("fold", "check", "call", "bet", "raise")
_VERB = "|".join(VERBS)
_MOVE = re.compile(rf"\s*({_VERB})(?![^\W\d])", re.IGNORECASE)
# A bracket opens a list of answers if a move follows it. Any other belongs to a size.
_ANSWERS = re.compile(rf"\(\s*(?:(?:{_VERB})(?![^\W\d])|\)|[^\W\d]\w*\s*,)", re.IGNORECASE)


class Move(NamedTuple):
    """A move as it was typed, with its answers."""

    verb: str
    size: str  # as it is written; empty for a move without one
    answers: tuple["Move", ...]
    place: str

    def error(self, cause: str) -> InputError:
        """An error that names where the move stands."""
        return InputError(f"{self.place}: {cause}")


def read_moves(betting: object) -> tuple[Move, ...]:
    """The first player's moves. Answers that the text leaves implied are not filled in."""
    if not isinstance(betting, str):
        raise InputError(f'the betting is text, such as "check, bet 2", not {quote(betting)}')
    if len(betting) > MAX_LENGTH:
        raise Undecided(f"the betting is limited to {MAX_LENGTH:,} characters")
    reader = _Reader(plain_signs(betting))
    moves = reader.moves()
    if reader.next:
        raise reader.error("this ')' closes nothing" if reader.next == ")" else "expected ','")
    return moves


def too_many_moves() -> Undecided:
    """The refusal of a betting tree past the limit."""
    return Undecided(f"the betting is limited to {MAX_MOVES} moves, with the implied answers")


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.count = text, 0, 0

    @property
    def next(self) -> str:
        """The next character that is no space, which is then at `at`."""
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.text[self.at : self.at + 1]

    @property
    def place(self) -> str:
        if not self.next:
            return "at the end of the betting"
        return f"character {self.at + 1} of the betting, at {quote(self.text[self.at :][:20])}"

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def moves(self) -> tuple[Move, ...]:
        moves = [self.move()]
        while self.next == ",":
            self.at += 1
            moves.append(self.move())
        return tuple(moves)

    def move(self) -> Move:
        place = self.place
        if not (match := _MOVE.match(self.text, self.at)):
            raise self.error("expected fold, check, call, bet or raise")
        self.at, self.count = match.end(), self.count + 1
        if self.count > MAX_MOVES:
            raise too_many_moves()
        verb = match[1].lower()
        size = self.size() if verb in ("bet", "raise") else ""
        if not size and verb in ("bet", "raise"):
            raise InputError(f"{place}: a {verb} needs a size, as in '{verb} 2'")
        if self.next != "(":
            return Move(verb, size, (), place)
        opening = self.place
        self.at += 1
        answers = self.moves()
        if self.next != ")":
            raise self.error("expected ',' or ')'") if self.next else _unclosed(opening)
        self.at += 1
        return Move(verb, size, answers, place)

    def size(self) -> str:
        start, openings = self.at, list[int]()
        while self.next not in ("", ",") and not _ANSWERS.match(self.text, self.at):
            if self.next == "(":
                openings.append(self.at)
            elif self.next == ")":
                if not openings:
                    break
                openings.pop()
            elif _MOVE.match(self.text, self.at) and not self.text[self.at - 1].isalpha():
                raise self.error("expected ',' or '(' before this move")
            self.at += 1
        if openings:
            self.at = openings[0]
            raise _unclosed(self.place)
        return self.text[start : self.at].strip()


def _unclosed(place: str) -> InputError:
    return InputError(f"{place}: this '(' is never closed")
