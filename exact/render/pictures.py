"""The pictures of a report. Each family's module yields them from `draw(theorem)`."""

import base64
import io
import warnings
from importlib import import_module

import matplotlib.style
from matplotlib.figure import Figure

from exact.check import Theorem
from exact.families import module

_STYLE = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": "medium",
    "figure.constrained_layout.use": True,
    "legend.frameon": False,
    "svg.fonttype": "none",  # the browser has fonts for every script
    "svg.hashsalt": "exact",  # the same certificate gives the same page
    "text.parse_math": False,  # labels are text, whatever dollar signs they hold
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans"],
}


def pictures(theorem: Theorem) -> list[tuple[str, str]]:
    """Captions, each with its picture as a data address."""
    draw = import_module(module(theorem.game.family, "plots")).draw
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        return [(caption, _address(figure)) for caption, figure in draw(theorem)]


def _address(figure: Figure) -> str:
    buffer = io.BytesIO()
    figure.savefig(
        buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    return "data:image/svg+xml;base64," + base64.b64encode(buffer.getvalue()).decode()
