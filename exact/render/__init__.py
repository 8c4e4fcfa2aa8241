"""Theorems, shown to people and programs. Only facts that the checker accepted are shown."""
