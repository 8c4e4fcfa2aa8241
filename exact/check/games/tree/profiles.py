"""A Nash equilibrium of any tree, in rationals. Its lemma is in lemmas/profiles.py."""

from ...core.game import Conclusion
from ...core.shapes import Json, read_object
from ...lemmas.profiles import in_words, require_stated
from .game import Tree


def check_equilibrium(game: Tree, claim: Json, proof: Json) -> Conclusion:
    """The behaviour strategies are a Nash equilibrium with the claimed payoffs."""
    profile = read_object(proof, "proof", "profile")["profile"]
    found = game.read_equilibrium(profile, "proof.profile")
    require_stated(read_object(claim, "claim", "payoffs"), "payoffs", found.payoffs)
    return (
        f"In {game.describe()}, a Nash equilibrium pays {in_words(found.payoffs)}: "
        "no player can gain by deviating alone.",
        found,
    )
