"""The trusted checker. It uses only the standard library and imports nothing outside this folder.

docs/reference/format/ specifies what it accepts.
"""

from .certificate import verify
from .core.outcomes import Rejected, Theorem, Undecided

__all__ = ["Rejected", "Theorem", "Undecided", "verify"]
