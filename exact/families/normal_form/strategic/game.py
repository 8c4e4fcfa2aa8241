"""Games in which any number of players choose at once."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set, Sized
from dataclasses import dataclass
from itertools import chain, combinations_with_replacement, islice, product
from math import comb, prod
from typing import Any, cast

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Document, Game, Raw, sum_words
from exact.base.rationals import Rational, text, to_rational
from exact.base.symbols import Unread, or_unread
from exact.base.tables import Labels, Memo, require_size, without_floats
from exact.base.unread import HoldsSymbols, MayHoldSymbols
from exact.check.games.normal_form.strategic import MAX_PAYOFFS, MAX_PLAYERS
from exact.families.normal_form.bimatrix.game import two_player_game
from exact.families.normal_form.game_view import payoff_slices
from exact.families.normal_form.unread import UnreadStrategic
from exact.render.blocks import Block
from exact.render.display import Displayed

Flat = tuple[Rational, ...]


@dataclass(frozen=True, init=False, repr=False)
class StrategicGame(Game, Displayed, metaclass=MayHoldSymbols):
    """A table for each player: `payoffs[player][s1]...[sn]`. Every player maximises.

    `labels` has a list of strategy names, or None, for each player; `players` names the players.
    """

    family = "strategic"
    shape: tuple[int, ...]
    tables: tuple[Flat, ...]  # by player; the last player's strategy varies fastest
    labels: tuple[Labels, ...]
    players: Labels

    def __init__(
        self,
        payoffs: Raw,
        labels: Iterable[Iterable[object] | None] | None = None,
        *,
        players: Iterable[object] | None = None,
    ) -> None:
        nests = _listed(payoffs, "payoffs")
        require_players(len(nests))
        shape, node = [], nests[0]
        for depth in range(len(nests)):
            node = _listed(node, f"with {len(nests)} players, payoffs{'[0]' * (depth + 1)}")
            shape.append(len(node))
            node = node[0]
        require_shape(shape)
        tables = [_read_table(nest, shape, f"payoffs[{k}]") for k, nest in enumerate(nests)]
        self._fill(shape, tables, labels, players)
        if unread := _as_unread(self):
            raise HoldsSymbols(unread)

    def _fill(self, shape: Sequence[int], tables: Raw, labels: Raw, players: Raw) -> None:
        lists = [None] * len(shape) if labels is None else _listed(labels, "labels", len(shape))
        self._set(
            shape=tuple(shape),
            tables=tuple(map(tuple, tables)),
            labels=tuple(_names(own, f"labels[{k}]", shape[k]) for k, own in enumerate(lists)),
            players=_names(players, "players", len(shape)),
        )

    @staticmethod
    def from_rule(
        strategies: Iterable[Iterable[Any]],
        payoff: Callable[..., Any],
        *,
        players: Iterable[object] | None = None,
    ) -> "StrategicGame":
        """`payoff(s1, ..., sn)` gives each player's payoff. The strategies, as text, are labels."""
        given = enumerate(_listed(strategies, "strategies"))
        lists = [_listed(own, f"strategies[{k}]") for k, own in given]
        shape = list(map(len, lists))
        require_shape(shape)
        cells = []
        for profile in product(*lists):
            paid = payoff(*profile)
            try:
                cells.append(_listed(paid, "the result", len(lists)))
            except InputError as error:
                raise InputError(f"{_at(profile)}: {error}") from None
        tables = [_exactly(own, map(_at, product(*lists))) for own in zip(*cells, strict=True)]
        return flat_game(shape, tables, lists, players)

    @staticmethod
    def symmetric(
        players: int, strategies: Iterable[Any], payoff: Callable[[Any, tuple[Any, ...]], Any]
    ) -> "SymmetricGame":
        """`payoff(own, others)` gives one player's payoff; `others` is in the strategies' order."""
        moves = _listed(strategies, "strategies")
        require_symmetric(players, len(moves))
        cells = list(product(moves, combinations_with_replacement(moves, players - 1)))
        table = _exactly([payoff(own, others) for own, others in cells], map(_at, cells))
        game = SymmetricGame((len(moves),) * players, tuple(table), _names(moves, "", len(moves)))
        return cast(SymmetricGame, game.in_full()) if Unread in map(type, table) else game

    @property
    def player_count(self) -> int:
        return len(self.shape)

    def _read_as(self) -> str:
        return sum_words(None)

    def document(self) -> Document:
        labels = [own and list(own) for own in self.labels]
        return {
            "kind": "strategic",
            "shape": list(self.shape),
            **({"players": list(self.players)} if self.players else {}),
            **({"labels": labels} if any(labels) else {}),
            "payoffs": list(map(_json_form, self.tables)),
        }

    def _blocks(self) -> list[Block]:
        return payoff_slices(self.labels, self.shape, lambda k: [own[k] for own in self.tables])

    def __repr__(self) -> str:
        return f"<StrategicGame {'×'.join(map(str, self.shape))}>"


