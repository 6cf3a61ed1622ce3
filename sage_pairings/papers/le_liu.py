"""Le and Liu: Miller's algorithm without vertical lines."""

from typing import NamedTuple

from .flat import flat_curve
from .tables import Claim, Findings, Row, agreement, comparable, faster, ratio_claim
from .timing import Cell, pairings, timed

SOURCE = "Le and Liu, Refinements of Miller's algorithm over Weierstrass curves revisited"

CURVES = {9: ("le-liu-k9-printed", 1, 1), 12: ("le-liu-k12", 5), 18: ("le-liu-k18", 3, 1)}
_SQUARING = 0.8  # in multiplications, as the paper has it
_COUNTING = (
    "Squarings S and products M of GF(q^k) in one step, with S = 0.8 M. Each is the difference "
    "between two counted runs of the real loop, on the k = 12 curve, whose lengths differ only in "
    "steps of that kind."
)


class _Cost(NamedTuple):
    squarings: float
    products: float

    def __str__(self) -> str:
        return f"{self.squarings:g}S + {self.products:g}M"

    def total(self) -> float:
        return round(_SQUARING * self.squarings + self.products, 6)


def _cost_of(algorithm: str, bits: str) -> _Cost:
    """What these bits add to a loop, each time that they are repeated."""
    C = flat_curve(*CURVES[12])
    short, long = (
        C.count_operations(algorithm, loop_length=int("1" + bits * n, 2))["loop"]["full"]
        for n in (8, 16)
    )
    return _Cost(*((long[kind] - short[kind]) / 8 for kind in ("squarings", "multiplications")))


def _steps(name: str, algorithm: str, *published: tuple[int, int]) -> list[Row]:
    """A doubling, and a doubling with an addition; or the two kinds of the latter."""
    costs = {"doubling": _cost_of(algorithm, "0")}
    if len(published) == 2:
        costs["doubling and addition"] = _cost_of(algorithm, "1")
    else:  # a 1 takes line 3 after a 1, and line 4 after 10
        costs["doubling and addition, line 3"] = _cost_of(algorithm, "1")
        both = zip(_cost_of(algorithm, "01"), costs["doubling"], strict=True)
        costs["doubling and addition, line 4"] = _Cost(*(a - b for a, b in both))
    return [
        Row(
            f"{name}: {step}", printed.total(), cost.total(), "M",
            agrees=cost == printed, note=f"published {printed}, counted {cost}",
        )
        for (step, cost), printed in zip(costs.items(), map(_Cost._make, published), strict=True)
    ]  # fmt: skip


def _saves(text: str, *cases: tuple[Row, Row, float]) -> Claim:
    """The claim that each first cell is below the second by at least so many products."""
    savings = [round(b.measured - a.measured, 6) for a, b, _ in cases]
    holds = all(saving >= least for saving, (*_, least) in zip(savings, cases, strict=True))
    return Claim(text, holds, f"savings: {', '.join(f'{saving:g} M' for saving in savings)}")


def _classical() -> tuple[list[Row], list[Row]]:
    miller = _steps("Miller", "miller-fraction", (2, 2), (2, 4))
    return miller, _steps("BKLS", "bkls-affine", (1, 1), (1, 2))


def table_1(quick: bool) -> Findings:
    miller, bkls = _classical()
    binary = _steps("Blake-Murty-Xu, binary", "blake-murty-xu", (2, 2), (2, 2))
    radix_4 = _steps("Blake-Murty-Xu, radix 4", "blake-murty-xu-radix4", (2, 1), (2, 3))
    lin = _steps("Lin et al.", "lin-zhao-zhang-wang", (1, 2), (1, 4))
    new = _steps("Algorithm 3", "le-liu", (2, 1), (2, 2), (2, 1))
    rows = miller + binary + radix_4 + bkls + lin + new

    def against(other: list[Row], doubling: float, addition: float) -> list[tuple[Row, Row, float]]:
        return [(new[0], other[0], doubling), (new[1], other[1], addition)]

    return Findings(
        "The cost of updating f in one step of each algorithm",
        _COUNTING + " The two of Blake, Murty and Xu and that of Lin et al. are reconstructions.",
        rows,
        [
            agreement("Each step has the stated cost", rows),
            _saves(
                "Algorithm 3 saves 1 M on a 0 and 2 M on a 1 over Miller", *against(miller, 1, 2)
            ),
            _saves(
                "Algorithm 3 saves 1 M on a 0 over binary Blake-Murty-Xu", *against(binary, 1, 0)
            ),
            _saves(
                "Algorithm 3 saves 1 M on a 1 over radix-4 Blake-Murty-Xu", *against(radix_4, 0, 1)
            ),
            _saves("Algorithm 3 beats Lin et al. on both bits", *against(lin, 0.1, 0.1)),
            _saves(
                "Algorithm 3 costs one squaring a bit more than BKLS", *against(bkls, -0.8, -0.8)
            ),
        ],
    )


