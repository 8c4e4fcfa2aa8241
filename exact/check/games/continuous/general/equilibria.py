"""Equilibria, proved against every deviation of every type.

Lemma. Against fixed rivals, a player's expected payoff is a formula in each of some cases. A pure
strategy is a best reply if no number pays any type more than it does. A mixed one is, if no number
pays more than some level, and all that it plays pay just that.

Where the cases are no formulas in the deviation, such as against a curved bid function, the
deviation is written as a curve f(z). A continuous f takes every value between those at its ends.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....core.facts import Facts
from ....core.game import Conclusion, Game
from ....core.shapes import Json, read_list, read_object
from ....lemmas.conditions import Condition
from ....numbers.multivariate import Ratio
from .expressions import (
    Comparison,
    Formula,
    Piece,
    Pieces,
    between,
    branches,
    conditions_words,
    minus,
    names_in,
    read_comparisons,
    read_formula,
    read_pieces,
    words,
)
from .game import PAYOFF, GeneralGame, Profile, as_general
from .integrals import Draw, Lottery, mean
from .regions import Ledger, Region
from .strategies import informed, read_profile, require_strategies, strategy_words

CURVE = "_z"
Payoffs = tuple[Formula | None, ...]  # by player, where one is stated


class Level(NamedTuple):
    """An expected payoff, throughout a region."""

    region: Region
    value: Ratio
    formula: Formula


def _cases(
    region: Region,
    node: Json,
    compute: Callable[[Region, Json], Ratio],
    covered: Sequence[Sequence[Condition]] = (),
) -> list[Level]:
    """A value in cases which, with what is `covered` already, cover the region."""
    levels, alternatives = [], list(covered)
    for case in read_list(node, "cases"):
        read_object(case, "each of cases", "when means payoff")
        when = read_comparisons(case["when"], "a case's condition", region.values)
        alternatives.append(region.conditions(when))
        inner = region.assuming(alternatives[-1])
        formula = read_formula(case["payoff"], "a case's payoff", region.values)
        found = compute(inner, case["means"])
        levels.append(Level(inner, inner.value(formula), formula))
        inner.require(found - levels[-1].value, "=", "a case's expected payoff is as stated")
    region.require_some(alternatives, "the cases leave nothing out")
    return levels


@dataclass(frozen=True)
class Deviator:
    """One player, facing the others' strategies."""

    game: GeneralGame
    profile: Profile
    index: int

    def payoffs(
        self, region: Region, node: Json, covered: Sequence[Sequence[Condition]] = ()
    ) -> list[Level]:
        """Of the number that the region gives the player's variable."""
        game, draws = self.game, self.game.draws(self.index, self.profile)

        def compute(inner: Region, entries: Json) -> Ratio:
            inner = game.prepared(inner, self.index, self.profile)
            pairs = zip(draws, read_list(entries, "means", len(draws)), strict=True)
            means = [mean(inner, draw, entry) for draw, entry in pairs]
            return game.payoff(inner, self.index, self.profile, means)

        return _cases(region, node, compute, covered)

    def payoffs_of(self, region: Region, number: Formula, node: Json) -> list[Level]:
        """The player's expected payoff, case by case, from picking this number."""
        variable = self.game.players[self.index].variable
        return self.payoffs(region.let(variable, region.value(number)), node)

    def deviations(self, region: Region, node: Json) -> list[Level]:
        """What every number in the player's range pays."""
        variable, low, high, *_ = self.game.players[self.index]
        in_range, levels, reached = between(variable, low, high, ">="), [], []
        anywhere = region.free(variable).where(in_range)
        for entry in read_list(read_object(node, "deviations", "curves cases")["curves"], "curves"):
            read_object(entry, "each of curves", "curve on cases")
            ends = read_list(entry["on"], "a curve's ends", 2)
            start, stop = (read_formula(end, "a curve's end", region.values) for end in ends)
            region.require_all(
                [Comparison(minus(stop, start), ">=")], "a curve's ends are in order"
            )
            traced = region.free(CURVE).where(between(CURVE, start, stop, ">="))
            curve = read_formula(entry["curve"], "a curve", traced.values)
            traced = traced.let(variable, traced.value(curve)).where(in_range)
            levels += self.payoffs(traced, entry["cases"])
            first, last = (region.let(CURVE, region.value(z)).value(curve) for z in (start, stop))
            spanned = anywhere.let("_first", first).let("_last", last)
            for a, b in (("_first", "_last"), ("_last", "_first")):
                reached.append(spanned.conditions(between(variable, a, b, ">=")))
        return levels + self.payoffs(anywhere, node["cases"], reached)

    def played(self, region: Region, node: Json) -> list[Level]:
        """What the player's own strategy pays each type."""
        strategy = self.profile[self.index]
        if isinstance(strategy, Lottery):
            return [self._mixed(region, strategy, node)]
        pieces, levels = list(branches(strategy)), []
        for (when, value), entry in zip(
            pieces, read_list(node, "played", len(pieces)), strict=True
        ):
            levels += self.payoffs_of(region.where(when), value, entry)
        return levels

    def _mixed(self, region: Region, lottery: Lottery, node: Json) -> Level:
        read_object(node, "played", "level atoms spreads")
        formula = read_formula(node["level"], "the level", region.values)
        level, variable, levels = region.value(formula), self.game.players[self.index].variable, []
        entries = read_list(node["atoms"], "atoms", len(lottery.atoms))
        for (at, chance), entry in zip(lottery.atoms, entries, strict=True):
            levels += self.payoffs_of(region.where([Comparison(chance, ">")]), at, entry)
        entries = read_list(node["spreads"], "spreads", len(lottery.spreads))
        for spread, entry in zip(lottery.spreads, entries, strict=True):
            inside = region.free(variable).where(between(variable, spread.low, spread.high, ">"))
            levels += self.payoffs(inside, entry)
        for inner, value, _ in levels:
            inner.require(value - level, "=", f"each {variable} that is played pays the same")
        return Level(region, level, formula)

    def require_best(self, region: Region, payoff: Formula | None, node: Json) -> None:
        """No type gains by deviating, and the payoff is as claimed if one is given."""
        player = self.game.players[self.index]
        is_mean = payoff is not None and bool(set(player.private) - names_in(payoff))
        read_object(
            node, "each of players", "played deviations" + (" by_type mean" if is_mean else "")
        )
        types = informed(region, player)
        played, deviations = (
            self.played(types, node["played"]),
            self.deviations(types, node["deviations"]),
        )
        for own in played:
            for other in deviations:
                both = other.region.assuming(own.region.given)
                both.require(own.value - other.value, ">=", f"no other {player.variable} pays more")
        if payoff is None:
            return
        by_type: Pieces = (Piece((), payoff),)
        if is_mean and player.type:
            by_type = read_pieces(node["by_type"], "by_type", types.values)
            lottery = Lottery((), (player.type.spread,))
            draw = Draw(player.type.variable, lottery, ((PAYOFF, by_type),))
            for inner, value, _ in _cases(region, node["mean"], lambda r, e: mean(r, draw, e)):
                inner.require(value - inner.value(payoff), "=", "the mean payoff is as claimed")
        for own in played:
            for when, formula in branches(by_type):
                inner = own.region.where(when)
                inner.require(own.value - inner.value(formula), "=", "the payoff is as claimed")


