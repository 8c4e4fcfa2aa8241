"""Pictures that the zero-sum families share."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.figure import Figure

from exact.check.core.facts import S
from exact.check.lemmas.zero_sum import MoveGame
from exact.render.charts import against_replies, panels


def replies(
    game: MoveGame[S], value: Fraction, names: Sequence[Sequence[str]], pair: Sequence[S]
) -> tuple[str, Figure]:
    """The proof of a value."""
    figure, both = panels(2)
    for player, axes in enumerate(both):
        numerators, denominator = game.reply_payoffs(player, pair[player])
        payoffs = [Fraction(numerator, denominator) for numerator in numerators]
        against_replies(axes, names[1 - player], payoffs, value, player)
        bound = "at least" if game.sign(player) > 0 else "at most"
        axes.set_title(f"{game.title(player).capitalize()}'s strategy yields {bound} the value")
        axes.set_xlabel(f"{game.title(1 - player)}'s move")
    caption = (
        "The proof: each strategy's payoff against every reply. The line is the value, and no "
        "reply crosses it. Coloured replies meet it exactly."
    )
    return caption, figure
