"""Reproduced tables as objects that print, display in a notebook, and write themselves to files."""

import csv
import io
import json
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..formats.files import write_text
from . import markup, plots
from .tables import Findings

_TITLE = "The tables of five papers on pairings, reproduced"
_METHOD = (
    "Every value is checked before it is timed. A time is the least time in interleaved rounds "
    "of calls from Python; its spread is how far the lower quartile lies above it. A claim "
    "is too close to call when the spreads, taken as at least 1%, could change its verdict."
)


@dataclass(frozen=True, repr=False)
class Table(Findings):
    """One table of a paper: its ``name``, ``rows``, ``extra_rows`` and ``claims``.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: [table] = sp.reproduce("bgos-1", progress=False)
        sage: table.rows[0].measured, table.claims[0].holds
        ('m = 1, 11 mod 12', True)
    """

    name: str = ""
    source: str = ""

    def __repr__(self) -> str:
        return markup.text(self.name, self.source, self)

    def _repr_html_(self) -> str:
        return markup.html(self.name, self.source, self)

    def latex(self) -> str:
        r"""The table, ready to paste into a LaTeX document. It needs no package.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: print(sp.reproduce("bgos-1", progress=False)[0].latex())
            \begin{table}[htbp]
            ...
            \end{table}
        """
        return markup.latex(self.name, self.source, self)


def output_folder(path: Any) -> Path:
    """The folder, made if it is missing."""
    folder = Path(path).expanduser()
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, and the report needs a folder")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


class Report(list[Table]):
    """A list of tables, with the ``environment`` in which they were measured.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: report = sp.reproduce("bgos-1", "bgos-2", progress=False)
        sage: [table.name for table in report], "CPU" in report.environment
        (['bgos-1', 'bgos-2'], True)
    """

    def __init__(self, tables: Iterable[Table], environment: dict[str, str]) -> None:
        super().__init__(tables)
        self.environment = environment

    def _machine(self) -> str:
        return "; ".join(f"{key}: {value}" for key, value in self.environment.items()) + "."

    def _tally(self) -> str:
        n = Counter(claim.holds for table in self for claim in table.claims)
        return (
            f"Claims that hold: {n[True]}; that do not: {n[False]}; too close to call: {n[None]}."
        )

    def __repr__(self) -> str:
        return "\n\n\n".join([*map(repr, self), f"{self._tally()}\n{self._machine()}"])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))  # IPython would print it as a list

    def _repr_html_(self) -> str:
        closing = f"<p>{escape(self._tally())}<br>{escape(self._machine())}</p>"
        return "".join(table._repr_html_() for table in self) + closing

    def records(self) -> list[dict[str, Any]]:
        """Plain data, as ``--json`` prints it. A measured figure is in the published one's unit.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: [record] = sp.reproduce("bgos-4", progress=False).records()
            sage: record["table"], [claim["holds"] for claim in record["claims"]]
            ('bgos-4', [True, False])
        """
        fields = (asdict(table) | {"environment": self.environment} for table in self)
        return [{"table": record.pop("name")} | record for record in fields]

    def _csv(self) -> str:
        rows = [
            {"table": table.name} | asdict(row)
            for table in self
            for row in table.rows + table.extra_rows
        ]
        output = io.StringIO()
        writer = csv.DictWriter(output, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        return output.getvalue()

    def _markdown(self, plotted: list[Table]) -> str:
        machine = [["measured on", ""], *map(list, self.environment.items())]
        parts = [f"# {_TITLE}", _METHOD, markup.markdown_grid(machine), self._tally()]
        open_claims = [
            f"- [{table.name}](#{table.name}), **{c.verdict}**: {markup.markdown_escape(c.text)}"
            for table in self
            for c in table.claims
            if not c.holds
        ]
        parts += ["\n".join(open_claims)] * bool(open_claims)
        for table in self:
            parts.append(markup.markdown(table.name, table.source, table))
            if table in plotted:
                parts.append(f"![{table.name}: published against measured]({table.name}.png)")
        return "\n\n".join(parts) + "\n"

    def _latex(self) -> str:
        parts = [r"\documentclass{article}", r"\begin{document}\sloppy", rf"\section*{{{_TITLE}}}"]
        parts += map(markup.latex_escape, (_METHOD, self._machine(), self._tally()))
        for table in self:
            heading = rf"\clearpage\subsection*{{{table.name}}}"
            parts += [heading, markup.latex_claims(table), rf"\input{{{table.name}}}"]
        return "\n\n".join([*parts, r"\end{document}"]) + "\n"

    def write(self, folder: Any) -> None:
        """Write ``report.md``, ``.json``, ``.csv`` and ``.tex``, and each table's LaTeX and plot.

        Files of these names are replaced. The plots need matplotlib.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: folder = tmp_dir()
            sage: sp.reproduce("bgos-1", progress=False).write(folder)
            sage: sorted(os.listdir(folder))
            ['bgos-1.tex', 'report.csv', 'report.json', 'report.md', 'report.tex']
        """
        folder = output_folder(folder)
        plotted = [table for table in self if plots.plotted_rows(table)]
        if plotted and not find_spec("matplotlib"):
            warnings.warn('the plots need: pip install "sage-pairings[tables]"', stacklevel=2)
            plotted = []
        files = {f"{table.name}.tex": table.latex() + "\n" for table in self} | {
            "report.md": self._markdown(plotted),
            "report.json": json.dumps(self.records(), indent=1) + "\n",
            "report.csv": self._csv(),
            "report.tex": self._latex(),
        }
        for name, text in files.items():
            write_text(folder / name, text, overwrite=True)
        for table in plotted:
            plots.plot(table.name, table, folder / f"{table.name}.png")