class Case(NamedTuple):
    """An equilibrium, and the conditions on the symbols under which it is one."""

    when: tuple[Comparison, ...]
    strategies: Profile
    payoffs: Payoffs

    def words(self, game: GeneralGame) -> str:
        """The case, for a reader."""
        shown = profile_words(game, self.strategies) + " is an equilibrium"
        if any(payoff is not None for payoff in self.payoffs):
            paid = ("?" if payoff is None else words(payoff) for payoff in self.payoffs)
            shown += f", paying ({', '.join(paid)})"
        return f"if {conditions_words(self.when)}, {shown}" if self.when else shown


@dataclass(frozen=True)
class Equilibrium(Facts):
    """A Nash equilibrium, or with types a Bayes-Nash one, in cases."""

    cases: tuple[Case, ...]  # they cover the game's assumptions


def profile_words(game: GeneralGame, profile: Profile) -> str:
    """The strategies, for a reader. One that all play is given once."""
    shown = list(map(strategy_words, game.players, profile))
    return f"{shown[0]} for all" if len(set(shown)) == 1 else f"({'; '.join(shown)})"


def read_payoffs(node: Json, game: GeneralGame) -> Payoffs:
    """A formula with the player's type in it is that type's payoff; any other is the mean."""
    pairs = zip(game.players, read_list(node, "payoffs", len(game.players)), strict=True)
    return tuple(
        None if entry is None else read_formula(entry, "a payoff", [*game.symbols, *player.private])
        for player, entry in pairs
    )


def assumed(game: GeneralGame, ledger: Ledger) -> Region:
    """All the values of the symbols that the assumptions allow."""
    region = Region(ledger)
    for name in game.symbols:
        region = region.free(name)
    return region.where(game.assume)


def require_equilibrium(region: Region, game: GeneralGame, case: Case, node: Json) -> None:
    """Throughout the region, the case gives strategies and each is a best response."""
    read_object(node, "an equilibrium's proof", "masses players")
    require_strategies(region, game, case.strategies, node["masses"])
    deviators = game.deviators(list(zip(case.strategies, case.payoffs, strict=True)))
    entries = read_list(node["players"], "players", len(deviators))
    for index, entry in zip(deviators, entries, strict=True):
        Deviator(game, case.strategies, index).require_best(region, case.payoffs[index], entry)


def list_equilibrium(game: GeneralGame, claim: Json, proof: Json, ledger: Ledger) -> Equilibrium:
    """The facts, given the ledger's obligations."""
    nodes = read_list(read_object(claim, "claim", "cases")["cases"], "claim.cases")
    proofs = read_list(
        read_object(proof, "proof", "cases signs")["cases"], "proof.cases", len(nodes)
    )
    region, cases = assumed(game, ledger), []
    for node, entry in zip(nodes, proofs, strict=True):
        read_object(node, "each of claim.cases", "when strategies payoffs")
        when = read_comparisons(node["when"], "a case's condition", game.symbols)
        profile = read_profile(node["strategies"], "strategies", game)
        cases.append(Case(when, profile, read_payoffs(node["payoffs"], game)))
        require_equilibrium(region.where(when), game, cases[-1], entry)
    region.require_some(
        [region.conditions(c.when) for c in cases], "the cases cover the assumptions"
    )
    return Equilibrium(tuple(cases))


def check_equilibrium(game: Game, claim: Json, proof: Json) -> Conclusion:
    """The stated strategies are an equilibrium for all the numbers assumed."""
    general = as_general(game)
    ledger = Ledger.of(proof)
    facts = list_equilibrium(general, claim, proof, ledger)
    ledger.require_all_used()
    return f"In {game.describe()}, {'; '.join(c.words(general) for c in facts.cases)}.", facts
