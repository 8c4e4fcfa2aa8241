"""Each request on each family, through the command and through Python, small and ten times larger.

`python -m tests.benchmarks.requests tree search` times only the families named. A new family adds
one entry to `FAMILIES`.
"""

import json
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from random import Random
from typing import NamedTuple

import exact
from tests.benchmarks.measure import Table, run_exact, timed

LIMIT = 10  # CPU seconds for one request
_LONGEST_COMMAND = 100_000  # characters; longer strategies can be given only in Python
REQUESTS = ["solve", "`--all`", "audit", "reply", "verify", "export"]


def saved(name, contents):
    Path(name).write_text(contents if isinstance(contents, str) else json.dumps(contents))
    return name


def grid(size, cell):
    random = Random(size)
    return [[cell(random) for _ in range(size)] for _ in range(size)]


def sheet(size, cell):
    return saved("game.csv", "\n".join(map(",".join, grid(size, cell))))


def decimals(size):
    return sheet(size, lambda random: f"{random.betavariate(4, 4):.3f}")


def pairs(size):
    return sheet(size, lambda random: f"({random.randint(0, 99)}; {random.randint(0, 99)})")


def formulas(size):
    return sheet(size, lambda random: f"{random.randint(-9, 9)}+{random.randint(0, 9)}*t")


def three_players(size):
    random = Random(size)
    payoffs = " ".join(str(random.randint(0, 99)) for _ in range(3 * size**3))
    return saved("game.nfg", f'NFG 1 R "" {{ "A" "B" "C" }} {{ {size} {size} {size} }}\n{payoffs}')


def signalling(size):
    """So many types, messages and answers."""
    random = Random(size)

    def receiver(message):
        ends = {f"a{k}": (random.randint(0, 99), random.randint(0, 99)) for k in range(size)}
        return exact.Decision(1, f"m{message}", ends)

    senders = [
        exact.Decision(0, f"t{kind}", {f"m{k}": receiver(k) for k in range(size)})
        for kind in range(size)
    ]
    tree = exact.GameTree(exact.Chance([(f"1/{size}", sender) for sender in senders]))
    exact.export(tree, "game.efg")
    return "game.efg"


