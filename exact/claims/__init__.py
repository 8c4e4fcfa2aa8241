"""Published claims and their verdicts.

Each family of games has a module here, named after it, which provides
- `KINDS`: a `case.Kind` for each kind of claim, by its name in claims files. A claim that names no
  kind is "optimal" if it has a strategy, and else "value";
- optionally `JOINT = True`, if a one-liner's `--row`, `--column` and `--value` make one claim.

A kind's function takes a `case.Case` and returns a `case.Ruling`. It may rule only on facts of the
theorems that `Case.prove` returned. It raises `InputError` for a claim that makes no sense, and
`Undecided` for one that it cannot settle. `printed.py` reads numbers with their precision.
"""
