"""Repeated games."""

from . import found_in

CLAIMS = {
    "requirements": "games.repeated.theorems:check_requirements",
    "play": "games.repeated.theorems:check_play",
}
VERDICTS = found_in("repeated", "automata")
