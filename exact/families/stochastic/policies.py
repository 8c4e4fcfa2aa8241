"""Whole strategies that a user gives, and what they are worth."""

import difflib
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Protocol, TypeVar

from exact.base.errors import InputError, located, quote
from exact.base.files import decode, read_bytes
from exact.base.game import SIDES, Raw
from exact.base.proving import G, Proposal, Proved, Prover
from exact.claims.containers import plain_data
from exact.claims.context import Context
from exact.claims.fields import player_key
from exact.claims.strategies import PrintedStrategy, read_distribution, require_legal
from exact.claims.within import require_whole
from exact.families.stochastic.forms import Form
from exact.families.stochastic.game import Rule, StochasticGame
from exact.families.stochastic.profiles import prove_profile
from exact.families.stochastic.restriction import Policy, keeping_to
from exact.families.stochastic.solve import propose_values
from exact.formats.json_text import parse_json

_ELSEWHERE = "*"
T = TypeVar("T")


class Graphed(Protocol):
    """A game with states, in numbers or in symbols."""

    @property
    def keys(self) -> Sequence[Hashable]:
        """Each state as the user gave it."""

    @property
    def names(self) -> Sequence[str]:
        """Each state as text."""

    @property
    def player_count(self) -> int:
        """How many players there are."""

    def form(self, state: int) -> Form:
        """The moves and cells of a state."""

    def named_rule(self, player: int, name: str) -> Rule | None:
        """A built-in game's strategy of this name, if there is one."""


def find_state(game: Graphed, raw: Raw) -> int:
    """By its name. Spaces are optional."""
    if (name := str(tuple(raw) if isinstance(raw, list) else raw)) in game.names:
        return game.names.index(name)
    squeezed = name.replace(" ", "")
    found = [k for k, n in enumerate(game.names) if n.replace(" ", "") == squeezed]
    if len(found) == 1:
        return found[0]
    close = difflib.get_close_matches(name[:100], game.names[:2000], n=1)
    advice = (
        f"did you mean {close[0][:200]!r}?" if close else f"the first is {game.names[0][:200]!r}"
    )
    raise InputError(f"there is no state {quote(name)}; {advice}")


def by_state(
    game: Graphed, player: int, raw: Raw, folder: Path, read: Callable[[Raw, Sequence[str]], T]
) -> list[T]:
    """What `read` makes of each state's mix, given its moves."""
    with located(player_key(player, game.player_count), InputError):
        given, named, default = _entries(game, player, raw, folder)
        read_text, found, is_default_read = cache(read), [], False
        for state, name in enumerate(game.names):
            moves = game.form(state).moves[player]
            try:
                is_forced = len(moves) == 1 and state not in named
                if (entry := moves[0] if is_forced else given(state)) is None:
                    raise InputError(f"it needs a move; the key {_ELSEWHERE!r} gives the default")
                found.append((read_text if isinstance(entry, str) else read)(entry, moves))
                is_default_read |= not is_forced and state not in named
            except InputError as error:
                raise InputError(f"the state {quote(name)}: {error}") from None
        if default is not None and not is_default_read:
            _require_offered(game, player, default, read)
    return found


def _require_offered(
    game: Graphed, player: int, entry: Raw, read: Callable[[Raw, Sequence[str]], object]
) -> None:
    """A default that no state needs must still fit the moves of some state."""
    offered = dict.fromkeys(game.form(state).moves[player] for state in range(len(game.names)))
    *others, last = reversed(offered)
    for moves in others:
        with suppress(InputError):
            read(entry, moves)
            return
    read(entry, last)


def read_printed_policy(
    game: StochasticGame, player: int, raw: Raw, folder: Path
) -> list[PrintedStrategy]:
    """The digits of each state's mix."""
    return by_state(game, player, raw, folder, read_distribution)


def every_strategy(context: Context[G]) -> list[Raw]:
    """A claim's strategies, by player."""
    given, count = context.strategies(), context.game.player_count
    strategies = [given.get(player) for player in range(count)]
    require_whole(strategies, count)
    return strategies


