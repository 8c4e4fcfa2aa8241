"""Figures as images inside a page."""

import base64
import io
import re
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


def drawn(pictures: Pictures) -> list[tuple[str, str, int]]:
    """Captions, each with its picture as a data address, and that picture's width in pixels."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        return [(caption, *_image(figure)) for caption, figure in pictures]


def _image(figure: Figure) -> tuple[str, int]:
    """Blank margins are cut, or a square plot would be tiny on a narrow screen."""
    buffer, metadata = io.BytesIO(), dict.fromkeys(("Date", "Creator", "Format", "Type"))
    figure.savefig(buffer, format="svg", metadata=metadata, bbox_inches="tight", pad_inches=0.05)
    svg = buffer.getvalue()
    points = float(re.findall(rb'<svg[^>]* width="([0-9.]+)pt"', svg)[0])
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode(), round(points * 4 / 3)