@dataclass(frozen=True, repr=False)
class SymmetricGame(Game):
    """For each of one's own strategies in turn, `table` has a payoff against each of
    `opponent_profiles`.
    """

    family = "symmetric"
    shape: tuple[int, ...]
    table: Flat
    names: Labels  # of the strategies

    @property
    def player_count(self) -> int:
        return len(self.shape)

    @property
    def labels(self) -> tuple[Labels, ...]:
        """By player. All are the same."""
        return (self.names,) * self.player_count

    def opponent_profiles(self) -> list[tuple[int, ...]]:
        """The multisets of the other players' strategies."""
        return list(combinations_with_replacement(range(self.shape[0]), self.player_count - 1))

    def in_full(self) -> StrategicGame:
        """The same game, with every cell of every player's table."""
        require_shape(self.shape)
        place = {opponents: index for index, opponents in enumerate(self.opponent_profiles())}
        cells = list(product(*map(range, self.shape)))
        tables = [
            [
                self.table[c[k] * len(place) + place[tuple(sorted(c[:k] + c[k + 1 :]))]]
                for c in cells
            ]
            for k in range(self.player_count)
        ]
        return flat_game(self.shape, tables, self.labels)

    def document(self) -> Document:
        return {
            "kind": "symmetric",
            "players": self.player_count,
            "strategies": self.shape[0],
            **({"labels": list(self.names)} if self.names else {}),
            "payoffs": _json_form(self.table),
        }

    def __repr__(self) -> str:
        return f"<SymmetricGame of {self.player_count} players with {self.shape[0]} strategies>"


class LowestBid(SymmetricGame):
    """Each of n players bids 1 to n, and the lowest bid that is made only once wins 1."""

    def __init__(self, players: int) -> None:
        require_symmetric(players, players)
        self._set(shape=(players,) * players, names=None)
        columns = []
        for opponents in self.opponent_profiles():
            wins = [0] * players
            columns.append(wins)
            for bid in range(players):
                if (rivals := opponents.count(bid)) == 1:
                    break
                wins[bid] = int(not rivals)
        self._set(table=tuple(win for row in zip(*columns, strict=True) for win in row))

    def document(self) -> Document:
        return {"kind": "lowest-bid", "players": self.player_count}


Simultaneous = StrategicGame | SymmetricGame


def flat_game(
    shape: Sequence[int],
    tables: Iterable[Iterable[Rational]],
    labels: Raw = None,
    players: Raw = None,
) -> StrategicGame:
    """From exact tables that are already flat and of the right length."""
    game = object.__new__(StrategicGame)
    game._fill(shape, tables, labels, players)
    return cast(StrategicGame, _as_unread(game) or game)


def _as_unread(game: StrategicGame) -> Any:
    """If an entry holds a symbol, the game that waits to be told what that stands for."""
    if Unread not in set(map(type, chain(*game.tables))):
        return None
    if game.player_count == 2:
        return simplest_table(game)
    return UnreadStrategic(game.shape, game.tables, game.labels, game.players)


