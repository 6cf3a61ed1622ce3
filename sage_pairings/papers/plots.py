"""Published against measured figures, each normalised within its table."""

import re
from pathlib import Path
from statistics import geometric_mean
from textwrap import fill

from .tables import Findings, Row

_THEN, _NOW, _FAINT = "#d95f02", "#1f5fa8", "#c9ced6"


def plotted_rows(table: Findings) -> list[Row]:
    """The cells that are measurements, and not exact figures."""
    return [row for row in table.rows if row.agrees is None and row.measured]


def normalised(rows: list[Row], side: str) -> list[float]:
    """Each figure over the geometric mean of those on the same side and in the same unit."""
    means = {
        unit: geometric_mean(getattr(row, side) for row in rows if row.unit == unit)
        for unit in {row.unit for row in rows}
    }
    return [getattr(row, side) / means[row.unit] for row in rows]


def _typeset(label: str) -> str:
    return re.sub(r"\^(\d+)", r"$^{\1}$", label).replace("eta_T", r"eta$_T$")


def plot(name: str, table: Findings, path: Path) -> None:
    """Two dots for each cell, which meet where the table has kept its shape."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
    from PIL import Image

    rows = plotted_rows(table)
    then, now, places = (
        normalised(rows, "published"),
        normalised(rows, "measured"),
        range(len(rows)),
    )
    figure = Figure(figsize=(7.6, 1.5 + 0.29 * len(rows)), dpi=110, layout="constrained")
    canvas, axes = FigureCanvasAgg(figure), figure.subplots()
    axes.hlines(places, then, now, color=_FAINT, linewidth=3, zorder=2)
    published = f"published ({table.machine})"
    axes.plot(then, places, "o", color=_THEN, mfc="white", mew=1.8, ms=10, label=published)
    axes.plot(now, places, "o", color=_NOW, ms=6, label="measured")

    axes.set_xscale("log")
    span = max(then + now) / min(then + now)
    steps = (1, 2, 5) if span > 8 else (1, 1.5, 2, 3, 5, 7)
    ticks = LogLocator(subs=steps) if span > 2.5 else MaxNLocator(6, steps=[1, 2, 5, 10])
    axes.xaxis.set_major_locator(ticks)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x:g}"))
    axes.set_xlabel("cost over the table's geometric mean (log scale; left is faster)", fontsize=9)
    axes.set_yticks(places, [_typeset(row.label) for row in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(length=0, labelsize=9)
    axes.grid(color="#eceef1")
    axes.spines[:].set_visible(False)
    figure.suptitle(
        fill(f"{name}: {table.title}", 88), x=0.01, ha="left", fontsize=10.5, weight="bold"
    )
    figure.legend(loc="outside lower right", ncols=2, frameon=False, fontsize=9)

    canvas.draw()
    image = Image.frombuffer("RGBA", canvas.get_width_height(), bytes(canvas.buffer_rgba()))
    image.convert("RGB").quantize(64, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
