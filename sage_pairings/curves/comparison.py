"""Time and counts for every algorithm that applies to a curve."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import itemgetter
from time import perf_counter
from typing import Any, TypeVar

from .pairing_curve import PairingCurve

Key = TypeVar("Key")


def interleaved(
    calls: Mapping[Key, Callable[[], object]],
    rounds: int = 7,
    batch: float = 0.01,
) -> dict[Key, list[float]]:
    """Seconds a call in each round. The calls take turns, in batches of ``batch`` seconds.

    This is elapsed time. A virtual CPU clock can run slow, and a minimum would keep the error.
    """

    def run(call: Callable[[], object], repeats: int) -> float:
        start = perf_counter()
        for _ in range(repeats):
            call()
        return (perf_counter() - start) / repeats

    for call in calls.values():
        call()  # builds whatever is cached
    repeats = {key: max(1, int(batch / max(run(call, 1), 1e-6))) for key, call in calls.items()}
    times: dict[Key, list[float]] = {key: [] for key in calls}
    for _ in range(rounds):
        for key, call in calls.items():
            times[key].append(run(call, repeats[key]))
    return times


class Comparison(list[dict[str, Any]]):
    """One dict an algorithm, fastest first. It prints as a table."""

    def _cells(self) -> list[list[str]]:
        rows = [
            [
                "algorithm",
                "ms",
                "loop: base M + S",
                "full M",
                "full S",
                "final power: base M + S",
                "base I",
            ]
        ]
        for row in self:
            loop, final = row["counts"]["loop"], row["counts"]["final_power"]
            products = [
                part["base"]["multiplications"] + part["base"]["squarings"]
                for part in (loop, final)
            ]
            full = loop["full"]["multiplications"], loop["full"]["squarings"]
            inversions = loop["base"]["inversions"] + final["base"]["inversions"]
            rows.append(
                [
                    row["algorithm"],
                    f"{1000 * row['seconds']:.3f}",
                    *map(str, (products[0], *full, products[1], inversions)),
                ]
            )
        return rows

    def __repr__(self) -> str:
        rows = self._cells()
        first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
        return "\n".join(
            "  ".join([name.ljust(first), *map(str.rjust, cells, rest)]) for name, *cells in rows
        )

    def _repr_html_(self) -> str:
        head, *body = self._cells()
        rows = [
            "".join(f"<{tag}>{cell}</{tag}>" for cell in row)
            for tag, row in [("th", head), *(("td", row) for row in body)]
        ]
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def compare(C: PairingCurve, algorithms: Iterable[str] | None = None) -> Comparison:
    """The least time of interleaved runs, and the operation counts, for each algorithm.

    Each value is first checked against the Tate pairing.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: table = sp.compare(sp.named_curve("scott-nss-512"), ["miller", "scott-3"])
        sage: sorted(row["algorithm"] for row in table)
        ['miller', 'scott-3']
    """
    if not isinstance(C, PairingCurve):
        raise TypeError(f"expected a PairingCurve, not {C!r}")
    if isinstance(algorithms, str):
        algorithms = [algorithms]
    P, Q = C.G1().gen(), C.G2().gen()
    calls = {name: partial(C.pairing, P, Q, name) for name in algorithms or C.algorithms()}
    tate = C.tate_pairing(P, Q)
    for name, call in calls.items():
        if call() != tate ** C.tate_exponent(name):
            raise ArithmeticError(f"algorithm {name!r} gives a wrong value on {C}")
    times = interleaved(calls, rounds=5)
    rows = (
        {"algorithm": name, "seconds": min(times[name]), "counts": C.count_operations(name)}
        for name in calls
    )
    return Comparison(sorted(rows, key=itemgetter("seconds")))
