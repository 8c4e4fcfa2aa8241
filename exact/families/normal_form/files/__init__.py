"""Tables in files and in Python containers."""
