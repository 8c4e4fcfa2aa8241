"""Text as a stream of tokens, for formats in which line ends mean nothing."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from exact.base.errors import InputError, Undecided, quote
from exact.base.rationals import Rational, parse_rational
from exact.base.symbols import HoldsSymbol, hint, is_parameter_given, or_unread
from exact.base.tables import Memo

T = TypeVar("T")

STRING = r'"(?:[^"\\]++|\\[\s\S])*+"'  # as C++'s std::quoted writes it
# Commas are optional wherever they may stand. OpenSpiel's files have comments that start with #.
_TOKEN = re.compile(rf'(?:[\s,]|#.*)*+({STRING}|[{{}}"]|[^\s,{{}}"]*)')


def place(text: str, position: int) -> str:
    """A position as a line and a column, both from 1."""
    if position == len(text):
        position = len(text.rstrip())
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return f"line {line}, column {column}"


class Tokens:
    """`next` is the coming token as written, and empty at the end of the text."""

    def __init__(self, text: str, respell: Callable[[str], str] | None = None) -> None:
        self._text = text
        self._numbers = Memo(lambda word: parse_rational(respell(word) if respell else word))
        self._seek(0)

    def _seek(self, position: int) -> None:
        match: Any = _TOKEN.match(self._text, position)
        self.next: str = match[1]
        self.position: int = match.start(1)
        if self.next == '"':
            raise self.error("this quotation mark is never closed")

    def place(self, position: int | None = None) -> str:
        """The line and column of a position, by default that of the next token."""
        return place(self._text, self.position if position is None else position)

    def error(self, cause: object, position: int | None = None) -> InputError:
        """An error that names the place."""
        return InputError(f"{self.place(position)}: {cause}")

    def unexpected(self, wanted: str) -> InputError:
        """The error that the next token is not what was wanted."""
        found = quote(self.next) if self.next else "the end of the file"
        return self.error(f"expected {wanted}, and found {found}")

    def take(self) -> str:
        """The next token, which is then passed."""
        token = self.next
        self._seek(self.position + len(token))
        return token

    def expect(self, *choices: str, wanted: str = "") -> str:
        """Take the next token, which must be one of these."""
        if self.next not in choices:
            raise self.unexpected(wanted or " or ".join(choices))
        return self.take()

    def expect_end(self, after: str) -> None:
        """Refuse anything more."""
        self.expect("", wanted=f"the end of the file after {after}")

    @property
    def at_string(self) -> bool:
        """Is the next token in quotation marks?"""
        return self.next.startswith('"')

    def string(self, wanted: str) -> str:
        """Take a string, and undo its escapes."""
        if not self.at_string:
            raise self.unexpected(f"{wanted} in quotation marks")
        return re.sub(r'\\([\\"])', r"\1", self.take()[1:-1])

    def integer(self, wanted: str, lowest: int = 0, highest: int = 10**18) -> int:
        """Take a whole number within these bounds."""
        is_whole = self.next.isascii() and self.next.isdigit() and len(self.next) < 20
        if not is_whole or not lowest <= int(self.next) <= highest:
            raise self.unexpected(wanted)
        return int(self.take())

    def number(self, wanted: str) -> Rational:
        """Take a rational, or a formula where symbols are being read."""
        try:
            number: Rational = self._numbers[self.next]
        except HoldsSymbol:
            number = or_unread(parse_rational, self.next)
        except InputError as error:
            is_slip = any(map(str.isdigit, self.next)) and not self.at_string
            if is_slip or (is_parameter_given() and self.next[:1] not in '"{}'):
                raise self.error(error) from None
            raise InputError(f"{self.unexpected(wanted)}{hint(self.next)}") from None
        except Undecided as error:
            raise type(error)(f"{self.place()}: {error}") from None
        self.take()
        return number

    def braced(self, read: Callable[[], T], what: str) -> list[T]:
        """Take items until the closing brace."""
        self.expect("{", wanted=f"{{ before {what}")
        items = []
        while self.next != "}":
            items.append(read())
        self.take()
        return items

    def last_numbers(self, count: int, noun: str) -> list[Rational]:
        """The numbers that end the text. Only a faulty text is read token by token."""
        words = self._text[self.position :].replace(",", " ").split()
        if len(words) == count:
            try:
                return list(map(self._numbers.__getitem__, words))
            except (InputError, Undecided):
                pass
        return [self.number(wanted) for wanted in self.countdown(count, noun)]

    def countdown(self, count: int, noun: str) -> Iterator[str]:
        """A name for each of the items that end the text."""
        for number in range(1, count + 1):
            yield f"{noun} {number:,} of {count:,}"
        self.expect_end(f"{noun} {count:,}")
