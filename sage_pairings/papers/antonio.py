"""Antonio, Tanaka and Nakamula: ordinary against squared pairings."""

from ..curves.catalogue import named_curve
from .flat import flat_curve
from .tables import Claim, Findings, Row, comparable, faster, ratio_claim
from .timing import Cell, pairings, timed

SOURCE = (
    "Antonio, Tanaka and Nakamula, Comparing implementation efficiency of ordinary and squared "
    "pairings"
)

_ORDINARY = ("Tanaka", "Freeman")
_SUPERSINGULAR = _PLAIN, _DISTORTED = ("GF(3^163), no distortion", "GF(3^163), distortion")
_CURVES = _ORDINARY + _SUPERSINGULAR
_MACHINE = "Opteron, 2 GHz, with Magma"
_METHOD = (
    "Affine loops, all on the same arithmetic. The standard algorithm divides in every step. "
    "Without the distortion map, Q is a trace-zero point over GF(3^163)[x]/(x^6 + x - 1). With it, "
    "Q is the image of a rational point, and the loops still treat it as a general point."
)

Times = dict[tuple[str, str], Row]


def _times(published: dict[str, tuple[str, list[float]]], quick: bool) -> Times:
    curves = [named_curve("tanaka-k8"), named_curve("freeman-k10")]
    curves += [flat_curve("ss3-163", -1, 1), named_curve("ss3-163")]
    cells = {
        (variant, name): Cell(
            f"{name}: {variant}", figures[i], pairings(C, algorithm, quick, loop_only=True)
        )
        for i, (name, C) in enumerate(zip(_CURVES, curves, strict=True))
        for variant, (algorithm, figures) in published.items()
    }
    return timed(cells, "s", quick)


def _on(t: Times, first: str, second: str, curves: tuple[str, ...]) -> dict[str, tuple[Row, Row]]:
    return {name: (t[first, name], t[second, name]) for name in curves}


def _common_claims(t: Times) -> list[Claim]:
    return [
        faster(
            "The optimised algorithm is faster than the standard one",
            _on(t, "optimised", "standard", _CURVES),
        ),
        faster(
            "The distortion map makes the supersingular curve faster",
            {v: (t[v, _DISTORTED], t[v, _PLAIN]) for v in ("standard", "optimised", "squared")},
        ),
        faster(
            "The ordinary curves are faster than the supersingular one, even with its distortion",
            {name: (t["optimised", name], t["optimised", _DISTORTED]) for name in _ORDINARY},
        ),
    ]


def weil_table(quick: bool) -> Findings:
    published = {
        "standard": ("miller-weil", [2.091, 2.373, 75.998, 31.719]),
        "optimised": ("optimised-weil", [0.479, 0.538, 12.286, 5.980]),
        "squared": ("squared-weil", [0.307, 0.341, 9.403, 3.473]),
    }
    t = _times(published, quick)
    squared = faster(
        "The squared Weil pairing is faster than the optimised one",
        _on(t, "squared", "optimised", _CURVES),
    )
    claims = [squared, *_common_claims(t)]
    return Findings("Times of the Weil pairings", _METHOD, list(t.values()), claims, _MACHINE)


def tate_table(quick: bool) -> Findings:
    published = {
        "standard": ("miller", [0.349, 0.370, 14.935, 14.806]),
        "optimised": ("miller-fraction", [0.085, 0.091, 2.359, 1.813]),
        "squared": ("squared-tate", [0.085, 0.091, 2.384, 2.109]),
    }
    t = _times(published, quick)
    claims = [
        comparable(
            "On the ordinary curves, the squared Tate pairing is comparable to the optimised one",
            _on(t, "squared", "optimised", _ORDINARY),
        ),
        ratio_claim(
            "On the supersingular curve, the squared Tate pairing does not beat the optimised one",
            _on(t, "squared", "optimised", _SUPERSINGULAR),
            low=1,
        ),
        *_common_claims(t),
    ]
    title = "Times of the Tate pairings, without the final power"
    return Findings(title, _METHOD, list(t.values()), claims, _MACHINE)


TABLES = {"antonio-weil": weil_table, "antonio-tate": tate_table}
