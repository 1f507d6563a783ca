"""Failures that the user can act on."""


class UserError(Exception):
    """A failure whose message names its cause. It is shown as it is, without a traceback."""


class CancelledError(Exception):
    """Work was given up because of a cancellation."""


def reason(error: OSError) -> str:
    """The system's words for `error`, without Python's errno prefix."""
    return error.strerror or str(error)


def describe(error: BaseException) -> str:
    """Any failure as text for the user. One that we did not foresee says so, and names its place."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, CancelledError):
        return "stopped by a signal"
    if isinstance(error, OSError):
        return f"{reason(error)}: {error.filename}" if error.filename else reason(error)
    place, frame = "", error.__traceback__
    while frame is not None:
        place = f" (in {frame.tb_frame.f_globals.get('__name__')}, line {frame.tb_lineno})"
        frame = frame.tb_next
    return f"internal error: {type(error).__name__}: {error}{place}"
