"""Gambit's strategic-form files. The first player's strategy varies fastest."""

from itertools import chain

from exact.base.errors import Undecided
from exact.base.game import Game
from exact.base.rationals import Rational, text
from exact.base.tables import require_size
from exact.families.table.general_sum.game import BimatrixGame, two_player_game
from exact.formats.gambit import DEFAULT_PLAYERS, Spelling, read_heading, read_payoffs
from exact.formats.tokens import Tokens


def read_nfg(source: str) -> Game:
    tokens = Tokens(source)
    if (players := len(read_heading(tokens, "NFG", "1"))) != 2:
        amount = "three or more players" if players > 2 else "fewer than two players"
        raise Undecided(f"games with {amount} are not supported, and this one has {players}")
    tokens.expect("{", wanted="{ before the strategies")
    (rows, row_labels), (columns, column_labels) = (
        _read_strategies(tokens),
        _read_strategies(tokens),
    )
    tokens.expect("}", wanted="} after the two players' strategies")
    require_size(rows, columns)
    spelling = Spelling.from_comment(tokens)
    if tokens.next == "{":
        payoffs = _read_outcomes(tokens, rows * columns)
    else:
        payoffs = tokens.last_numbers(2 * rows * columns, "payoff")
    first, second = (
        [payoffs[2 * i + player :: 2 * rows] for i in range(rows)] for player in (0, 1)
    )
    labels = (
        list(map(spelling.read, names)) if any(names) else None
        for names in (row_labels, column_labels)
    )
    return two_player_game(first, second, *labels)


def _read_strategies(tokens: Tokens) -> tuple[int, list[str]]:
    if tokens.next != "{":
        return tokens.integer("a positive number of strategies, or { and their names", 1), []
    start = tokens.position
    names = tokens.braced(lambda: tokens.string("a strategy's name"), "the strategies")
    if not names:
        raise tokens.error("a player needs at least one strategy", start)
    return len(names), names


def _read_outcomes(tokens: Tokens, cells: int) -> list[Rational]:
    def outcome() -> tuple[Rational, ...]:
        tokens.expect("{", wanted="{ before an outcome, or } after the last")
        tokens.string("the outcome's name")
        return read_payoffs(tokens, 2)

    outcomes = [(0, 0), *tokens.braced(outcome, "the outcomes")]
    last = len(outcomes) - 1
    numbers = (
        tokens.integer(f"an outcome from 0 to {last} for {cell}", 0, last)
        for cell in tokens.countdown(cells, "cell")
    )
    return [payoff for number in numbers for payoff in outcomes[number]]


def write_nfg(game: BimatrixGame) -> str:
    """The outcome version if there are labels, and else the shorter payoff version."""
    rows, columns = game.shape
    labels = game.row_labels or ("",) * rows, game.column_labels or ("",) * columns
    spelling = Spelling.for_labels(chain(*labels))
    heading = f'NFG 1 R "" {spelling.write_list(DEFAULT_PLAYERS)}'
    cells = [
        [(text(game.row_payoffs[i][j]), text(game.column_payoffs[i][j])) for i in range(rows)]
        for j in range(columns)
    ]
    if not any(chain(*labels)):
        lines = [f"{heading} {{ {rows} {columns} }}", ""]
        lines += [" ".join(chain(*column)) for column in cells]
    else:
        numbers = {cell: number for number, cell in enumerate(dict.fromkeys(chain(*cells)), 1)}
        lines = [heading, "", "{", *map(spelling.write_list, labels), "}", spelling.comment, ""]
        lines += ["{", *(f'{{ "" {first}, {second} }}' for first, second in numbers), "}"]
        lines += [" ".join(str(numbers[cell]) for cell in column) for column in cells]
    return "\n".join(lines) + "\n"