def read_policy(game: StochasticGame, player: int, raw: Raw, folder: Path = Path()) -> Policy:
    """Decimals are taken exactly as written."""
    return at_face_value(game, player, read_printed_policy(game, player, raw, folder))


def at_face_value(game: StochasticGame, player: int, printed: Sequence[PrintedStrategy]) -> Policy:
    """The stationary strategy whose mixes are as printed."""
    mixes: dict[int, tuple[Fraction, ...]] = {}  # most states share their printed mixes
    whose = player_key(player, game.player_count)
    for name, mix in zip(game.names, printed, strict=True):
        if id(mix) not in mixes:
            with located(f"{whose}: the state {quote(name)}", InputError):
                mixes[id(mix)] = tuple(require_legal(mix))
    return Policy([mixes[id(mix)] for mix in printed], not all(mix.is_exact for mix in printed))


def _entries(
    game: Graphed, player: int, raw: Raw, folder: Path
) -> tuple[Callable[[int], Raw], set[int], Raw]:
    """What is given for each state, the states that the claim names, and the others' default."""
    if isinstance(raw, str) and raw.lower().endswith(".json"):
        data = read_bytes(folder / raw)
        with located(raw, InputError):
            raw = parse_json(decode(data))
        if isinstance(raw, dict) and "theorem" in raw and isinstance(raw.get("states"), dict):
            raw = _from_solution(raw, player)
    rule = game.named_rule(player, raw) if isinstance(raw, str) else raw if callable(raw) else None
    if rule is not None:
        return (lambda state: plain_data(rule(game.keys[state]))), set(), None
    if not isinstance(raw, Mapping):
        return (lambda _: raw), set(), raw
    places = {name: k for k, name in enumerate(game.names)}
    keys = [key for key in raw if key != _ELSEWHERE or key in places]
    entries = {places[str(k)] if str(k) in places else find_state(game, k): raw[k] for k in keys}
    if len(entries) < len(keys):
        raise InputError("a state is given twice")
    named = {state for state, entry in entries.items() if entry is not None}
    default = raw.get(_ELSEWHERE)
    return (lambda state: entries.get(state, default)), named, default


def _from_solution(solution: Raw, player: int) -> Raw:
    """One player's strategy in the output of `solve --json`."""
    try:
        strategy = (
            solution["strategies"][player] if "strategies" in solution else solution[SIDES[player]]
        )
        return {
            name: {move: p["decimal"] if isinstance(p, dict) else p for move, p in mix.items()}
            for name, mix in strategy.items()
        }
    except (LookupError, TypeError, AttributeError):
        raise InputError("this solution has no strategy for the player") from None


def prove_values(
    prover: Prover[StochasticGame], policies: Mapping[int, Policy], digits: int | None = None
) -> Proved:
    """What one policy guarantees, or what two pay."""
    game, width = prover.game, Fraction(1, 10**digits) if digits else None
    claim, proof = propose_values(game, keeping_to(game.graph, policies), width)
    stated = {SIDES[k]: policy.document() for k, policy in policies.items()}
    asked: dict[str, object] = {"kind": "payoff", **stated}
    if len(stated) == 1:
        ((side, strategy),) = stated.items()
        asked = {"kind": "guarantee", "side": side, "strategy": strategy}
    proof = {key: entry for key, entry in proof.items() if key not in stated}
    return prover.prove(Proposal(claim | asked, proof), **asked)


def prove_payoff(prover: Prover[StochasticGame], strategies: Sequence[Raw]) -> Proved:
    """What the given strategies pay, with a best reply for a player who has none."""
    given = ((k, raw) for k, raw in enumerate(strategies) if raw is not None)
    policies = {k: read_policy(prover.game, k, raw) for k, raw in given}
    return (prove_values if prover.game.is_zero_sum else prove_profile)(prover, policies)


def prove_best_reply(
    prover: Prover[StochasticGame], replier: int, strategies: Sequence[Raw]
) -> Proved:
    """A best response of the player whose strategy is left out, checked."""
    if len(strategies) == 2 and strategies[1 - replier] is None:
        raise InputError("give the row or the column strategy to reply to")
    return prove_payoff(prover, strategies)
