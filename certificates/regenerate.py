"""Rewrite every certificate in this folder: `python certificates/regenerate.py [FOLDER]`.

Each article's folder gets its games' solutions, and in audit/ the verdict on each of its claims.
"""

import sys
from pathlib import Path

import exact

HERE = Path(__file__).parent


def regenerate(target: Path) -> None:
    without_scissors = exact.load(HERE / "numfield/rps-without-scissors.csv", payoffs_for="column")
    articles = {
        "search": {f"search-{n}": f"search:{n}" for n in (3, 100)},
        "numfield": {
            **{f"numfield-{k}": f"numfield:{k}" for k in (1, 2, 3)},
            "rps": "rps",
            "rps-without-scissors": without_scissors,
        },
        "redraw": {f"redraw-{players}": f"redraw:{players}" for players in range(2, 9)},
        "kuhn": {"kuhn-bet": exact.load(HERE / "kuhn/kuhn-bet.efg", parameter="t=0..inf")},
        "poker": {
            name: exact.load(HERE / f"poker/{name}.toml", parameter="B=0..inf")
            for name in ("borel", "von-neumann")
        },
    }
    for article, games in articles.items():
        audit = exact.audit(HERE / article / f"{article}.claims.toml")
        if not audit.ok:
            sys.exit(str(audit))
        for stale in (target / article).glob("audit/*.cert.json"):
            stale.unlink()
        evidence = audit.save(target / article / "audit")
        for name, game in games.items():
            exact.solve(game, simplest=article == "search").save(
                target / article / f"{name}.cert.json"
            )
        print(f"{article}: {len(games)} solutions, and {len(evidence)} certificates of its audit")


if __name__ == "__main__":
    regenerate(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE)
