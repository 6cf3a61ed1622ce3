"""Run the papers' tables."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from . import antonio, bgos, bkls, le_liu, parameters, scott
from .measuring import choose, environment
from .report import Report, Table, output_folder
from .tables import Findings

# For each table: its paper, and the function that measures it, quickly or not.
TABLES: dict[str, tuple[str, Callable[[bool], Findings]]] = {
    name: (paper.SOURCE, measure)
    for paper in (bkls, bgos, scott, le_liu, antonio, parameters)
    for name, measure in paper.TABLES.items()
}


def select(names: Any) -> list[str]:
    """The tables that these names mean. The part before the dash means all of a paper's."""
    groups = {name: [name] for name in TABLES}
    for name in TABLES:
        if "-" in name:
            groups.setdefault(name.split("-")[0], []).append(name)
    chosen = choose(names, groups, "table")
    return list(dict.fromkeys(name for key in chosen for name in groups[key]))


def reproduce(
    *tables: Any, quick: bool = False, output: Any = None, full_cm: bool = False,
    progress: bool = True,
) -> Report:  # fmt: skip
    """Measure tables of the papers again, and judge the claims drawn from them.

    The report is a list of tables. It prints as text, and as HTML in a notebook.

    INPUT:

    - ``tables`` -- names such as ``"bkls-3"``, or ``"bkls"`` for a whole paper; by default all
    - ``quick`` -- fewer inputs and rounds, so noisier times
    - ``output`` -- a folder for the report as Markdown with plots, JSON, CSV and LaTeX
    - ``full_cm`` -- in ``"parameters"``, also compute Freeman's class polynomial: very slow
    - ``progress`` -- name each table on stderr as it starts

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: [table] = sp.reproduce("bgos-4", progress=False)
        sage: table.claims[-1].text, table.claims[-1].holds
        ('The Jacobian over GF(2^313) has prime order', False)
        sage: sp.reproduce("bgos-7")
        Traceback (most recent call last):
        ...
        ValueError: unknown table 'bgos-7'; choose from bkls-1, bkls-2, ...
    """
    is_list = len(tables) == 1 and isinstance(tables[0], list | tuple)
    names = select(tables[0] if is_list else tables)
    if full_cm and "parameters" not in names:
        raise ValueError("the full CM run belongs to the table 'parameters', which is not chosen")
    if output is not None:
        output = output_folder(output)
    report = Report([], environment() | {"run": "quick" if quick else "full"})
    for index, name in enumerate(names, 1):
        if progress:
            print(f"[{index}/{len(names)}] {name}", file=sys.stderr, flush=True)
        source, measure = TABLES[name]
        if name == "parameters":
            measure = partial(parameters.table, full_cm=full_cm)
        report.append(Table(**vars(measure(quick)), name=name, source=source))
    if output is not None:
        report.write(output)
    return report
