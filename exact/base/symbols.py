"""What becomes of an entry that is no plain number. Plain numbers never come here."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from exact.base.errors import InputError, quote
from exact.check.core.numerals import Rational

Reader = Callable[[Any, str], Rational]  # takes the entry, and why it is no number

NAME = r"[^\W\d⁰¹²³⁴⁵⁶⁷⁸⁹][^\W⁰¹²³⁴⁵⁶⁷⁸⁹]*"
_ARITHMETIC = re.compile(r"[-−+*/^()0-9.\s²³·×]*")
_EXPONENT = re.compile(r"[0-9.]([eE])[-+]?[0-9]")
# With the symbols' names.
_reader: ContextVar[tuple[Reader, Collection[str]] | None] = ContextVar("reader", default=None)
_met: ContextVar[set[str] | None] = ContextVar("met", default=None)


class HoldsSymbol(Exception):
    """An entry is a formula. Tables and trees catch this, and keep the entry as `Unread`."""

    given: Any = None


class NeedsParameter(HoldsSymbol, InputError):
    """Nothing says yet what the symbol stands for."""


@dataclass(frozen=True)
class Unread:
    """A signed sum of entries as they were given, which waits for the parameter."""

    terms: tuple[tuple[int, Any], ...]

    def __neg__(self) -> "Unread":
        return Unread(tuple((-sign, given) for sign, given in self.terms))

    def __add__(self, other: Any) -> "Unread":
        return Unread(self.terms + terms_of(other)) if other else self

    __radd__ = __add__

    def __str__(self) -> str:
        parts = (str(given) if sign > 0 else f"-({given})" for sign, given in self.terms)
        return " + ".join(parts)


def terms_of(entry: Any) -> tuple[tuple[int, Any], ...]:
    """The signed terms of an entry, which has just one unless it is `Unread`."""
    return entry.terms if isinstance(entry, Unread) else ((1, entry),)


def or_unread(read: Callable[..., Rational], *arguments: Any) -> Any:
    """The number that `read` gives, or else the formula that it met."""
    try:
        return read(*arguments)
    except HoldsSymbol as formula:
        return Unread(terms_of(formula.given))


def holding(error: HoldsSymbol, given: Any) -> HoldsSymbol:
    """The error, with the entry that caused it."""
    error.given = given
    return error


@contextmanager
def reading_symbols(reader: Reader, names: Collection[str] = ()) -> Iterator[None]:
    """Within this, entries that are no plain numbers go to the reader."""
    token = _reader.set((reader, names))
    try:
        yield
    finally:
        _reader.reset(token)


@contextmanager
def recording_names() -> Iterator[set[str]]:
    """The names in all the formulas and conditions that are parsed within this."""
    names: set[str] = set()
    token = _met.set(names)
    try:
        yield names
    finally:
        _met.reset(token)


def record_names(names: Iterable[str]) -> None:
    """Tell `recording_names`, if it is in force."""
    if (met := _met.get()) is not None:
        met.update(names)


def read_symbolic(given: Any, cause: str) -> Rational:
    """The entry's number, if a parameter is being substituted; otherwise this raises."""
    if reading := _reader.get():
        return reading[0](given, cause)
    if not isinstance(given, str) and (names := symbols_in(given)):
        raise holding(NeedsParameter(f"{quote(given)} holds a symbol; {advice(names[0])}"), given)
    raise InputError(cause + hint(given) if isinstance(given, str) else cause)


def require_one_reading(spelling: str, names: Collection[str] | None = None) -> None:
    """Where e is a symbol, `2e-1` may be 0.2 or a formula. The names are those being read."""
    if names is None:
        reading = _reader.get()
        names = reading[1] if reading else ()
    for found in _EXPONENT.finditer(spelling) if names else ():
        if found[1] in names:
            raise InputError(
                f"{quote(spelling)} may hold an exponent or the symbol {found[1]}; "
                f"write 2*{found[1]} - 1 for a formula, and 0.2 for a number"
            )


def hint(text: str) -> str:
    """What to add to the refusal of a text that looks like a formula."""
    if is_parameter_given():
        return ""
    if name := likely_symbol(text):
        return f"; if {name} is a symbol, {advice(name)}. A game's constructor takes SymPy symbols"
    names, rest = symbols_in(text), re.sub(f"{NAME}|,", "", text)
    are_letters = all(re.fullmatch(r"\w_?[0-9]?", name) for name in names)
    if (
        names
        and are_letters
        and rest.strip()
        and _ARITHMETIC.fullmatch(rest)
        and ("," in text or names[1:])
    ):
        conditions = ", ".join(f"{name} > 0" for name in names[:3])
        return f'; if it holds symbols, say what they may be, as in --assume "{conditions}"'
    return ""


def symbols_in(entry: Any) -> list[str]:
    """The names in a text, or a SymPy expression's symbols."""
    names: set[str] = set()
    for _, given in terms_of(entry):
        if isinstance(given, str):
            names.update(re.findall(NAME, given))
        names.update(map(str, getattr(given, "free_symbols", ())))
    return sorted(names)


def likely_symbol(text: str) -> str | None:
    """The name in a text that looks like a formula: one letter, or a word beside a `*` or `^`."""
    names = symbols_in(text)
    if len(names) != 1 or not _ARITHMETIC.fullmatch(re.sub(NAME, "", text)):
        return None
    if names[0] in ("sqrt", "exp", "log", "ln", "sin", "cos"):
        return None
    is_slip = re.search("[0-9][OoIlEe]", text)  # such as 1O for 10
    return names[0] if re.search("[*^]", text) or (len(names[0]) == 1 and not is_slip) else None


def advice(name: str) -> str:
    """The ways to say what a symbol stands for."""
    return (
        f"give its range with --parameter {name}=0..1, or its value with --parameter {name}=1/2 "
        f'(in Python, parameter="{name}=0..1"); or conditions on all the symbols, with '
        f'--assume "{name} > 0"'
    )


def is_parameter_given() -> bool:
    """Is a reader of symbols in force, from `--parameter` or `--assume`?"""
    return _reader.get() is not None
