"""The one error that the command reports without a traceback."""


class UsageError(Exception):
    """The suite was given something it cannot use. The message names it."""
