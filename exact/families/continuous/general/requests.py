"""What games with a payoff for each player refuse, and the reason."""

from typing import NoReturn

from exact.base.errors import Undecided


def only_equilibria(*_: object) -> NoReturn:
    """Refuse any request but `solve` and `audit`."""
    raise Undecided(
        "for a continuous game with a payoff for each player, `solve` gives one equilibrium and "
        "`audit` judges one exactly; a refuted claim comes with a better reply"
    )
