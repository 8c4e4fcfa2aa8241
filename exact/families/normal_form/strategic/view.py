"""Equilibria and profiles of any number of players."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from exact.base.detail import most
from exact.base.rationals import decimal_text
from exact.check import Theorem
from exact.check.core.game import Labels
from exact.check.games.normal_form.strategic import Simultaneous
from exact.check.games.normal_form.symmetric import Symmetric
from exact.check.lemmas.lists import AllEquilibria, SomeEquilibria
from exact.check.lemmas.profiles import Gains, Nash
from exact.check.numbers.algebraic import Root
from exact.check.numbers.enclosures import Enclosure
from exact.check.numbers.words import Known
from exact.claims.fields import player_title
from exact.families.general_sum.view import MAY_BE_OTHERS, PLAY, payoffs_fact
from exact.families.normal_form.game_view import payoff_slices, strategy_names
from exact.render.algebraic import show, show_briefly, show_fully
from exact.render.blocks import (
    MAX_LISTED,
    MAX_ROWS,
    Block,
    Fact,
    Listing,
    count,
    more,
    probability_listing,
    shortened,
    shortened_line,
)
from exact.render.views import Fields, Section, View


class Equilibrium(NamedTuple):
    """One entry of a list, as results give it."""

    strategies: tuple[tuple[Known, ...], ...]  # by player
    payoffs: tuple[Known, ...]


class ManyFields(Fields, total=False):
    """The further JSON keys of a game of many players."""

    labels: Labels
    found: tuple[Equilibrium, ...]  # not "equilibria", so that no script takes it for the whole


def move_names(game: Simultaneous) -> list[list[str]]:
    """Each player's strategies, by label or number."""
    return [strategy_names(game.labels, k, size) for k, size in enumerate(game.shape)]


def title(game: Simultaneous, player: int) -> str:
    """The player's number, and any name."""
    name = game.names[player] if game.names else ""
    return f"Player {player + 1}" + (f", {name}" if name else "")


def _game_fact(game: Simultaneous) -> Fact:
    players = count(len(game.shape), "player")
    if isinstance(game, Symmetric):
        return Fact(
            "Game",
            f"symmetric, {players} with {count(game.shape[0], 'strategy', 'strategies')} each",
        )
    return Fact("Game", f"{'×'.join(map(str, game.shape))}, {players}; each maximises")


def as_read(theorem: Theorem) -> list[Block]:
    """The payoffs, as a table for each profile of the later players."""
    game = theorem.game_as(Simultaneous)
    if isinstance(game, Symmetric):
        return []
    return payoff_slices(
        game.labels,
        game.shape,
        lambda place: [Fraction(top[place], unit) for top, unit in game.tables],
    )


def fields(theorem: Theorem) -> ManyFields:
    """The payoffs, strategies and labels, by JSON key."""
    found, game = theorem.facts_as(Nash), theorem.game_as(Simultaneous)
    shown: ManyFields = {"payoffs": found.payoffs, "strategies": found.strategies}
    if len(game.shape) == 2:
        shown["row"], shown["column"] = found.strategies
    return shown | {"labels": game.labels}


def summary(theorem: Theorem) -> list[Block]:
    """The game, the payoffs and the strategies, for a reader."""
    found, game = theorem.facts_as(Nash), theorem.game_as(Simultaneous)
    titles = [title(game, k) for k in range(len(game.shape))]
    if isinstance(game, Symmetric) and len(set(found.strategies)) == 1:
        titles = ["Every player"]
    return [
        _game_fact(game),
        payoffs_fact(found.payoffs),
        *map(mix_listing, titles, move_names(game), found.strategies),
        *precision([found]),
        f"{MAY_BE_OTHERS}: --all lists those of a small game.",
    ]


