"""The public functions. Each that takes a game also takes the reading options of `load`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from exact import check, families
from exact.base.detail import in_full
from exact.base.errors import InputError, quote
from exact.base.files import (
    PathLike,
    guarding_inputs,
    note_inputs,
    read_bytes,
    require_writable,
    write_text,
)
from exact.base.game import SIDES, Document, Game, Raw
from exact.base.progress import progress_on_terminal
from exact.base.proving import PartlyProved, Prover
from exact.check.core.shapes import parse_json
from exact.claims.fields import CONCEPTS, player_title
from exact.families.simplest import simplify
from exact.formats.notices import warn
from exact.formats.options import Reading, ReadOptions
from exact.libraries import policy_strategies
from exact.loading import load_game
from exact.numbers.expressions import number_document
from exact.results import BestReply, Dominance, Equilibria, Incomplete, Payoff, Result, Solution

if TYPE_CHECKING:
    from exact.claims.report import Audit
    from exact.measuring import Exploitability

MAX_DIGITS = 1000


@progress_on_terminal()
def load(source: Raw, **reading: Unpack[Reading]) -> Game:
    """A game from a file, a built-in's name, nested lists, an array or a DataFrame.

    The options settle an ambiguous table, as the command line's flags of the same names do.
    """
    return load_game(source, ReadOptions(**reading))


@guarding_inputs()
@progress_on_terminal()
def solve(
    game: Raw,
    *,
    concept: str = "nash",
    simplest: bool = False,
    digits: int | None = None,
    full: bool = False,
    **reading: Unpack[Reading],
) -> Solution:
    """Solve anything that `load` takes. The answer has passed the checker.

    `simplest` spends longer to find short fractions. `digits` asks only for bounds on the value.
    With `full`, printing abbreviates nothing.
    """
    if not _is_nash(concept) and simplest:
        raise InputError("--simplest looks among Nash equilibria, so it takes no other --concept")
    if digits is not None and (type(digits) is not int or not 1 <= digits <= MAX_DIGITS):
        raise InputError(f"digits is a whole number from 1 to {MAX_DIGITS:,}, not {quote(digits)}")
    if digits and (simplest or not _is_nash(concept)):
        raise InputError("--digits bounds a value, so it takes neither --simplest nor --concept")
    prover = _solving(load_game(game, ReadOptions(**reading).under(concept)))
    if digits:
        return Solution(families.family(prover.game.family).bounds(prover, digits), full=full)
    if not _is_nash(concept):
        own = families.family(prover.game.family)
        return Solution(own.solve_as(prover, concept, False), full=full, note="")
    plain = families.solve(prover)
    proved, note = simplify(prover, plain) if simplest else (plain, None)
    return Solution(proved, full=full, note=note)


@guarding_inputs()
@progress_on_terminal()
def equilibria(
    game: Raw, *, concept: str = "nash", full: bool = False, **reading: Unpack[Reading]
) -> Equilibria:
    """Every extreme equilibrium. The list has passed the checker."""
    prover = _solving(load_game(game, ReadOptions(**reading).under(concept)))
    own = families.family(prover.game.family)
    try:
        is_nash = _is_nash(concept)
        proved = own.list_all(prover) if is_nash else own.solve_as(prover, concept, True)
        return Equilibria(proved, full=full)
    except PartlyProved as stop:
        incomplete = Incomplete(str(stop))
        incomplete.partial = Result(stop.proved, full=full)
        raise incomplete from None
    except KeyboardInterrupt:
        raise KeyboardInterrupt("the list of equilibria is incomplete, so none is shown") from None


@guarding_inputs()
@progress_on_terminal()
def dominance(
    game: Raw, weak: bool = False, *, full: bool = False, **reading: Unpack[Reading]
) -> Dominance:
    """Remove the strategies of a table that a mix dominates, strictly or weakly, until none is."""
    prover = _solving(load(game, **reading))
    return Dominance(families.family(prover.game.family).eliminate(prover, bool(weak)), full=full)


def _solving(game: Game) -> Prover[Game]:
    """No strategy is given that an idle symbol could be meant for, so it may be mistyped."""
    if idle := game._idle_symbols():
        warn(f"nothing in this game depends on {' or '.join(idle)}")
    return Prover(game)


def _is_nash(concept: str) -> bool:
    if concept not in CONCEPTS:
        raise InputError(f"the concept is one of {', '.join(CONCEPTS)}, not {quote(concept)}")
    return concept == "nash"


def _profile(game: Game, row: Raw, column: Raw, strategies: Raw) -> tuple[Raw, ...]:
    """A strategy for each player, or None where none is given."""
    if strategies is None:
        strategies, row, column = (row, column), None, None
    if row is not None or column is not None:
        raise InputError("give a strategy for each player in order, or row and column; not both")
    return tuple(policy_strategies(game, strategies))


@guarding_inputs()
@progress_on_terminal()
def payoff(
    game: Raw,
    row: Raw = None,
    column: Raw = None,
    *,
    strategies: Sequence[Raw] | None = None,
    **reading: Unpack[Reading],
) -> Payoff:
    """The exact expected payoff of a strategy for each player. Decimals count as written."""
    prover = Prover(load(game, **reading))
    profile = _profile(prover.game, row, column, strategies)
    profile = _for_each_player(prover.game, profile)
    for player, strategy in enumerate(profile):
        if strategy is None:
            raise InputError(f"{player_title(player, len(profile))}'s strategy is missing")
    return Payoff(families.family(prover.game.family).payoff(prover, profile))


@guarding_inputs()
@progress_on_terminal()
def best_reply(
    game: Raw,
    *,
    row: Raw = None,
    column: Raw = None,
    strategies: Sequence[Raw] | None = None,
    player: str | int | None = None,
    **reading: Unpack[Reading],
) -> BestReply:
    """The best reply of the one player whose strategy is left out.

    With no strategy, in a continuous game: the best reply of `player`, by default the row player,
    as a formula in the opponent's number.
    """
    prover = Prover(load(game, **reading))
    profile, names = _profile(prover.game, row, column, strategies), _names(prover.game)
    profile = _for_each_player(prover.game, profile)
    positions: dict[object, int] = {key: k for k, name in enumerate(names) for key in (name, k)}
    missing = [k for k, strategy in enumerate(profile) if strategy is None]
    if player is not None and player not in positions:
        # A number is not repeated, since the command counts from 1 and Python from 0.
        given = "and there is no other" if isinstance(player, int) else f"not {quote(player)}"
        raise InputError(f"the player is {' or '.join(map(repr, names))}, {given}")
    if not missing and (strategies is None or player is None):
        pair = "give the row or the column strategy to reply to, not both"
        raise InputError(pair if strategies is None else "say which player replies")
    replier = missing[0] if player is None else positions[player]
    if strategies is None and replier not in missing:
        raise InputError(f"the {names[replier]} player replies to a {names[1 - replier]} strategy")
    if len(names) > 2 and set(missing) - {replier}:
        raise InputError("give the strategies of all the players but the one who replies")
    profile = tuple(None if k == replier else strategy for k, strategy in enumerate(profile))
    return BestReply(families.family(prover.game.family).best_reply(prover, replier, profile))


@guarding_inputs()
@progress_on_terminal()
def exploitability(game: Raw, policy: Raw, **reading: Unpack[Reading]) -> "Exploitability":
    """What the players gain by deviating from a policy, exactly. Its `value` is NashConv.

    A policy is a strategy for each player, an OpenSpiel policy or a pygambit profile.
    """
    from exact.measuring import measure

    return measure(load(game, **reading), policy)


def _names(game: Game) -> Sequence[str]:
    return (
        SIDES
        if game.player_count == 2
        else [f"player {k}" for k in range(1, game.player_count + 1)]
    )


def _for_each_player(game: Game, profile: tuple[Raw, ...]) -> tuple[Raw, ...]:
    if any(strategy is not None for strategy in profile[game.player_count :]):
        raise InputError(f"this game takes {game.player_count} strategies, not {len(profile)}")
    return (*profile, *[None] * game.player_count)[: game.player_count]


@progress_on_terminal()
def verify(
    certificate: PathLike | bytes | Document,
    *,
    game: Raw = None,
    value: Raw = None,
    **reading: Unpack[Reading],
) -> check.Theorem:
    """Say what a certificate proves, or raise `Rejected`.

    With `game` or `value`, reject a certificate about another game or with another value.
    """
    ReadOptions(**reading)  # a misspelt option is an error even where there is no game to read
    node = certificate if isinstance(certificate, bytes | dict) else read_bytes(certificate)
    expected_value = None if value is None else number_document(value)
    if game is None:
        return check.verify(node, value=expected_value)
    expected = load(game, **reading)
    if isinstance(node, bytes) and isinstance(parsed := parse_json(node), dict):
        node = parsed
    if isinstance(node, dict):
        expected = expected._in_form_of(node.get("game"))
    return check.verify(node, expected.document(), expected_value)


@guarding_inputs()
@progress_on_terminal()
def audit(
    source: Raw,
    *,
    row: Raw = None,
    column: Raw = None,
    value: Raw = None,
    strategies: Sequence[Raw] | None = None,
    concept: str | None = None,
    partial: bool = False,
    within: Raw = None,
    full: bool = False,
    **reading: Unpack[Reading],
) -> "Audit":
    """Judge the claims in a `*.claims.toml` file, or strategies and a value claimed for a game.

    Give printed decimals as strings, so that trailing zeros count as digits.
    """
    from exact.auditing import audit_source

    given = {"row": row, "column": column, "strategies": strategies, "value": value}
    manner = {"concept": concept, "partial": partial or None, "within": within}
    claimed, manner = ({k: v for k, v in d.items() if v is not None} for d in (given, manner))
    with in_full(full):
        result = audit_source(source, claimed, manner, ReadOptions(**reading))
    result._full = full
    return result


@guarding_inputs()
@progress_on_terminal()
def export(
    source: Raw, path: PathLike, *, to: str | None = None, **reading: Unpack[Reading]
) -> None:
    """Write a certificate or solution as lean, html, latex or pyz, or a game in a format for games.

    Without `to`, the file's ending gives the format.
    """
    from exact.exporting import choose_format, exported

    to = choose_format(to, path)
    note_inputs(getattr(source, "_inputs", None) or ())
    require_writable(path, source)
    write_text(path, exported(source, to, ReadOptions(**reading)))
