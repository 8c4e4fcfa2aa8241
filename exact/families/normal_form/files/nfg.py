"""Gambit's strategic-form files. The first player's strategy varies fastest."""

import re
from collections.abc import Sequence
from itertools import chain
from math import prod

from exact.base.game import Game
from exact.base.rationals import Rational, text
from exact.families.normal_form.bimatrix.game import BimatrixGame
from exact.families.normal_form.strategic.game import (
    StrategicGame,
    flat_game,
    require_players,
    require_shape,
    simplest_table,
)
from exact.formats.doubles import respelling
from exact.formats.gambit import Spelling, read_heading, read_payoffs, reserved_labels
from exact.formats.tokens import STRING, Tokens


def read_nfg(source: str, floats: bool | None = None) -> Game:
    """A table of any number of players, by payoffs or by outcomes."""
    tokens = Tokens(source, respelling(re.sub(STRING, "", source), floats))
    players = read_heading(tokens, "NFG", "1")
    n = len(players)
    require_players(n)
    tokens.expect("{", wanted="{ before the strategies")
    shape, names = zip(*(_read_strategies(tokens) for _ in players), strict=True)
    tokens.expect("}", wanted=f"}} after the {'two' if n == 2 else n} players' strategies")
    require_shape(shape)
    spelling = Spelling.from_comment(tokens)
    if tokens.next == "{":
        payoffs = _read_outcomes(tokens, prod(shape), n)
    else:
        payoffs = tokens.last_numbers(n * prod(shape), "payoff")
    tables = [_reversed_axes(payoffs[player::n], shape[::-1]) for player in range(n)]
    labels = [list(map(spelling.read, own)) if any(own) else None for own in names]
    is_named = any(players) and players != _default_players(n)
    named = list(map(spelling.read, players)) if is_named else None
    return simplest_table(flat_game(shape, tables, labels, named))


def _default_players(count: int) -> list[str]:
    return [f"Player {number}" for number in range(1, count + 1)]


def _reversed_axes(table: Sequence[Rational], shape: Sequence[int]) -> Sequence[Rational]:
    """A flat table whose last axis varies fastest, with its first varying fastest instead."""
    if len(shape) == 1:
        return table
    slices = (table[start :: shape[-1]] for start in range(shape[-1]))
    return list(chain.from_iterable(_reversed_axes(each, shape[:-1]) for each in slices))


def _read_strategies(tokens: Tokens) -> tuple[int, list[str]]:
    if tokens.next != "{":
        return tokens.integer("a positive number of strategies, or { and their names", 1), []
    start = tokens.position
    names = tokens.braced(lambda: tokens.string("a strategy's name"), "the strategies")
    if not names:
        raise tokens.error("a player needs at least one strategy", start)
    return len(names), names


def _read_outcomes(tokens: Tokens, cells: int, players: int) -> list[Rational]:
    def outcome() -> tuple[Rational, ...]:
        tokens.expect("{", wanted="{ before an outcome, or } after the last")
        tokens.string("the outcome's name")
        return read_payoffs(tokens, players)

    outcomes = [(0,) * players, *tokens.braced(outcome, "the outcomes")]
    last = len(outcomes) - 1
    numbers = (
        tokens.integer(f"an outcome from 0 to {last} for {cell}", 0, last)
        for cell in tokens.countdown(cells, "cell")
    )
    return [payoff for number in numbers for payoff in outcomes[number]]


def write_nfg(game: BimatrixGame | StrategicGame) -> str:
    """The outcome version if there are labels, and else the shorter payoff version."""
    if isinstance(game, BimatrixGame):
        game = flat_game(game.shape, (chain(*table) for table in game.tables), game.labels)
    labels = [own or ("",) * size for own, size in zip(game.labels, game.shape, strict=True)]
    players = game.players or _default_players(game.player_count)
    spelling = Spelling.for_labels(
        chain(players, *labels), reserved_labels(players, [players, *labels])
    )
    heading = f'NFG 1 R "" {spelling.write_list(players)}'
    tables = (map(text, _reversed_axes(table, game.shape)) for table in game.tables)
    cells, height = list(zip(*tables, strict=True)), game.shape[0]
    columns = [cells[start : start + height] for start in range(0, len(cells), height)]
    if not any(chain(*labels)):
        comment = f" {spelling.comment}" if spelling.is_encoded else ""
        lines = [f"{heading} {{ {' '.join(map(str, game.shape))} }}{comment}", ""]
        lines += [" ".join(chain(*column)) for column in columns]
    else:
        numbers = {cell: number for number, cell in enumerate(dict.fromkeys(cells), 1)}
        lines = [heading, "", "{", *map(spelling.write_list, labels), "}", spelling.comment, ""]
        lines += ["{", *(f'{{ "" {", ".join(cell)} }}' for cell in numbers), "}"]
        lines += [" ".join(str(numbers[cell]) for cell in column) for column in columns]
    return "\n".join(lines) + "\n"
