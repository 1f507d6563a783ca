"""Workflows: running a script's agents, storing them and resuming them."""
