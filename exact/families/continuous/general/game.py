"""Games in which each player picks a number and has a payoff of their own; and auctions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from exact.base.errors import InputError, Undecided, located, quote
from exact.base.game import Document, Game, Raw
from exact.check.games.continuous.general.expressions import Comparison, Formula, minus
from exact.check.games.continuous.general.game import MAX_PLAYERS
from exact.check.lemmas.conditions import Condition
from exact.families.continuous.general.reading import Reader
from exact.families.continuous.general.spelling import json_form, pieces_document, when_document
from exact.families.continuous.pieces import variable_name
from exact.formats.assumptions import read_assumptions
from exact.formats.json_text import require_keys
from exact.numbers.formulas import name_key


@dataclass(frozen=True, init=False, repr=False)
class GeneralContinuousGame(Game):
    """What `ContinuousGame(players=..., assume=...)` gives. Each player is a mapping with the keys
    `variable`, `range`, `payoff` and perhaps `type`, as in a file.
    """

    family = "intervals"
    reads_assumptions = True
    _document: Document
    _given: tuple[Raw, Raw, str | None] = field(compare=False)
    _idle: list[str] = field(compare=False)
    numbers: Mapping[str, Fraction] = field(compare=False)  # of the symbols that have one
    own_symbols: Mapping[str, Raw] = field(compare=False)  # the user's, in SymPy

    def __init__(self, players: Raw, assume: Raw = None, parameter: str | None = None) -> None:
        if not isinstance(players, list | tuple) or len(players) < 2:
            raise InputError("a game needs a list of at least two players")
        if len(players) > MAX_PLAYERS:
            raise Undecided(f"a continuous game is limited to {MAX_PLAYERS} players")
        variables = []
        for number, player in enumerate(players, 1):
            require_keys(player, f"player {number}", ["variable", "range", "payoff"], ["type"])
            if "type" in player:
                require_keys(
                    player["type"], f"player {number}'s type", ["variable", "range"], ["cdf"]
                )
            with located(f"player {number}"):
                variables += [
                    variable_name(n["variable"]) for n in (player, player.get("type")) if n
                ]
        if len(variables) > len(players) > 2:
            raise Undecided("private types are for two players, or for the built-in auctions")
        own = {str(s): s for raw in _leaves(players) for s in getattr(raw, "free_symbols", ())}
        free = [symbol for name, symbol in own.items() if name not in variables]
        assumptions = read_assumptions([assume, *free] if free else assume, parameter, free)
        symbols, numbers = assumptions.names, assumptions.numbers
        _require_distinct([*symbols, *numbers, *variables])
        documents = []
        for number, player in enumerate(players, 1):
            with located(f"player {number}"):
                documents.append(_player(player, symbols, variables, numbers))
        document = {
            "kind": "intervals",
            "symbols": list(symbols),
            "assume": when_document(map(comparison_of, assumptions.conditions)),
            "players": documents,
        }
        own |= assumptions.own
        self._set(
            _document=document,
            _given=(players, assume, parameter),
            _idle=assumptions.idle(map(str, _leaves(documents))),
            numbers=numbers,
            own_symbols=own,
        )

    def with_assumptions(self, assume: Raw, parameter: str | None) -> "GeneralContinuousGame":
        """With these assumptions too. A file's reader has added them already."""
        players, own, earlier = self._given
        if parameter in (None, earlier) and (
            assume is None or (isinstance(own, tuple) and own[-1:] == (assume,))
        ):
            return self
        settings = ",".join(filter(None, (earlier, parameter)))
        return GeneralContinuousGame(players, (own, assume), settings or None)

    @property
    def player_count(self) -> int:
        return len(self._document["players"])

    def _idle_symbols(self) -> list[str]:
        return self._idle

    def document(self) -> Document:
        return self._document

    def __hash__(self) -> int:
        return hash(str(self._document))

    def __repr__(self) -> str:
        return f"<ContinuousGame {', '.join(p['variable'] for p in self._document['players'])}>"


def comparison_of(condition: Condition) -> Comparison:
    """A polynomial's sign, as a formula with its positive terms first."""
    terms: list[Formula] = []
    for monomial, coefficient in sorted(condition.poly.terms.items(), key=lambda t: (t[1] < 0, t)):
        factors: list[Formula] = [name if k == 1 else ("^", name, k) for name, k in monomial]
        factors = factors if factors and coefficient == 1 else [Fraction(coefficient), *factors]
        terms.append(("*", *factors) if factors[1:] else factors[0])
    return Comparison(
        ("+", *terms) if terms[1:] else next(iter(terms), Fraction(0)), condition.relation
    )


def _leaves(raw: Raw) -> Iterator[Raw]:
    if isinstance(raw, Mapping | list | tuple):
        for part in raw.values() if isinstance(raw, Mapping) else raw:
            yield from _leaves(part)
    else:
        yield raw


def _require_distinct(names: list[str]) -> None:
    keys = list(map(name_key, names))
    for name, key in zip(names, keys, strict=True):
        if name.startswith("_"):
            raise InputError(f"{quote(name)} cannot be a name, since it starts with _")
        if keys.count(key) > 1:
            raise InputError(
                f"{name} names two things; each symbol, variable and type needs its own name"
            )


def _range(reader: Reader, raw: Raw) -> list[Formula | None]:
    with located("range"):
        low, high = reader.ends(raw)
        if isinstance(low, Fraction) and isinstance(high, Fraction) and low >= high:
            raise InputError(f"it must increase, and is {low} to {high}")
    return [low, high]


def _player(
    node: Raw, symbols: tuple[str, ...], variables: list[str], numbers: Mapping[str, Fraction]
) -> Document:
    reader = Reader(symbols, numbers)
    document = {
        "variable": variable_name(node["variable"]),
        "range": list(map(json_form, _range(reader, node["range"]))),
        "payoff": pieces_document(
            Reader([*symbols, *variables], numbers).pieces(node["payoff"], "payoff")
        ),
    }
    if (own := node.get("type")) is None:
        return document
    with located("type"):
        name, (low, high) = variable_name(own["variable"]), _range(reader, own["range"])
        if "cdf" in own:
            cdf = Reader([*symbols, name], numbers).formula(own["cdf"])
        elif low is None or high is None:
            raise InputError("no distribution is uniform on an unbounded range; give a cdf")
        elif low == 0 and high == 1:
            cdf = name
        else:
            cdf = "*", minus(name, low), ("^", minus(high, low), -1)
    return {
        **document,
        "type": {
            "variable": name,
            "range": [json_form(low), json_form(high)],
            "cdf": json_form(cdf),
        },
    }
