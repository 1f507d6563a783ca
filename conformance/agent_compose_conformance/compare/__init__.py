"""Runs generated cases on two runtimes, and finds the smallest on which they differ.

Only `search` and `generators` need hypothesis.
"""
