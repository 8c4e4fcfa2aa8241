"""Symmetric games have the claims of any table."""

from .strategic import CLAIMS, VERDICTS

__all__ = ["CLAIMS", "VERDICTS"]
