"""Figures as images inside a page."""

import base64
import io
import warnings

import matplotlib.style
from matplotlib.figure import Figure

from exact.render.charts import Pictures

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


def drawn(pictures: Pictures) -> list[tuple[str, str]]:
    """Captions, each with its picture as a data address."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        return [(caption, _address(figure)) for caption, figure in pictures]


def _address(figure: Figure) -> str:
    buffer = io.BytesIO()
    figure.savefig(
        buffer, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    return "data:image/svg+xml;base64," + base64.b64encode(buffer.getvalue()).decode()