def polytope(size):
    """Each player splits a unit within each block of five variables."""
    blocks = [[int(j // 5 == k) for j in range(size)] for k in range(size // 5)]
    totals, payoffs = [1] * len(blocks), grid(size, lambda random: random.randint(-9, 9))
    return saved("game.json", {"A": payoffs, "B": blocks, "b": totals, "C": blocks, "c": totals})


def poker(sizes):
    bets = ", ".join(f"bet {size + 1}" for size in range(sizes))
    betting = f"check(check, {bets}), {bets}"
    return saved("game.toml", f'kind = "poker"\nantes = [1, 1]\nbetting = "{betting}"\n')


def assumed(size):
    """Two players, with one symbol in some of the cells."""

    def payoff(random):
        return f"{random.randint(0, 9)}{random.choice(['', '', '', '+c'])}"

    return sheet(size, lambda random: f"({payoff(random)}; {payoff(random)})")


def as_given(strategy, player):
    """A strategy of `--json`, as `--strategy` takes it."""
    if isinstance(strategy, str):
        return strategy
    if isinstance(strategy, dict):
        return saved(f"strategy{player}.json", strategy)
    return ",".join(map(_entry, strategy))


def _entry(entry):
    if isinstance(entry, str):
        return entry
    if "probability" not in entry:
        return entry["decimal"][:12]
    (pure,) = (entry[key] for key in entry if key != "probability")
    pure = " ".join(map(str, pure)) if isinstance(pure, list) else _entry(pure)
    return f"{pure}={_entry(entry['probability'])}"


class Family(NamedTuple):
    make: Callable  # from a size to a file's or a built-in's name
    sizes: dict  # by how each is described; the second has about ten times the cells or nodes
    options: dict = {}  # noqa: RUF012  (for reading)


FAMILIES = {
    "table": Family(decimals, {"40×40": 40, "126×126": 126}),
    "pairs": Family(pairs, {"5×5": 5, "16×16": 16}),
    "players": Family(three_players, {"3×3×3": 3, "6×6×6": 6}),
    "tree": Family("leduc:{}".format, {"`leduc:3`": 3, "`leduc:6`": 6}),
    "general-tree": Family(signalling, {"signalling, 2": 2, "signalling, 5": 5}),
    "polytope": Family(polytope, {"25×25": 25, "80×80": 80}),
    "search": Family("search:{}".format, {"`search:30`": 30, "`search:300`": 300}),
    "stochastic": Family("pig:{}".format, {"`pig:8`": 8, "`pig:17`": 17}),
    "symbol": Family(formulas, {"4×4": 4, "13×13": 13}, {"parameter": "t=0..1"}),
    "assumed": Family(assumed, {"2×2": 2, "6×6": 6}, {"assume": "0 < c < 5"}),
    "poker": Family(poker, {"1 size of bet": 1, "6 sizes": 6}),
    "auction": Family("first-price:{}".format, {"`first-price:2`": 2, "`first-price:20`": 20}),
    "continuous": Family("redraw:{}".format, {"`redraw:2`": 2, "`redraw:20`": 20}),
}


def requests(game, options):
    """For each of `REQUESTS`: the command's arguments and the same in Python, or None."""
    flags = [part for key, value in options.items() for part in (f"--{key}", value)]

    def on_game(verb, function, *arguments, **keywords):
        return [verb, game, *flags, *arguments], lambda: function(game, **options, **keywords)

    def with_strategies(verb, function, given, *arguments, **keywords):
        listed = [part for strategy in given for part in ("--strategy", strategy)]
        return on_game(verb, function, *listed, *arguments, strategies=given, **keywords)

    yield on_game("solve", exact.solve)
    yield on_game("solve", exact.equilibria, "--all")
    (solution := exact.solve(game, **options)).save("game.cert.json")
    shown = solution.to_json()
    strategies = shown.get("strategies") or [shown[s] for s in ("row", "column") if s in shown]
    if strategies and "pieces" not in shown:
        given = [as_given(strategy, player) for player, strategy in enumerate(strategies)]
        yield with_strategies("audit", exact.audit, given)
        yield with_strategies("reply", exact.best_reply, given, "--player", 1, player=0)
    else:
        yield from (None, None)
    yield ["verify", "game.cert.json"], lambda: exact.verify("game.cert.json")
    yield (
        ["export", "game.cert.json", "-o", "game.html"],
        lambda: exact.export("game.cert.json", "game.html"),
    )


def cell(request):
    """The command's seconds, and then Python's."""
    if request is None:
        return "–"
    arguments, call = request
    if sum(len(str(argument)) for argument in arguments) > _LONGEST_COMMAND:
        return f"–, {timed(call, repeats=3).seconds:.2f}"
    try:
        command = run_exact(*arguments, limit=LIMIT)
    except RuntimeError as error:
        print(str(error).splitlines()[-1], file=sys.stderr)
        return "–"
    if command is None:
        return f"over {LIMIT}"
    return f"{command.seconds:.2f}, {timed(call, repeats=3).seconds:.2f}"


def rows(name):
    family = FAMILIES[name]
    for described, size in family.sizes.items():
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            cells = map(cell, requests(family.make(size), family.options))
            is_solved = (first := next(cells))[0].isdigit()
            row = [name, described, first, *(cells if is_solved else ["–"] * len(REQUESTS[1:]))]
        print(*row, sep=" | ", file=sys.stderr)  # the whole table takes minutes
        yield row


def tables(names=FAMILIES):
    exact.solve("kuhn")  # the imports
    yield Table(
        "Every request",
        ["Family", "Input", *REQUESTS],
        [row for name in names for row in rows(name)],
        "CPU seconds of the whole command, and then of the call in Python. A dash marks a request "
        "that is refused or undecided. The audit and the reply take the solution's strategies, and "
        "the export writes a report in HTML.",
    )


if __name__ == "__main__":
    print(next(tables(sys.argv[1:] or FAMILIES)).markdown())
