"""The registry's entries: poker with numbers, and over a range of a symbol."""

from exact.families.protocol import Family, Lazy

POKER = Family(
    solve=Lazy("poker.solve:solve"),
    simpler=Lazy("poker.solve:simpler_optimum"),
    complexity=Lazy("poker.view:complexity"),
    bounds=Lazy("zero_sum.bounds:prove_bounds"),
    best_reply=Lazy("poker.model:prove_best_reply"),
    payoff=Lazy("poker.model:prove_payoff"),
    regret_meter=Lazy("poker.model:poker_meter"),
    model=Lazy("poker.model:PokerModel"),
    claims="poker.claims:KINDS",
    views={
        **dict.fromkeys(["value", "bounds"], "poker.view:VALUE"),
        **dict.fromkeys(["payoff", "guarantee"], "zero_sum.view:PLAY"),
    },
    show_reply=Lazy("poker.view:show_reply"),
    sample=Lazy("poker.view:drawn"),
    draw=Lazy("poker.plots:draw"),
)

_NEEDS_A_NUMBER = Lazy("parametric.game:needs_a_number")
POKER_RANGE = Family(
    solve=Lazy("poker.ranges:solve"),
    list_all=_NEEDS_A_NUMBER,
    bounds=_NEEDS_A_NUMBER,
    best_reply=_NEEDS_A_NUMBER,
    payoff=_NEEDS_A_NUMBER,
    regret_meter=_NEEDS_A_NUMBER,
    claims="poker.range_claims:KINDS",
    views={"value": "poker.range_view:VALUE"},
    draw=Lazy("poker.plots:draw_range"),
)
