"""A betting tree, played with two independent hands that are uniform on [0, 1].

Every move is seen, so a player's information is the hand and the history. At each end a player has
folded and loses what that player put in; or both have put in the same, and the higher hand wins it.
Equal hands have probability 0.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...core.game import fingerprint
from ...core.outcomes import Rejected
from ...core.shapes import Json, read_choice, read_list
from ...core.work import limit_work
from ...numbers.scalars import sign
from ..tree.game import Sequences

Number = Any  # a rational, or a formula in the symbol
Reader = Callable[[Json, str], Number]


class End(NamedTuple):
    """An end of the betting: each player's last move, and the first player's gain."""

    last: tuple[int, ...]  # each player's last move
    wins: Number  # the row player's gain with the higher hand
    loses: Number  # and with the lower


@dataclass(frozen=True)
class Betting:
    """The betting tree in sequence form."""

    players: list[Sequences]  # each history at which a player moves is one of that player's sets
    ends: list[End]


class _State(NamedTuple):
    history: tuple[str, ...]
    last: tuple[int, ...]
    stakes: tuple[Number, ...]
    behind: int | None  # the player who owes
    has_folded: bool = False


def _read_amount(read: Reader, node: Json, where: str) -> Number:
    amount = read(node, where)
    if sign(amount) < 0:
        raise Rejected(f"{where} is negative")
    return amount


def _after(state: _State, number: int, move: Json, read: Reader, spell: Reader) -> _State:
    """The state after one of the mover's moves, which has this number."""
    mover, where = len(state.history) % 2, "a move of game.betting"
    verb = read_list(move, where)[0] if move else None
    name = read_choice(verb, where, "fold", "check", "call", "bet", "raise")
    read_list(move, where, 2 if verb in ("bet", "raise") else 1)
    last, stakes, behind = list(state.last), list(state.stakes), state.behind
    if verb == ("check" if behind == mover else "call"):
        raise Rejected("game.betting has a check that owes something, or a call that owes nothing")
    if behind == mover and verb != "fold":
        stakes[mover], behind = stakes[1 - mover], None
    if verb in ("bet", "raise"):
        stakes[mover] += _read_amount(read, move[1], "a size")
        name, behind = f"{name} {spell(move[1], 'a size')}", 1 - mover
    last[mover] = number
    return _State((*state.history, name), tuple(last), tuple(stakes), behind, verb == "fold")


def _end(state: _State) -> End:
    if state.has_folded:
        gain = state.stakes[0] * -1 if len(state.history) % 2 else state.stakes[1]
        return End(state.last, gain, gain)
    if state.behind is not None:
        raise Rejected("game.betting has a showdown while something is owed")
    return End(state.last, state.stakes[0], state.stakes[0] * -1)


def read_betting(game: Json, read: Reader, spell: Reader) -> Betting:
    """game.betting lists, in preorder, the moves that answer each history."""
    antes = tuple(_read_amount(read, a, "an ante") for a in read_list(game["antes"], "antes", 2))
    nodes = read_list(game["betting"], "game.betting")
    limit_work(1000 * len(nodes) ** 2)  # each history is spelled out
    betting = Betting([Sequences(), Sequences()], [])
    pending = [_State((), (0, 0), antes, {-1: 0, 0: None, 1: 1}[sign(antes[0] - antes[1])])]
    for node in nodes:
        if not pending:
            raise Rejected("game.betting goes on after the end of the tree")
        state, moves = pending.pop(), read_list(node, "each of game.betting")
        if not moves:
            betting.ends.append(_end(state))
            continue
        if state.has_folded or len(pending) + len(moves) > len(nodes):
            raise Rejected("game.betting answers a fold, or has more moves than histories")
        mover = len(state.history) % 2
        own = betting.players[mover]
        numbers = range(own.size, own.size + len(moves))
        later = [_after(state, *each, read, spell) for each in zip(numbers, moves, strict=True)]
        names = tuple(each.history[-1] for each in later)
        if len(set(names)) < len(names):
            raise Rejected("game.betting repeats a move")
        own.sets[", ".join(state.history) or "start"] = names
        own.numbers.append(numbers)
        own.before.append(state.last[mover])
        own.size += len(moves)
        pending += reversed(later)
    if pending:
        raise Rejected("game.betting stops before the tree is complete")
    return betting


def _tokens(nodes: list[Json], spell: Reader) -> Iterator[str]:
    """The betting as users write it, with every answer spelled out."""
    pending = [""]
    for node in nodes:
        yield pending.pop()
        names = [" ".join([verb, *(spell(size, "") for size in sizes)]) for verb, *sizes in node]
        if names:
            pending += [")", *(f", {name}" for name in names[:0:-1]), f"({names[0]}"]
        while pending and pending[-1] == ")":
            yield pending.pop()


def betting_text(game: Json, spell: Reader) -> str:
    """The betting as users write it."""
    return "".join(_tokens(game["betting"], spell))[1:-1]


def poker_words(game: Json, spell: Reader) -> str:
    """A name for the game, with its betting if that is short."""
    antes, betting = (spell(ante, "") for ante in game["antes"]), betting_text(game, spell)
    if len(betting) > 150:
        moves = len(game["betting"]) - 1
        betting = f"of {moves:,} moves with fingerprint {fingerprint(game['betting'])}"
    else:
        betting = f'"{betting}"'
    return f"poker on [0, 1] with antes {' and '.join(antes)} and the betting {betting}"
