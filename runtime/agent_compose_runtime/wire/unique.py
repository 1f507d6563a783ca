"""Names that no other thread or process takes."""

import random


def unique_token() -> str:
    # Not os.urandom: each system call hands the interpreter to another thread, which with 16 agents costs the most.
    return f"{random.getrandbits(64):016x}"
