"""Stand-ins for the five provider CLIs.

One starts for every turn of every case, so this package uses the standard library alone.
"""
