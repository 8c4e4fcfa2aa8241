"""Whatever a user calls a game, as a game object."""

import difflib
import os
from functools import partial

from exact.base.errors import InputError, quote
from exact.base.files import files_read, guarding_inputs
from exact.base.game import Game, Raw
from exact.base.rationals import brief
from exact.base.symbols import recording_names
from exact.base.unread import UnreadGame
from exact.families.builtins import BUILTINS, builtin_game, find_builtin
from exact.families.floats import rounded_sum, with_constant_sum, without_noise
from exact.families.normal_form.bimatrix.game import (
    BimatrixGame,
    settled_already,
    simplest_form,
    with_maximiser,
)
from exact.families.normal_form.files.nested import nested_game, pairs_game, with_diagonal
from exact.families.normal_form.strategic.game import StrategicGame, simplest_table
from exact.families.protocol import Lazy, named
from exact.families.tree.steps import Chance, Decision
from exact.formats.doubles import with_digits
from exact.formats.notices import note_idle_parameter, warn
from exact.formats.options import ReadOptions
from exact.formats.parameter import read_parameters
from exact.libraries import foreign_game, openspiel
from exact.numbers.spelling import name_key
from exact.reading import read_file

_ADVICE = (
    "write exact.BimatrixGame(A, B) for two tables, or lists of tuples such as "
    "[[(3, 3), (0, 5)], [(5, 0), (1, 1)]] for pairs"
)


_with_assumptions = Lazy("symbolic.reading:with_assumptions")


def is_name(source: str) -> bool:
    """Is this a game's name, rather than a path?"""
    return bool(find_builtin(source)) or openspiel.is_name(source)


def load_game(source: Raw, options: ReadOptions) -> Game:
    """The game as the options ask for it, with a record of the files that it came from."""
    with guarding_inputs(getattr(source, "_inputs", None) or frozenset()):
        if options.repeated is None:
            with recording_names() as met:
                game = _with_parameter(source, options)
            _note_idle_numbers(options.parameter, met)
        else:
            game = named("repeated.reading:repeated_game")(source, options, load_game)
        object.__setattr__(game, "_inputs", files_read())
    return game


def _note_idle_numbers(parameter: str | None, met: set[str]) -> None:
    """A range is not noted here, since its symbol may be meant for a strategy."""
    keys = set(map(name_key, met))
    for name in () if parameter is None else read_parameters(parameter).numbers:
        if name_key(name) not in keys:
            note_idle_parameter(name)


def _with_parameter(source: Raw, options: ReadOptions) -> Game:
    find = partial(_as_asked, source, options)
    ranges = {} if options.parameter is None else read_parameters(options.parameter).ranges
    if options.assume is not None or len(ranges) > 1:
        game: Game = named("symbolic.reading:load")(find, options)
    elif options.parameter is not None:
        parameter = named("parametric.reading:Parameter")(options.parameter)
        game = parameter.load(find, lambda found: _with_assumptions(found, options))
    elif isinstance(game := find(), UnreadGame):
        if not (game.assumed or game.reads_assumptions):
            raise game.refusal()
        game = _with_assumptions(game, options)
    return game


def _as_asked(source: Raw, options: ReadOptions) -> Game:
    game = _as_meant(_find_game(source, options), source, options.floats)
    if options.symmetric:
        game = named("normal_form.symmetric:as_symmetric")(game, options)
    if options.payoffs_for is None:
        return game
    if options.payoffs_for != "row" and isinstance(source, str) and is_name(source):
        raise settled_already("--payoffs-for")
    return with_maximiser(game, options.payoffs_for, "--payoffs-for")


def _as_meant(game: Game, source: Raw, floats: bool | None) -> Game:
    is_file = isinstance(source, str | os.PathLike)
    if floats is False or (isinstance(source, str) and is_name(source)):
        return game
    if floats and isinstance(game, UnreadGame):
        raise InputError("--floats does not go with formulas; write their numbers as fractions")
    if floats and not openspiel.origin(game) and not (is_file and game.family == "stochastic"):
        game = without_noise(game)
    is_new = floats or game._inputs is None  # one command loads its game more than once
    if not isinstance(game, BimatrixGame) or not is_new or (total := rounded_sum(game)) is None:
        return game
    if floats:
        return with_constant_sum(game, total)
    doubt = f"each cell's payoffs add up to {brief(total)} only to within a float's rounding"
    if is_file:
        raise InputError(
            f"{source}: {doubt}; add --floats for a constant-sum game, "
            "or --no-floats to keep the digits"
        )
    warn(f"{doubt}, so this game is general-sum; floats=True makes it constant-sum")
    return game


def _find_game(source: Raw, options: ReadOptions) -> Game:
    if isinstance(source, BimatrixGame):
        return simplest_form(source)
    if isinstance(source, StrategicGame):
        return simplest_table(source)
    if isinstance(source, Game):
        return source
    if game := foreign_game(source):
        return game
    if isinstance(source, str):
        if game := builtin_game(source):
            if os.path.isfile(source):
                raise InputError(
                    f"{source} is both a file and a built-in game; write ./{source} for the file, "
                    "or rename the file"
                )
            return game
        if source != "-" and not os.path.exists(source):
            names = {builtin.name: builtin.usage for builtin in BUILTINS}
            close = difflib.get_close_matches(source.partition(":")[0], names, n=1, cutoff=0.7)
            advice = f"did you mean {names[close[0]]}?" if close else "`exact games` lists those"
            shown = source if source.strip() and source.isprintable() else quote(source)
            raise InputError(f"{shown} is neither a file nor a built-in game; {advice}")
    if isinstance(source, str | os.PathLike):
        return read_file(source, options)
    if isinstance(source, Decision | Chance):
        raise InputError("this is a tree's node; make a game of it with exact.GameTree(root)")
    payoffs = with_diagonal(with_digits(source) if options.floats is False else source, options)
    return pairs_game(payoffs) if options.pairs else nested_game(payoffs, _ADVICE)
