"""Runs one case against a runtime, in a folder of its own."""
