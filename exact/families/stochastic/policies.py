"""Whole strategies that a user gives, and what they are worth."""

import difflib
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from exact.base.errors import InputError, located, quote
from exact.base.files import decode, read_bytes
from exact.base.game import SIDES, Raw
from exact.base.proving import Proposal, Proved, Prover
from exact.base.rationals import text
from exact.check.core.shapes import Json
from exact.claims.containers import plain_data
from exact.claims.strategies import PrintedStrategy, read_distribution, require_legal
from exact.families.stochastic.forms import Cell, Form, Graph, by_cell
from exact.families.stochastic.game import StochasticGame
from exact.families.stochastic.solve import Search
from exact.formats.json_text import parse_json

_ELSEWHERE = "*"


class Policy(NamedTuple):
    mixes: list[tuple[Fraction, ...]]  # by state, a probability for each move
    has_decimals: bool

    def document(self) -> list[Json]:
        return [mix.index(1) if 1 in mix else list(map(text, mix)) for mix in self.mixes]


def find_state(game: StochasticGame, raw: Raw) -> int:
    """By its name. Spaces are optional."""
    if (name := str(tuple(raw) if isinstance(raw, list) else raw)) in game.names:
        return game.names.index(name)
    squeezed = name.replace(" ", "")
    if len(found := [k for k, n in enumerate(game.names) if n.replace(" ", "") == squeezed]) == 1:
        return found[0]
    close = difflib.get_close_matches(name[:100], game.names[:2000], n=1)
    advice = (
        f"did you mean {close[0][:200]!r}?" if close else f"the first is {game.names[0][:200]!r}"
    )
    raise InputError(f"there is no state {quote(name)}; {advice}")


def read_printed_policy(
    game: StochasticGame, player: int, raw: Raw, folder: Path
) -> list[PrintedStrategy]:
    """The digits of each state's mix."""
    with located(SIDES[player], InputError):
        given, named = _by_state(game, player, raw, folder)
        read_text, found = cache(read_distribution), []
        for state, name in enumerate(game.names):
            moves = game.form(state).moves[player]
            try:
                is_forced = len(moves) == 1 and state not in named
                if (entry := moves[0] if is_forced else given(state)) is None:
                    raise InputError(f"it needs a move; the key {_ELSEWHERE!r} gives the default")
                found.append(
                    (read_text if isinstance(entry, str) else read_distribution)(entry, moves)
                )
            except InputError as error:
                raise InputError(f"the state {quote(name)}: {error}") from None
    return found


def read_policy(game: StochasticGame, player: int, raw: Raw, folder: Path = Path()) -> Policy:
    """Decimals are taken exactly as written."""
    return at_face_value(game, player, read_printed_policy(game, player, raw, folder))


def at_face_value(game: StochasticGame, player: int, printed: Sequence[PrintedStrategy]) -> Policy:
    mixes: dict[int, tuple[Fraction, ...]] = {}  # most states share their printed mixes
    for name, mix in zip(game.names, printed, strict=True):
        if id(mix) not in mixes:
            with located(f"{SIDES[player]}: the state {quote(name)}", InputError):
                mixes[id(mix)] = tuple(require_legal(mix))
    return Policy([mixes[id(mix)] for mix in printed], not all(mix.is_exact for mix in printed))


def _by_state(
    game: StochasticGame, player: int, raw: Raw, folder: Path
) -> tuple[Callable[[int], Raw], set[int]]:
    """What is given for each state, and the states that the claim names."""
    if isinstance(raw, str) and raw.lower().endswith(".json"):
        data = read_bytes(folder / raw)
        with located(raw, InputError):
            raw = parse_json(decode(data))
        if isinstance(raw, dict) and "theorem" in raw and isinstance(raw.get("states"), dict):
            raw = {name: own.get(SIDES[player]) for name, own in raw["states"].items()}
    rule = game.named_rule(player, raw) if isinstance(raw, str) else raw if callable(raw) else None
    if rule is not None:
        return (lambda state: plain_data(rule(game.keys[state]))), set()
    if not isinstance(raw, Mapping):
        return (lambda _: raw), set()
    places = {name: k for k, name in enumerate(game.names)}
    keys = [key for key in raw if key != _ELSEWHERE or key in places]
    entries = {places[str(k)] if str(k) in places else find_state(game, k): raw[k] for k in keys}
    if len(entries) < len(keys):
        raise InputError("a state is given twice")
    named = {state for state, entry in entries.items() if entry is not None}
    return (lambda state: entries.get(state, raw.get(_ELSEWHERE))), named


def prove_values(
    prover: Prover[StochasticGame], policies: Mapping[int, Policy], digits: int | None = None
) -> Proved:
    """What one policy guarantees, or what two pay."""
    claim, proof = Search(prover.game, _keeping_to(prover.game, policies)).proposal(digits)
    stated = {SIDES[k]: policy.document() for k, policy in policies.items()}
    asked: dict[str, object] = {"kind": "payoff", **stated}
    if len(stated) == 1:
        ((side, strategy),) = stated.items()
        asked = {"kind": "guarantee", "side": side, "strategy": strategy}
    proof = {key: entry for key, entry in proof.items() if key not in stated}
    return prover.prove(Proposal(claim | asked, proof), **asked)


def _keeping_to(game: StochasticGame, policies: Mapping[int, Policy]) -> Graph:
    """The game in which these players have one move in each state: their mix."""
    graph, known = Graph(), dict[object, tuple[int, list[int]]]()
    for state, (index, targets) in enumerate(
        zip(game.graph.states, game.graph.targets, strict=True)
    ):
        mixes = {player: policy.mixes[state] for player, policy in policies.items()}
        if (key := (index, *mixes.values())) not in known:
            form, picks = _mixed(game.graph.forms[index], mixes, len(targets))
            known[key] = len(graph.forms), picks
            graph.forms.append(form)
        graph.add(known[key][0], [targets[pick] for pick in known[key][1]])
    return graph


def _mixed(
    form: Form, mixes: Mapping[int, Sequence[Fraction]], size: int
) -> tuple[Form, list[int]]:
    """The smaller form, and which of the state's targets it keeps."""
    places, width = by_cell(form, range(size)), len(form.moves[1])
    options = [
        [[(move, p) for move, p in enumerate(mixes[k]) if p]]
        if k in mixes
        else [[(move, Fraction(1))] for move in range(len(moves))]
        for k, moves in enumerate(form.moves)
    ]
    cells, picks = [], list[int]()
    for row, column in product(*options):
        parts = [(i * width + j, p * q) for (i, p), (j, q) in product(row, column)]
        payoff = sum(share * form.cells[k].payoff for k, share in parts)
        cells.append(Cell(payoff, tuple(s * p for k, s in parts for p in form.cells[k].chances)))
        picks += (place for k, _ in parts for place in places[k])
    moves = tuple(("",) if k in mixes else own for k, own in enumerate(form.moves))
    return Form(moves, tuple(cells)), picks


def prove_payoff(prover: Prover[StochasticGame], strategies: Sequence[Raw]) -> Proved:
    """What the given strategies pay, with a best reply for a player who has none."""
    given = ((k, raw) for k, raw in enumerate(strategies) if raw is not None)
    return prove_values(prover, {k: read_policy(prover.game, k, raw) for k, raw in given})


def prove_best_reply(
    prover: Prover[StochasticGame], replier: int, strategies: Sequence[Raw]
) -> Proved:
    if strategies[1 - replier] is None:
        raise InputError("give the row or the column strategy to reply to")
    return prove_payoff(prover, strategies)
