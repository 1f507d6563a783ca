"""A run of the suite, written for a terminal, a CI system, a program or a browser."""
