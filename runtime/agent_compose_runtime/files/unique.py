"""Names that no other thread or process takes."""

import random


def unique_token() -> str:
    # Not os.urandom: a system call hands the interpreter to another thread, which adds up with 16 agents.
    return f"{random.getrandbits(64):016x}"
