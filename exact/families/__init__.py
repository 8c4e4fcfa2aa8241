"""The families of games."""

FOLDERS = {"matrix": "table", "bimatrix": "table.general_sum"}


def module(family: str, job: str) -> str:
    return f"exact.families.{FOLDERS.get(family, family)}.{job}"
