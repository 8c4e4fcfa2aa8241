"""General-sum play, once: for tables of any number of players, and for trees.

A family supplies a `form.Form`. The reading of claims, their audit, best replies, payoffs and
exploitability are then shared.
"""
