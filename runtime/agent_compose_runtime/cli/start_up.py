"""Start-up is mostly imports, and a host starts the runtime for every turn. This makes them cheaper."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_imports() -> Iterator[None]:
    # Imports make no garbage, so there is nothing to collect in them, now or later.
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
