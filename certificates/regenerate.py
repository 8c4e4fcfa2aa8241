"""Rewrite every certificate in this folder: `python certificates/regenerate.py [FOLDER]`."""

import sys
from pathlib import Path

import exact

HERE = Path(__file__).parent


def regenerate(target: Path) -> None:
    without_scissors = HERE / "numfield/rps-without-scissors.csv"
    games = {
        "search/search-3": "search:3",
        "search/search-100": "search:100",
        "numfield/numfield-1": "numfield:1",
        "numfield/numfield-2": "numfield:2",
        "numfield/numfield-3": "numfield:3",
        "numfield/rps": "rps",
        "numfield/rps-without-scissors": exact.load(without_scissors, payoffs_for="column"),
    }
    for name, game in games.items():
        path = target / f"{name}.cert.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        exact.solve(game).save(path)
        print(f"{name}: {exact.verify(path, game=game)}")


if __name__ == "__main__":
    regenerate(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE)
