"""Combine classifiers, annotators and judges by weighted voting."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Each public name is imported on first use, so that `import wmr_nb` and `wmr --help` are quick.
_PUBLIC = {
    "io.plots": ["plot_agreement", "plot_critical_difference", "plot_scores", "plot_voters"],
    "io.tables": ["read_table"],
}
_MODULE_OF = {name: module for module, names in _PUBLIC.items() for name in names}

if TYPE_CHECKING:
    from .io.plots import plot_agreement as plot_agreement
    from .io.plots import plot_critical_difference as plot_critical_difference
    from .io.plots import plot_scores as plot_scores
    from .io.plots import plot_voters as plot_voters
    from .io.tables import read_table as read_table
else:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)

    def __dir__():
        return [*__all__, "__version__"]
