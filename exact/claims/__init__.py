"""Published claims and their verdicts. Nothing here knows a family of games.

A family offers `context.ClaimKind`s. Each audits a `Context` and returns a `Finding`, and may rely
only on the theorems that the context keeps. It raises `InputError` for a claim that makes no sense,
and `Undecided` for one that it cannot settle.
"""