def mix_listing(heading: str, names: Sequence[str], strategy: Sequence[Known]) -> Listing:
    """The strategies in use, with their probabilities, which need not be rational."""
    used = [(name, chance) for name, chance in zip(names, strategy, strict=True) if chance]
    heading += f" ({len(used):,} of {len(names):,} strategies used)"
    rationals = [(name, chance) for name, chance in used if isinstance(chance, Fraction)]
    if len(rationals) == len(used):
        return probability_listing(heading, "strategy", rationals)
    rows = [(name, _in_full(chance)) for name, chance in used[: most(MAX_ROWS)]]
    rows += [(more(len(used) - len(rows)), "")] if len(used) > len(rows) else []
    return Listing(heading, ("strategy", "probability"), rows)


def _in_full(number: Known) -> str:
    """An irrational with no short radicals needs its polynomial."""
    is_bare = isinstance(number, Root) and show(number).startswith("≈")
    return show_fully(number) if is_bare else show(number)


def precision(listed: Iterable[Nash]) -> list[str]:
    """A sentence on the width of the intervals, if any probability is only enclosed."""
    boxed = [p for found in listed for p in chain(*found.strategies) if isinstance(p, Enclosure)]
    if not boxed:
        return []
    width = decimal_text(max(p.high - p.low for p in boxed), 1)
    return [
        f"An exact equilibrium is proved to lie in intervals about {width} wide (see --json). "
        "Every digit shown is proved."
    ]


def mix_text(names: Iterable[str], strategy: Sequence[Known]) -> str:
    """A strategy on one line. A pure one is just its name."""
    used = [(name, chance) for name, chance in zip(names, strategy, strict=True) if chance]
    if len(used) == 1:
        return used[0][0]
    parts = [f"{name}={show_briefly(chance)}" for name, chance in used[: most(MAX_ROWS)]]
    return shortened_line(parts, len(used)).replace("=≈", "≈")


def list_fields(theorem: Theorem) -> ManyFields:
    """A list, complete or not, by JSON key."""
    facts, labels = theorem.facts_as(SomeEquilibria), theorem.game_as(Simultaneous).labels
    listed = tuple(Equilibrium(found.strategies, found.payoffs) for found in facts.equilibria)
    if not isinstance(facts, AllEquilibria):
        return {"complete": False, "found": listed, "labels": labels}
    return {
        "equilibria": listed,
        "components": facts.components,
        "complete": True,
        "unique": len(listed) == 1,
        "count": len(listed),
        "labels": labels,
    }


def list_summary(theorem: Theorem) -> list[Block]:
    """A line for each equilibrium, and whether the list is complete."""
    facts, game = theorem.facts_as(SomeEquilibria), theorem.game_as(Simultaneous)
    names, listed = move_names(game), facts.equilibria
    rows = [
        (
            str(k),
            *map(mix_text, names, found.strategies),
            ", ".join(map(show_briefly, found.payoffs)),
        )
        for k, found in enumerate(listed[: most(MAX_LISTED)], 1)
    ]
    headings = "#", *(f"player {k + 1}" for k in range(len(names))), "payoffs"
    blocks: list[Block] = [_game_fact(game)]
    heading = "An incomplete list: there may be other equilibria"
    if isinstance(facts, AllEquilibria):
        words = (
            "1; the equilibrium is unique"
            if len(listed) == 1
            else f"{len(listed):,}; there are no others"
        )
        heading = "Equilibria"
        blocks.append(Fact(heading, words))
    return [*blocks, *shortened(Listing(heading, headings, rows), len(listed)), *precision(listed)]


def _stated(theorem: Theorem) -> list[Section]:
    """The strategies that the theorem calls "stated", in a table of any number of players."""
    game: Any = theorem.game
    mixes = theorem.facts_as(Gains).strategies
    titles = (
        player_title(k, len(mixes)).removeprefix("the ").capitalize() for k in range(len(mixes))
    )
    return [Section("The strategies", list(map(mix_listing, titles, move_names(game), mixes)))]


EQUILIBRIUM, LIST = View(fields, summary), View(list_fields, list_summary)
PROFILE = PLAY._replace(sections=_stated)
