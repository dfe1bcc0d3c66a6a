"""Simple recurrent networks: two replications, and the tools to run your own experiments."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from srnlab.api import InputError, Network, Trace, fit, load, studies, table, train

__all__ = ["InputError", "Network", "Trace", "fit", "load", "studies", "table", "train"]


def __getattr__(name: str) -> Any:
    # Every job and command imports this package, and most need none of the API.
    if name in __all__:
        return getattr(import_module("srnlab.api"), name)
    raise AttributeError(f"module 'srnlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
