"""How much the players gain by deviating from a policy. No game is solved."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from exact.base.game import Document, Game, Raw
from exact.base.proving import Proved, Prover
from exact.base.rationals import decimal_text, text
from exact.claims.fields import player_key as side
from exact.claims.noise import repair_notes, short
from exact.claims.within import read_strategies, whole_profile
from exact.families import family
from exact.libraries import policy_strategies
from exact.render.blocks import Block, Fact
from exact.results import Result


class Exploitability(Result):
    """`gains` has each player's gain from a best reply, and `value` is their sum: NashConv."""

    def __init__(self, proved: Proved, gains: Sequence[Fraction], notes: Sequence[str]) -> None:
        super().__init__(proved)
        self.gains, self.value, self._notes = tuple(gains), sum(gains, Fraction(0)), notes

    def to_json(self) -> Document:
        gains = list(map(text, self.gains))
        return {"value": text(self.value), "gains": gains, "theorem": self.theorem.statement}

    def _blocks(self) -> list[Block]:
        player_count = len(self.gains)
        return [
            Fact("NashConv", decimal_text(self.value)),
            *(
                Fact(f"Gain, {side(k, player_count)}", decimal_text(x))
                for k, x in enumerate(self.gains)
            ),
            *(Fact("Note", note) for note in self._notes),
            Fact("Proved", str(self.theorem).removeprefix("proved: ")),
        ]

    def __repr__(self) -> str:
        return f"<Exploitability {short(self.value)}: gains {', '.join(map(short, self.gains))}>"


def measure(game: Game, policy: Raw) -> Exploitability:
    """Each player's regret, checked, once the policy's noise is repaired."""
    prover = Prover(game)
    regret_meter = family(game.family).regret_meter(prover)
    given = read_strategies(
        regret_meter, policy_strategies(game, policy), game.player_count, Path()
    )
    profile = whole_profile(given, game.player_count)
    gains, steps = regret_meter.prove_gains(profile)
    printed = [strategy.printed for strategy in profile]
    stated = {"kind": "gains", "strategies": printed, "gains": list(map(text, gains))}
    return Exploitability(
        prover.prove_verdict(stated, "proved", steps), gains, repair_notes(profile)
    )
