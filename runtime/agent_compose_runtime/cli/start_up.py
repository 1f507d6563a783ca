"""Start-up is mostly imports, and a host starts the runtime for every turn. This makes them cheaper."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType

_PLUGIN_LOADER = "pydantic.plugin._loader"


class _NoPlugins(ModuleType):
    """pydantic's plugin loader imports `importlib.metadata` and `email` even when plugins are turned off."""

    def get_plugins(self) -> tuple[()]:
        return ()

    def __getattr__(self, name: str) -> object:
        # If another version of pydantic needs more of it, that gets the real one.
        if name.startswith("__"):
            raise AttributeError(name)
        sys.modules.pop(_PLUGIN_LOADER, None)
        return getattr(import_module(_PLUGIN_LOADER), name)


@contextmanager
def quick_imports() -> Iterator[None]:
    sys.modules.setdefault(_PLUGIN_LOADER, _NoPlugins(_PLUGIN_LOADER))
    # Imports make no garbage, so there is nothing to collect in them, now or later.
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
