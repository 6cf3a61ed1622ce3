"""One row of the benchmark, and the timing that fills it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from ..curves.comparison import interleaved
from ..papers.measuring import arguments, duration, figure, require_pairing
from ..papers.timing import Call

Key = TypeVar("Key")


@dataclass(frozen=True)
class Result:
    """Our figure beside a baseline, which may be a fixed limit.

    The ratio is baseline / measured for a ``speed_up``, and the target is then its least value.
    Otherwise it is measured / baseline, and the target is its greatest value.
    """

    label: str
    measured: float | None = None
    baseline: float | None = None
    target: float | None = None
    speed_up: bool = False
    unit: str = "s"
    note: str = ""

    @property
    def ratio(self) -> float | None:
        if self.measured is None or self.baseline is None:
            return None
        return self.baseline / self.measured if self.speed_up else self.measured / self.baseline

    @property
    def met(self) -> bool | None:
        if self.ratio is None or self.target is None:
            return None
        return self.ratio >= self.target if self.speed_up else self.ratio <= self.target

    def record(self) -> dict[str, Any]:
        return asdict(self) | {"ratio": self.ratio, "met": self.met}

    def line(self) -> str:
        def shown(value: float | None) -> str:
            if value is None:
                return "-"
            return duration(value) if self.unit == "s" else f"{figure(value)} {self.unit}"

        ratio = "-" if self.ratio is None else f"{figure(self.ratio)}x"
        target = f"{'>=' if self.speed_up else '<='} {self.target:.4g}x" if self.target else "-"
        met = {True: "met", False: "MISSED", None: "-"}[self.met]
        return columns(
            self.label, shown(self.measured), shown(self.baseline), ratio, target, met, self.note
        )


def columns(label: str, *cells: str) -> str:
    """One line of the printed benchmark; the last cell is a note."""
    return f"{label:<50}{''.join(f'{cell:>10}' for cell in cells[:-1])}  {cells[-1]}".rstrip()


def least(calls: Mapping[Key, Call], quick: bool) -> dict[Key, float]:
    """The least time of each call, over interleaved rounds."""
    times = interleaved(calls, rounds=3 if quick else 40, batch=0.005 if quick else 0.01)
    return {key: min(seconds) for key, seconds in times.items()}


def race(ours: Call, baseline: Call, quick: bool) -> tuple[float, float]:
    """The least times of two calls."""
    times = least({"ours": ours, "baseline": baseline}, quick)
    return times["ours"], times["baseline"]


def checked_pairing(C: Any, algorithm: str | None = None, degenerate: bool = False) -> Call:
    """A call of ``C.pairing`` on fixed arguments, whose value has been checked."""
    P, Q = arguments(C, degenerate=degenerate)
    require_pairing(C, C.pairing(P, Q, algorithm), P, Q, algorithm)
    return lambda: C.pairing(P, Q, algorithm)
