"""A table for each of any number of players, as the simplest game that holds them."""

from collections.abc import Sequence

from exact.base.game import Game, Raw
from exact.families.normal_form.bimatrix.game import two_player_game
from exact.families.normal_form.strategic.game import StrategicGame


def table_game(payoffs: Sequence[Raw], labels: Sequence[Sequence[str] | None]) -> Game:
    """One table will do for two players whose payoffs have a constant sum."""
    if len(payoffs) == 2:
        return two_player_game(payoffs[0], payoffs[1], labels[0], labels[1])
    return StrategicGame(payoffs, labels=labels)
