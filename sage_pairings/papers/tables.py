"""A reproduced table: its cells, and its claims with their verdicts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any

from .measuring import figure

SECONDS = {"s": 1.0, "ms": 1e-3}
NOISE_FLOOR = 0.01  # no timing is trusted more closely than this


@dataclass(frozen=True)
class Row:
    """One cell. A timing has a ``spread``; an exact figure says whether it ``agrees``."""

    label: str
    published: Any
    measured: Any
    unit: str = ""
    spread: float | None = None
    agrees: bool | None = None
    note: str = ""


@dataclass(frozen=True)
class Claim:
    """``holds`` is None when the timings are too close to call."""

    text: str
    holds: bool | None
    evidence: str = ""

    @property
    def verdict(self) -> str:
        return {True: "holds", False: "does not hold", None: "too close to call"}[self.holds]


@dataclass(frozen=True)
class Findings:
    """What measuring a table gives. ``extra_rows`` are evidence that the paper does not print."""

    title: str
    method: str
    rows: list[Row]
    claims: list[Claim]
    machine: str | None = None
    extra_rows: list[Row] = field(default_factory=list)


def exact(label: str, published: Any, measured: Any, note: str = "") -> Row:
    """A cell that needs no clock. Integers become text, since JSON readers round long ones."""
    published, measured = str(published), str(measured)
    return Row(label, published, measured, agrees=published == measured, note=note)


def agreement(text: str, rows: Iterable[Row]) -> Claim:
    """The claim that exact cells are right."""
    wrong = [row.label for row in rows if not row.agrees]
    return Claim(text, not wrong, f"differs: {'; '.join(wrong)}" if wrong else "")


def _verdict(a: Row, b: Row, low: float, high: float) -> bool | None:
    """Whether a / b lies in [low, high], wherever each is within its spread."""
    above, below = (1 if r.spread is None else 1 + max(r.spread, NOISE_FLOOR) for r in (a, b))
    least, most = a.measured / b.measured / below, a.measured / b.measured * above
    if low <= least and most <= high:
        return True
    return False if most < low or high < least else None


def ratio_claim(
    text: str, pairs: Mapping[str, tuple[Row, Row]], low: float = 0, high: float = inf
) -> Claim:
    """The claim that the ratio of each pair lies between two bounds."""
    verdicts = [_verdict(a, b, low, high) for a, b in pairs.values()]
    evidence = []
    for name, (a, b) in pairs.items():
        then = (
            f" (published {figure(a.published / b.published)})"
            if a.published and b.published
            else ""
        )
        evidence.append(f"{name}: " * bool(name) + figure(a.measured / b.measured) + then)
    holds = False if False in verdicts else None if None in verdicts else True
    return Claim(text, holds, "; ".join(evidence) if len(pairs) > 1 else f"ratio {evidence[0]}")


def faster(text: str, pairs: Mapping[str, tuple[Row, Row]]) -> Claim:
    """The claim that the first of each pair is the smaller."""
    return ratio_claim(text, pairs, high=1)


def comparable(text: str, pairs: Mapping[str, tuple[Row, Row]], factor: float = 1.25) -> Claim:
    """The claim that neither of a pair exceeds the other by more than a factor."""
    return ratio_claim(f"{text} (within a factor of {factor:g})", pairs, 1 / factor, factor)
