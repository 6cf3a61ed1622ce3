"""From checked calls to the timed cells of a table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from ..curves.comparison import interleaved
from .measuring import arguments, require_pairing
from .tables import SECONDS, Row

Key = TypeVar("Key")
Call = Callable[[], Any]


class Cell(NamedTuple):
    """A cell to time: one call for each input. With no calls, the note says why."""

    label: str
    published: float | None
    calls: Sequence[Call]
    note: str = ""


def timed(cells: Mapping[Key, Cell], unit: str, quick: bool) -> dict[Key, Row]:
    """Each call's least time in interleaved rounds, averaged over the inputs of a cell.

    The spread is how far the lower quartile lies above that, as a fraction of it.
    """
    calls = {(key, i): call for key, cell in cells.items() for i, call in enumerate(cell.calls)}
    rounds = 5 if quick else 25
    times = interleaved(calls, rounds, batch=0.002)

    def row(key: Key, cell: Cell) -> Row:
        runs = [sorted(times[key, i]) for i in range(len(cell.calls))]
        if not runs:
            return Row(cell.label, cell.published, None, unit, note=cell.note)
        least, quartile = (sum(run[rank] for run in runs) for rank in (0, rounds // 4))
        measured = least / len(runs) / SECONDS[unit]
        return Row(cell.label, cell.published, measured, unit, quartile / least - 1, note=cell.note)

    return {key: row(key, cell) for key, cell in cells.items()}


def pairings(
    C: Any, algorithm: str, quick: bool, *, degenerate: bool = False, loop_only: bool = False
) -> list[Call]:
    """Checked calls of an algorithm on a few arguments, with or without the final power."""
    calls: list[Call] = []
    for index in range(1 if quick else 4):
        P, Q = arguments(C, index, degenerate)
        calls.append(partial(C.miller_value if loop_only else C.pairing, P, Q, algorithm))
        value = calls[-1]()
        require_pairing(C, value.reduce() if loop_only else value, P, Q, algorithm)
    return calls
