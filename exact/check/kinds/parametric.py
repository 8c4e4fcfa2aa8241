"""Zero-sum games with one symbol."""

from . import found_in

CLAIMS = {
    "value": "games.parametric.values:check_value",
    "region": "games.parametric.regions:check_region",
}
VERDICTS = {
    **found_in("parametric", "formula"),
}