def simplest_table(game: StrategicGame) -> Game:
    """Two players have table games of their own."""
    if game.family == "unread" or game.player_count != 2:
        return game
    width = game.shape[1]
    first, second = ([t[i : i + width] for i in range(0, len(t), width)] for t in game.tables)
    return two_player_game(first, second, *game.labels)


def require_players(players: int) -> None:
    """Refuse too many players."""
    if players > MAX_PLAYERS:
        raise Undecided(f"a game of {players:,} players is past the limit of {MAX_PLAYERS}")


def require_shape(shape: Sequence[int]) -> None:
    """Refuse a table that is too large, before it is built."""
    require_players(len(shape))
    if len(shape) == 2:
        require_size(*shape)
    elif len(shape) * prod(shape) > MAX_PAYOFFS:
        raise Undecided(
            f"a table of {quote('×'.join(map(str, shape)))[1:-1]} for each of {len(shape)} players "
            f"is past the limit of {MAX_PAYOFFS:,} payoffs in all"
        )


def require_symmetric(players: int, size: int) -> None:
    """Refuse a symmetric game that is too large, before it is built."""
    if type(players) is not int or players < 2:
        raise InputError(f"a symmetric game needs two or more players, not {quote(players)}")
    require_players(players)
    if size * comb(size + players - 2, players - 1) > MAX_PAYOFFS:
        raise Undecided(
            f"a symmetric game of {players} players with {size:,} strategies is past the limit of "
            f"{MAX_PAYOFFS:,} payoffs, one for each strategy against each multiset of the others'"
        )


def _listed(items: Raw, what: str, length: int | None = None) -> list[Raw]:
    is_number = getattr(items, "shape", None) == ()
    if (
        not isinstance(items, Iterable)
        or isinstance(items, str | bytes | Mapping | Set)
        or is_number
    ):
        raise InputError(f"{what} must be a list, not {quote(items)}")
    if hasattr(items, "iloc"):  # iterating a DataFrame would give its column labels
        items = items.to_numpy(object)  # type: ignore[attr-defined]
    is_long = isinstance(items, Sized) and len(items) > MAX_PAYOFFS
    if is_long or len(listed := list(islice(items, MAX_PAYOFFS + 1))) > MAX_PAYOFFS:
        raise Undecided(f"{what} is past the limit of {MAX_PAYOFFS:,} entries")
    if not listed:
        raise InputError(f"{what} is empty")
    if length is not None and len(listed) != length:
        raise InputError(f"{what} has {len(listed)} entries and needs {length}")
    return listed


def _names(names: Raw, what: str, length: int) -> Labels:
    return None if names is None else tuple(map(str, _listed(names, what, length)))


def _read_table(nest: Raw, shape: Sequence[int], where: str) -> list[Rational]:
    places = (where + "".join(map("[{}]".format, cell)) for cell in product(*map(range, shape)))
    return _exactly(_flatten(nest, shape, where), places)


def _flatten(nest: Raw, shape: Sequence[int], where: str) -> list[Raw]:
    if getattr(getattr(nest, "dtype", None), "kind", "") in ("i", "u"):
        nest = nest.tolist()  # far faster than taking an array apart
    entries = _listed(nest, where, shape[0])
    if len(shape) == 1:
        return entries
    parts = (_flatten(inner, shape[1:], f"{where}[{i}]") for i, inner in enumerate(entries))
    return list(chain.from_iterable(parts))


def _exactly(entries: Iterable[Raw], places: Iterable[str]) -> list[Rational]:
    """One player's payoffs. `places` names each, and is read only to report a bad one."""
    numbers: list[Rational] = []
    for entry in without_floats([list(entries)])[0]:
        try:
            is_short = type(entry) is int and entry.bit_length() <= 64
            numbers.append(entry if is_short else or_unread(to_rational, entry))
        except (InputError, Undecided) as error:
            raise type(error)(f"{next(islice(places, len(numbers), None))}: {error}") from None
    return numbers


def _at(profile: object) -> str:
    return f"the payoff at {quote(profile)}"


def _json_form(table: Flat) -> list[str]:
    return list(map(Memo(text).__getitem__, table))
