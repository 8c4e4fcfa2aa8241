"""The kinds of claim about a zero-sum table."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from exact.base.errors import InputError
from exact.base.game import SIDES
from exact.base.proving import Proposal
from exact.base.rationals import text, with_size
from exact.check.lemmas.guarantees import Payoff, in_order
from exact.claims.context import ClaimKind, Context, Finding
from exact.claims.labels import find_moves
from exact.claims.strategies import Numbers
from exact.families.general_sum.counts import COUNT_KEYS, audit_count
from exact.families.normal_form.matrix.game import MatrixGame
from exact.families.normal_form.matrix.model import TableModel
from exact.families.normal_form.matrix.printed_table import audit_table
from exact.families.zero_sum.claims import move_kinds, on_model
from exact.families.zero_sum.model import Weights
from exact.families.zero_sum.payoff_claims import judge_digits
from exact.families.zero_sum.play import read_digits


def audit_dominance(context: Context[MatrixGame], model: TableModel) -> Finding:
    """The printed strategy dominates some others, strictly or weakly."""
    player, strictly = context.player(), context.flag("strictly")
    own, sign = model.notation(player), model.sign(player)
    digits = read_digits(context, model, player)
    over, stated = None, digits.stated("dominance", how="strictly" if strictly else "weakly")
    if "over" in context.fields:
        over = sorted(set(find_moves(context.fields["over"], own.names)))
        stated["over"] = [move + 1 for move in over]

    def prove(mix: Weights, rivals: list[int], replies: Iterable[int], least: Fraction) -> None:
        claim = {
            "kind": "advantage",
            "side": SIDES[player],
            "strategy": model.encode(player, mix),
            "rivals": [move + 1 for move in rivals],
            "replies": [reply + 1 for reply in replies],
            "advantage": text(least),
        }
        context.prove(Proposal(claim, {}))

    def judge(numbers: Sequence[Numbers]) -> Finding:
        mix = own.strategy(numbers[0])
        rivals = [move for move in range(own.size) if mix.get(move) != 1] if over is None else over
        if not rivals:
            raise InputError("there is no other strategy to compare with")
        gains = [sign * payoff for payoff in model.replies(1 - player, mix)[0]]
        # For each reply, the strategy's advantage over its strongest rival.
        margins = [
            min((gain - model.gain(player, rival, reply), rival) for rival in rivals)
            for reply, gain in enumerate(gains)
        ]
        failing = [r for r, (gap, _) in enumerate(margins) if gap < 0 or (strictly and gap == 0)]
        if not failing:
            prove(mix, rivals, range(len(gains)), least := min(margins)[0])
            note = (
                "Against every reply it does better than each rival by at least "
                f"{with_size(least)}."
            )
            return Finding("proved", [note])
        # The first failure is the one shown; the worst is the one that other digits cannot mend.
        for position in (margins.index(min(margins)), failing[0]):
            least, rival = margins[position]
            prove(mix, [rival], [position], least)
        pure = {failing[0]: Fraction(1)}
        paid = model.prove_payoff(*in_order(player, mix, pure))
        gain = sign * paid.theorem.facts_as(Payoff).payoff
        reply, _ = model.show_reply(1 - player, pure)
        note = (
            f"Against {reply!r}, the rival {own.names[rival]!r} gains {with_size(gain - least)} "
            f"and the claimed strategy gains {with_size(gain)}."
        )
        return Finding("refuted", [note], {"reply": reply, "rival": own.names[rival]})

    return judge_digits(context, [digits], judge, stated)


KINDS: dict[str, ClaimKind[MatrixGame]] = {
    **move_kinds(TableModel),
    "count": ClaimKind(audit_count, COUNT_KEYS),
    "table": ClaimKind(audit_table, "table table_for"),
    "dominance": on_model(TableModel, audit_dominance, "row column over strictly"),
}
