"""A table as plain text, Markdown, HTML and LaTeX."""

import re
from html import escape
from textwrap import fill

from .layout import NUMERIC, grids, introduction
from .tables import Claim, Findings

Grid = list[list[str]]


def _sentence(claim: Claim) -> str:
    return claim.text.removesuffix(".") + "." + (f" [{claim.evidence}]" if claim.evidence else "")


def _text_grid(grid: Grid) -> str:
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    aligners = [str.rjust if name in NUMERIC else str.ljust for name in grid[0]]
    return "\n".join(
        "  ".join(f(cell, n) for f, cell, n in zip(aligners, line, widths, strict=True)).rstrip()
        for line in grid
    )


def text(name: str, source: str, table: Findings) -> str:
    heading = f"{name}: {table.title}"
    claims = (
        fill(_sentence(c), 100, initial_indent=f"{c.verdict:<19}", subsequent_indent=" " * 19)
        for c in table.claims
    )
    head = "\n".join([heading, "=" * len(heading), fill(f"{source}. {introduction(table)}", 100)])
    return "\n\n".join([head, *map(_text_grid, grids(table)), "\n".join(claims)])


def markdown_escape(words: str) -> str:
    return re.sub(r"([\\`*|\[\]]|<(?! )|(?<!\w)_|_(?!\w))", r"\\\1", words)


def markdown_grid(grid: Grid) -> str:
    head, *body = ([markdown_escape(cell) for cell in line] for line in grid)
    rule = ["--:" if name in NUMERIC else "---" for name in head]
    return "\n".join(f"| {' | '.join(line)} |" for line in (head, rule, *body))


def markdown(name: str, source: str, table: Findings) -> str:
    claims = [["claim", "verdict", "evidence"]]
    claims += [[c.text, c.verdict, c.evidence] for c in table.claims]
    words = f"{table.title}. From {source}.", introduction(table)
    parts = map(markdown_grid, [*grids(table), claims])
    return "\n\n".join([f"## {name}", *map(markdown_escape, words), *parts])


def html(name: str, source: str, table: Findings) -> str:
    def element(grid: Grid) -> str:
        sides = ["right" if name in NUMERIC else "left" for name in grid[0]]
        lines = (
            "".join(
                f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                for side, cell in zip(sides, line, strict=True)
            )
            for tag, line in [("th", grid[0]), *(("td", line) for line in grid[1:])]
        )
        return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"

    claims = "".join(f"<li><b>{c.verdict}</b>: {escape(_sentence(c))}</li>" for c in table.claims)
    return (
        f"<h4>{escape(f'{name}: {table.title}')}</h4>"
        f"<p>{escape(f'{source}. {introduction(table)}')}</p>"
        f"{''.join(map(element, grids(table)))}<ul>{claims}</ul>"
    )


_LINE_LENGTH = 80  # in small characters, in the article class
_LATEX = {
    **{c: "\\" + c for c in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",
    '"': r"\texttt{\char34}",
    "+-": r"$\pm$",
    " - ": " $-$ ",
    "...": r"\dots{}",
    "eta_T": r"$\eta_T$",
}
_LATEX_TOKEN = re.compile(
    r"\^(\w+)|\^\((\([^()]*\)/\d+|[^()]*)\)|(?<=\d )(us)\b|"
    + "|".join(map(re.escape, sorted(_LATEX, key=len, reverse=True)))
)


def latex_escape(words: str) -> str:
    """Text for LaTeX, with powers raised."""

    def replace(token: re.Match[str]) -> str:
        if power := token[1] or token[2]:
            return rf"\textsuperscript{{{latex_escape(power)}}}"
        return r"$\mu$s" if token[3] else _LATEX[token[0]]

    return _LATEX_TOKEN.sub(replace, words)


def _wrapped_widths(grid: Grid) -> list[float | None]:
    """The share of the line for each column that has to wrap. Each keeps its longest word."""
    columns = list(zip(*grid, strict=True))
    whole = [max(map(len, column)) for column in columns]
    least = [max(map(len, " ".join(column).split())) + 1 for column in columns]
    excess = [n - m if n > 12 else 0 for n, m in zip(whole, least, strict=True)]
    shortage = sum(whole) + 2 * len(whole) - _LINE_LENGTH
    if shortage <= 0 or sum(excess) <= 0:
        return [None] * len(columns)
    cut = min(1, shortage / sum(excess))
    return [(n - cut * e) / _LINE_LENGTH if e else None for n, e in zip(whole, excess, strict=True)]


def _tabular(grid: Grid) -> str:
    widths = _wrapped_widths(grid)
    specification = "".join(
        rf"p{{{width:.2f}\linewidth}}" if width else "r" if name in NUMERIC else "l"
        for name, width in zip(grid[0], widths, strict=True)
    )

    def line(cells: list[str]) -> str:
        pairs = zip(cells, widths, strict=True)
        shown = (r"\raggedright " * bool(width) + latex_escape(cell) for cell, width in pairs)
        return " & ".join(shown) + r" \tabularnewline"

    head, *body = map(line, grid)
    lines = rf"\begin{{tabular}}{{{specification}}}", r"\hline", head, r"\hline", *body, r"\hline"
    return "\n".join([*lines, r"\end{tabular}"])


def latex(name: str, source: str, table: Findings) -> str:
    """A floating table that needs no package."""
    machine = f" Published times: {table.machine}." if table.machine else ""
    caption = latex_escape(f"{table.title}, after {source}.{machine}")
    return "\n".join(
        [
            r"\begin{table}[htbp]",
            r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
            r"\renewcommand{\arraystretch}{1.15}",
            rf"\caption{{{caption}}}\label{{tab:{name}}}",
            r"\smallskip",
            "\n\\par\\medskip\n".join(map(_tabular, grids(table))),
            r"\end{table}",
        ]
    )


def latex_claims(table: Findings) -> str:
    items = (rf"\item \textbf{{{c.verdict}}}: {latex_escape(_sentence(c))}" for c in table.claims)
    return "\n".join([latex_escape(table.method), r"\begin{itemize}", *items, r"\end{itemize}"])
