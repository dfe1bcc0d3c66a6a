"""Simple recurrent networks: two replications, and the tools to run your own experiments."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from srnlab.api import *  # noqa: F403

_MODULES = ["measure", "plot"]
_API = [
    *("InputError", "Model", "Network", "Trace", "TrainingWarning", "checkpoints", "examples"),
    *("fit", "from_torch", "load", "load_all", "machine", "perturb", "studies", "table", "train"),
    *("UnknownSymbolWarning", "judge", "to_torch"),
]
__all__ = _API


def __getattr__(name: str) -> Any:
    # Every job and command imports this package, and most need none of the API.
    if name in _MODULES:
        return import_module(f"srnlab.{name}")
    if name in _API:
        return getattr(import_module("srnlab.api"), name)
    raise AttributeError(f"module 'srnlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return _API + _MODULES
