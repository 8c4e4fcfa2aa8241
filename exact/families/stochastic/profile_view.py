"""What each player gets from each state, and how they play there."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from exact.base.detail import most
from exact.base.game import SIDES
from exact.check import Theorem
from exact.check.games.stochastic.game import Stochastic
from exact.check.games.stochastic.profiles import StatePayoffs
from exact.check.games.stochastic.strategies import chances
from exact.claims.fields import player_key, player_title
from exact.families.general_sum.view import MAY_BE_OTHERS, payoffs_fact
from exact.families.stochastic.view import game_fact, mix_words, policy, short_number, state_mix
from exact.render.algebraic import ByName
from exact.render.blocks import MAX_ROWS, Block, Fact, Listing, count, shortened
from exact.render.views import Fields, View

_TIES_SHOWN = 5
_BOX = Fraction(1, 10**30)  # within a box, a smaller difference may be none


class Tie(NamedTuple):
    """A best move that is not played, and that would pay another player otherwise."""

    state: str
    player: str
    move: str


class ProfileFields(Fields, total=False):
    """The further JSON key of a profile."""

    ties: list[Tie]


def _near(number: Any) -> Any:
    return getattr(number, "low", number)


def _ties(game: Stochastic, facts: StatePayoffs) -> Iterator[Tie]:
    for player, best in facts.best.items():
        for state, move in sorted(best):
            own, form = facts.strategies[player][state], game.forms[state]
            if move == own if isinstance(own, int) else own[move]:
                continue
            weights = [1]
            for k, moves in enumerate(form.moves):
                mix = chances(move if k == player else facts.strategies[k][state], len(moves))
                weights = [weight * _near(chance) for weight in weights for chance in mix]
            if any(_changes(game, facts, state, weights, k) for k in range(game.players)):
                name = player_key(player, game.players)
                yield Tie(game.names[state], name, form.moves[player][move])


def _changes(game: Stochastic, facts: StatePayoffs, state: int, weights: Any, payee: int) -> bool:
    form, values = game.forms[state], facts.values[payee]
    table = form.table(1, [_near(values[target]) for target in game.targets[state]], payee)
    paid = Fraction(sum(p * x for p, x in zip(weights, table, strict=True)), form.denominator)
    return bool(abs(paid - _near(values[state])) > (_BOX if hasattr(values[state], "low") else 0))


def _fields(theorem: Theorem) -> Fields:
    game, facts = theorem.game_as(Stochastic), theorem.facts_as(StatePayoffs)
    shown: ProfileFields = {"payoffs": facts.payoffs(0)}
    if theorem.kind != "equilibrium":
        for replier in facts.best:
            shown["player"] = player_key(replier, game.players)
            shown["reply"] = policy(theorem, replier)
        return shown

    def state(k: int) -> dict[str, object]:
        mixes = [state_mix(theorem, player, k) for player in range(game.players)]
        return {"strategies": mixes, "payoffs": facts.payoffs(k)}

    shown["states"] = ByName(game.names, state)
    shown["strategies"] = policies = tuple(policy(theorem, k) for k in range(game.players))
    if game.players == len(SIDES):
        shown["row"], shown["column"] = policies
    shown["ties"] = list(_ties(game, facts))
    return shown


def _summary(theorem: Theorem) -> list[Block]:
    game, facts = theorem.game_as(Stochastic), theorem.facts_as(StatePayoffs)
    blocks: list[Block] = [
        game_fact(game, count(game.players, "player")),
        payoffs_fact(facts.payoffs(0)),
    ]
    rows = [
        (
            name,
            ", ".join(map(short_number, facts.payoffs(k))),
            *(mix_words(theorem, player, k) for player in facts.best),
        )
        for k, name in enumerate(game.names[: most(MAX_ROWS)])
    ]
    headings = "state", "payoffs", *(player_title(k, game.players) for k in facts.best)
    is_reply = theorem.kind != "equilibrium" and facts.best
    listing = Listing("Best reply, by state" if is_reply else "States", headings, rows)
    blocks += shortened(listing, len(game.names))
    if theorem.kind != "equilibrium":
        return blocks
    if ties := list(_ties(game, facts)):
        shown = ties[: most(_TIES_SHOWN)]
        words = "; ".join(f"{move} for {player} in {state}" for state, player, move in shown)
        rest = f"; and {len(ties) - len(shown):,} more" if len(ties) > len(shown) else ""
        blocks.append(
            Fact("Ties", f"as good for the mover, and not the same for others: {words}{rest}")
        )
    return [*blocks, f"{MAY_BE_OTHERS}."]


PROFILE = View(_fields, _summary)
