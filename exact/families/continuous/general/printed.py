"""Strategies and payoffs of games on intervals, as a book prints them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Raw
from exact.check.games.continuous.general.expressions import Formula, substituted
from exact.check.games.continuous.general.game import GeneralGame, Player, Strategy
from exact.check.games.continuous.general.integrals import DRAWN, Lottery, Spread
from exact.claims.printed import Printed
from exact.families.continuous.general.reading import Reader
from exact.families.continuous.general.symbolic import Values, tidy, to_expr, to_formula
from exact.families.continuous.pieces import atom_pairs
from exact.formats.json_text import require_keys
from exact.formats.toml_text import parse_toml

Atoms = list[tuple[Formula, Formula]]
_MAX_PARTS = 50


def split_formulas(text: str) -> list[str]:
    """At the commas that are outside all brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return parts


@dataclass(frozen=True)
class Formulas:
    """What the formulas of one claim share."""

    game: GeneralGame
    numbers: Mapping[str, Fraction]  # of the symbols that were given one
    decimals: dict[str, Printed] = field(default_factory=dict)  # so far, by name

    def reader(self, *names: str) -> Reader:
        """A reader of formulas in the game's symbols and these variables."""
        return Reader([*self.game.symbols, *names], self.numbers, self.decimals)


def read_strategy(formulas: Formulas, player: Player, raw: Raw) -> Strategy:
    """A formula, pieces of formulas, atoms as `0=1/2,1=1/2`, or a table, perhaps as TOML text."""
    if isinstance(raw, str) and re.match(r"\s*\[?\s*\{.*=", raw, re.DOTALL):
        raw = parse_toml(f"strategy = {raw}")["strategy"]
    if isinstance(raw, str) and "=" in raw:
        name, _, rest = raw.partition("=")
        is_named = re.fullmatch(rf"\s*{player.variable}\s*(?:\(([^\W\d]\w*)\))?\s*", name)
        if is_named and is_named[1]:  # in `b(v) = v/2`, the player must know v
            formulas.reader(*player.private).formula(is_named[1])
        raw = rest if is_named else {"atoms": raw}
    if isinstance(raw, list | tuple) and raw and all(hasattr(atom, "probability") for atom in raw):
        raw = {"atoms": raw}
    if not isinstance(raw, Mapping):
        return formulas.reader(*player.private).pieces(raw, "formula")
    if player.type or len(formulas.game.players) > 2:
        raise Undecided("a mixed strategy is judged only for one of two players, who has no type")
    if not raw.keys() & {"atoms", "density", "cdf", "on"}:
        raw = {"atoms": raw}
    return _lottery(formulas, player, raw)


def _lottery(formulas: Formulas, player: Player, raw: Raw) -> Lottery:
    kind = next((key for key in ("density", "cdf") if key in raw), None)
    needed, optional = ([kind, "on"], ["atoms"]) if kind else (["atoms"], [])
    require_keys(dict(raw), "the strategy", needed, optional)
    plain, own = formulas.reader(), formulas.reader(player.variable)
    with located("atoms"):
        pairs = atom_pairs(raw["atoms"]) if raw.get("atoms") else []
        atoms = [
            (plain.formula(at), plain.formula(chance)) for at, chance in pairs[: _MAX_PARTS + 1]
        ]
    spreads = []
    if kind:
        is_several = isinstance(raw[kind], list | tuple)
        parts, ranges = (raw[kind], raw["on"]) if is_several else ([raw[kind]], [raw["on"]])
        if not isinstance(ranges, list | tuple) or len(ranges) != len(parts):
            raise InputError(f"'on' must give an interval for each formula of the {kind}")
        for formula, ends in zip(parts, ranges, strict=True):
            with located(kind):
                read = substituted(own.formula(formula), {player.variable: DRAWN})
            with located("on"):
                low, high = plain.ends(ends)
                if isinstance(low, Fraction) and isinstance(high, Fraction) and low >= high:
                    raise InputError(f"the interval must increase, and is {quote(ends)}")
            spreads.append(Spread(kind, read, low, high))
    if max(len(atoms), len(spreads)) > _MAX_PARTS:
        raise Undecided(f"a strategy is limited to {_MAX_PARTS} atoms and {_MAX_PARTS} intervals")
    if kind == "cdf":
        atoms += _jumps(spreads, atoms, {x: to_expr(d.value) for x, d in formulas.decimals.items()})
    # Nothing is played where the density is 0 throughout, as under a cdf that stays level.
    spreads = [spread for spread in spreads if to_expr(spread.density) != 0]
    if not atoms and not spreads:
        raise InputError("the strategy has no probability anywhere")
    return Lottery(tuple(atoms), tuple(spreads))


def _jumps(spreads: list[Spread], atoms: Atoms, as_written: Values) -> Atoms:
    """A cdf that starts above where it left off has an atom there, unless `atoms` lists it."""
    jumps, reached = [], to_expr(Fraction(0))
    for _, formula, low, high in spreads:
        start = reached if low is None else to_expr(formula, {DRAWN: to_expr(low)})
        jump = tidy(start - reached)
        if jump != 0 and low is not None:
            size = to_expr(to_formula(jump), as_written)
            listed = [Fraction(0), *(chance for _, chance in atoms)]
            if not atoms:
                jumps.append((low, to_formula(jump)))
            elif all(tidy(to_expr(chance, as_written) - size) != 0 for chance in listed):
                raise InputError("the cdf jumps where it starts, by what no atom's probability is")
        reached = reached if high is None else to_expr(formula, {DRAWN: to_expr(high)})
    return jumps
