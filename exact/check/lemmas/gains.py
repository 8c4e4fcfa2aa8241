"""What a strategy for each player pays, and what each could gain by deviating alone.

Lemma. A mixed deviation pays an average of what pure ones pay, so the best pure one gives the gain.
The strategies are a Nash equilibrium exactly when every gain is 0.
"""

from dataclasses import dataclass

from ..core.facts import Play, S
from ..core.numerals import Vector
from ..core.shapes import Json, read_rationals, require_equal


@dataclass(frozen=True)
class Gains(Play[S]):
    payoffs: Vector  # by player
    gains: Vector

    def require_stated(self, claim: Json) -> None:
        for key, actual in (("payoffs", self.payoffs), ("gains", self.gains)):
            for k, number in enumerate(read_rationals(claim[key], f"claim.{key}", len(actual))):
                require_equal(number, actual[k], f"claim.{key}[{k}]")
