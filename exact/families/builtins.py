"""The built-in games by name, such as `search:100`."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from exact.base.errors import InputError, Undecided, quote
from exact.base.game import Game
from exact.families.protocol import Lazy


@dataclass(frozen=True)
class Builtin:
    """How a built-in game is named, how it is made, and its rules in words."""

    usage: str
    make: Callable[..., Game]  # from the whole numbers that `usage` names
    rules: str

    @property
    def name(self) -> str:
        """Its name without the parameters."""
        return self.usage.partition(":")[0]


BUILTINS = (
    Builtin(
        "prisoners-dilemma",
        Lazy("normal_form.classroom:prisoners_dilemma"),
        "Each player cooperates (C) or defects (D). Two cooperators get 3 each and two defectors "
        "1; a lone defector gets 5 and the other 0.",
    ),
    Builtin(
        "chicken",
        Lazy("normal_form.classroom:chicken"),
        "Each driver swerves or goes straight. Going straight alone wins 1 from the other, and a "
        "crash costs each 10.",
    ),
    Builtin(
        "hawk-dove",
        Lazy("normal_form.unread:hawk_dove"),
        "Two contest a prize V. Doves share it, a hawk takes it from a dove, and of two hawks one "
        "wins it and the other loses C. V and C are symbols, assumed positive.",
    ),
    Builtin(
        "stag-hunt",
        Lazy("normal_form.classroom:stag_hunt"),
        "A hare is worth 3 to its hunter. The stag is worth 4 to each, and escapes a lone hunter.",
    ),
    Builtin(
        "battle-of-the-sexes",
        Lazy("normal_form.classroom:battle_of_the_sexes"),
        "Meeting at the opera pays 2 and 1, at the football 1 and 2, and missing each other 0.",
    ),
    Builtin(
        "matching-pennies",
        Lazy("normal_form.classroom:matching_pennies"),
        "Each shows heads or tails. The row player wins 1 if they match, and else loses 1.",
    ),
    Builtin(
        "rps",
        Lazy("normal_form.matrix.classics:rock_paper_scissors"),
        "Rock-paper-scissors. A win pays 1 and a draw 0.",
    ),
    Builtin(
        "numfield:K",
        Lazy("normal_form.matrix.classics:Numfield"),
        "Each player passes or bids 1 to 99; K is carry plus bonus. Equal moves pay 0, and a bid "
        "against a pass gains K. Otherwise both bids and K form a pot, of which the higher bid "
        "takes two thirds and the lower one third, rounded down. The payoff is the difference of "
        "the two profits.",
    ),
    Builtin(
        "search:N",
        Lazy("search.game:SearchGame"),
        "The hider (row player) picks one of 1 to N. The guesser hears higher, lower or right, "
        "and pays 1 for each guess, the right one included.",
    ),
    Builtin(
        "redraw:PLAYERS",
        Lazy("continuous.redraw:RedrawGame"),
        "Each player draws uniformly from [0, 1] and may replace the draw once, unseen. The "
        "highest number wins. A strategy is the cutoff below which one redraws.",
    ),
    Builtin(
        "first-price:N",
        partial(Lazy("continuous.auctions:AuctionGame"), "first-price"),
        "Each of N bidders knows their own value v, uniform on [0, 1], and bids b. The highest "
        "bidder wins and pays their bid. Ties are shared.",
    ),
    Builtin(
        "second-price:N",
        partial(Lazy("continuous.auctions:AuctionGame"), "second-price"),
        "As first-price, but the winner pays the highest of the other bids.",
    ),
    Builtin(
        "all-pay:N",
        partial(Lazy("continuous.auctions:AuctionGame"), "all-pay"),
        "As first-price, but every bidder pays their bid.",
    ),
    Builtin(
        "lowest-bid:PLAYERS",
        Lazy("normal_form.strategic.game:LowestBid"),
        "Each of N players bids 1 to N, and the lowest bid that is made only once wins 1.",
    ),
    Builtin(
        "blotto:A,B,FIELDS",
        Lazy("normal_form.matrix.classics:blotto"),
        "The row player spreads A troops over the fields and the column player B. More troops win "
        "a field. The payoff is fields won less fields lost.",
    ),
    Builtin(
        "kuhn",
        Lazy("tree.poker:kuhn"),
        "Kuhn poker. Three cards, one dealt to each player; ante 1; one round with a single bet "
        "of 1. The higher card wins a showdown.",
    ),
    Builtin(
        "leduc",
        Lazy("tree.poker:leduc"),
        "Leduc poker. Two suits of three ranks; ante 1; a private card each, a round of bets of 2, "
        "a public card, then a round of bets of 4, with at most two bets a round. A pair with the "
        "public card wins a showdown, and else the higher rank.",
    ),
    Builtin(
        "kuhn:PLAYERS",
        Lazy("tree.poker:kuhn"),
        "Kuhn poker with one card more than there are players. After a bet, each other player in "
        "turn folds or calls.",
    ),
    Builtin(
        "leduc:RANKS",
        Lazy("tree.poker:leduc_of_ranks"),
        "Leduc poker with two cards of each rank. Suits never matter, and are merged.",
    ),
    Builtin(
        "liars-dice:A,B,SIDES",
        Lazy("tree.liars_dice:liars_dice"),
        "The row player rolls A dice in secret and the column player B. In turn they bid that so "
        "many of all the dice show a face, rising by count and then by face, or challenge the last "
        "bid. No face is wild. The winner gets 1.",
    ),
    Builtin(
        "pig:GOAL",
        Lazy("stochastic.classics:pig"),
        "In turn, roll a die until you hold and score the turn's total, or a 1 loses it. Holding "
        "needs a total. The first to the goal wins, and the payoff is the first player's chance.",
    ),
    Builtin(
        "goofspiel:CARDS",
        Lazy("stochastic.classics:goofspiel"),
        "Prizes 1 to N come up in random order. Each player bids each card from 1 to N once, at "
        "the same time, and a tie discards the prize. The payoff is the difference in points.",
    ),
)


def find_builtin(spec: str) -> Builtin | None:
    """A name may have two forms, as `kuhn` and `kuhn:PLAYERS`."""
    name = spec.partition(":")[0].strip().lower()
    forms = [builtin for builtin in BUILTINS if builtin.name == name]
    return min(forms, key=lambda form: (":" in form.usage) != (":" in spec), default=None)


def builtin_game(spec: str) -> Game | None:
    """The game that `spec` names, or None if it does not start with a built-in's name."""
    builtin = find_builtin(spec)
    if builtin is None:
        return None
    given, wanted = (_arguments(spelling) for spelling in (spec, builtin.usage))
    if len(given) != len(wanted) or not all(re.fullmatch("[0-9]+", part) for part in given):
        numbers = ", with whole numbers from 0" if wanted else ""
        raise InputError(f"{quote(spec)} should be written {builtin.usage}{numbers}")
    if any(len(part) > 15 for part in given):
        raise Undecided(f"the numbers in {builtin.usage} are limited to 15 digits")
    return builtin.make(*map(int, given))


def _arguments(spec: str) -> list[str]:
    _, colon, rest = spec.partition(":")
    return [part.strip() for part in rest.split(",")] if colon else []