def table_2(quick: bool) -> Findings:
    miller, bkls = _classical()
    new = _steps("Algorithm 4", "le-liu-even", (1, 1), (1, 2), (1, 1))
    rows = miller + bkls + new
    return Findings(
        "The cost of updating f in one step, for an even embedding degree",
        _COUNTING,
        rows,
        [
            agreement("Each step has the stated cost", rows),
            _saves(
                "Algorithm 4 costs no more than BKLS in any step",
                *((row, bkls[min(i, 1)], 0) for i, row in enumerate(new)),
            ),
            ratio_claim(
                "Algorithm 4 costs at most 60% as much as Miller's",
                {"bit 0": (new[0], miller[0]), "bit 1": (new[1], miller[1])},
                high=0.6,
            ),
        ],
    )


_TIMES = {
    9: {"miller-fraction": 0.0568, "le-liu": 0.0404, "lin-zhao-zhang-wang": 0.0517},
    12: {"miller-fraction": 0.0509, "le-liu-even": 0.0278, "bkls-affine": 0.0285},
    18: {"miller-fraction": 0.1164, "le-liu-even": 0.0596, "bkls-affine": 0.0613},
}
_NAMES = {
    "miller-fraction": "Miller",
    "le-liu": "Algorithm 3",
    "le-liu-even": "Algorithm 4",
    "lin-zhao-zhang-wang": "Lin et al.",
    "bkls-affine": "BKLS",
}


def table_3(quick: bool) -> Findings:
    cells = {
        (k, name): Cell(
            f"k = {k}: {_NAMES[name]}",
            seconds,
            pairings(flat_curve(*CURVES[k]), name, quick, loop_only=True),
        )
        for k, row in _TIMES.items()
        for name, seconds in row.items()
    }
    t = timed(cells, "s", quick)
    miller, new, rival = ({k: t[k, list(_TIMES[k])[i]] for k in _TIMES} for i in range(3))
    return Findings(
        "Times of the Miller loop",
        "The affine loop alone, with no twist and no final power, in the paper's fields: x^9 + x + "
        "1, x^12 + 5 and x^18 + x + 3. For k = 9 the loop runs over the printed, composite r. "
        "For k = 18 the conjugates of Algorithm 4 are not free, as that modulus is not even.",
        list(t.values()),
        [
            ratio_claim(
                "The refinement saves 25-40% of Miller's time, or more",
                {f"k = {k}": (new[k], miller[k]) for k in _TIMES},
                high=0.75,
            ),
            ratio_claim(
                "For k = 9, Algorithm 3 saves about 20% (at least 15%) over Lin et al.",
                {"": (new[9], rival[9])},
                high=0.85,
            ),
            comparable(
                "For even k, Algorithm 4 is comparable to BKLS",
                {f"k = {k}": (new[k], rival[k]) for k in (12, 18)},
            ),
            faster(
                "The BN curve, with k = 12, is the fastest of the three",
                {f"against k = {k}": (new[12], new[k]) for k in (9, 18)},
            ),
        ],
        "Core 2 Duo E8500, 3.16 GHz, with NTL and GMP",
    )


TABLES = {"leliu-1": table_1, "leliu-2": table_2, "leliu-3": table_3}
