"""Spreadsheets and delimited text, as grids of cells."""
