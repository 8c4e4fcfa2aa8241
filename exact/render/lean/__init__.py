"""The text of Lean 4 files."""
