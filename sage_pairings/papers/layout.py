"""The words and cells of a table, the same in every output format."""

from collections.abc import Callable
from typing import Any

from .measuring import duration, figure
from .tables import SECONDS, Findings, Row


def _shown(value: Any, row: Row, published: bool) -> str:
    if value is None:
        return "-"
    if isinstance(value, str):
        long = len(value) > 30 and value.lstrip("-").isdigit()
        return f"{value[:6]}...{value[-6:]} ({int(value).bit_length()} bits)" if long else value
    if published or row.spread is None:
        return f"{value:g} {row.unit}".strip()
    return duration(value * SECONDS[row.unit]) if row.unit in SECONDS else figure(value)


# The columns after the label. One that is empty throughout a grid is left out.
_COLUMNS: dict[str, Callable[[Row], str]] = {
    "published": lambda row: _shown(row.published, row, True),
    "measured": lambda row: _shown(row.measured, row, False),
    "spread": lambda row: "-" if row.spread is None else f"{row.spread:.1%}",
    "agrees": lambda row: {True: "yes", False: "NO", None: "-"}[row.agrees],
    "note": lambda row: row.note,
}
NUMERIC = ("published", "measured", "spread")


def grid(rows: list[Row], corner: str = "") -> list[list[str]]:
    """A line of headings, then a line for each row."""
    columns = {
        name: cell for name, cell in _COLUMNS.items() if any(cell(row).strip("-") for row in rows)
    }
    return [[corner, *columns], *([r.label, *(cell(r) for cell in columns.values())] for r in rows)]


def grids(table: Findings) -> list[list[list[str]]]:
    """The paper's cells, then any further evidence."""
    parts = (table.rows, ""), (table.extra_rows, "not in the paper")
    return [grid(rows, corner) for rows, corner in parts if rows]


def introduction(table: Findings) -> str:
    machine = f" Published times: {table.machine}." if table.machine else ""
    return table.method + machine
