"""The simulator: a window, and a headless `Table` for tests."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mastermind_sim.table import Table

__all__ = ["Table"]


def __getattr__(name: str) -> object:
    # pytest imports this package in every run on the machine, so it must cost nothing until used.
    if name == "Table":
        from mastermind_sim.table import Table

        return Table
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
