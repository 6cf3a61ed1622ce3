"""Scott: the Tate pairing on a curve with an efficient endomorphism."""

from functools import partial

from ..curves.catalogue import named_curve
from .measuring import arguments, require, require_pairing
from .tables import Findings, Row, faster
from .timing import Cell, timed

SOURCE = "Scott, Faster pairings using an elliptic curve with an efficient endomorphism (2005)"

_CASES = {
    "supersingular": ("bkls-512", "bkls", 4070, 8.9),
    "NSS, with storage": ("scott-nss-512", "scott-3", 3163, 7.2),
    "NSS, no storage": ("scott-nss-512", "scott-4", 3329, 7.5),
}


def table_1(quick: bool) -> Findings:
    counts, cells = {}, {}
    for case, (name, algorithm, products, milliseconds) in _CASES.items():
        C = named_curve(name)
        P, Q = arguments(C)
        value, call = C.pairing(P, Q, algorithm), partial(C.compressed_pairing, P, Q, algorithm)
        require_pairing(C, value, P, Q, algorithm)
        require(call() == value.trace(), f"the compressed pairing on {name}")
        cells[case] = Cell(f"{case}: time", milliseconds, [call])
        counted = C.count_operations(algorithm).base_products()
        counts[case] = Row(f"{case}: products in GF(p)", products, counted, "M")
    times = timed(cells, "ms", quick)
    supersingular, stored, unstored = _CASES

    def against_supersingular(rows: dict[str, Row]) -> dict[str, tuple[Row, Row]]:
        return {c.removeprefix("NSS, "): (rows[c], rows[supersingular]) for c in (stored, unstored)}

    return Findings(
        "The Tate pairing on the NSS curve and on a supersingular one; 512 bits, k = 2",
        "The times are those of the trace that a Lucas sequence gives, as in the paper. The "
        "products, squarings included, are counted in a run of the uncompressed pairing.",
        [rows[case] for case in _CASES for rows in (counts, times)],
        [
            faster("NSS is faster than the supersingular curve", against_supersingular(times)),
            faster("NSS needs fewer products", against_supersingular(counts)),
            faster("Storage saves time", {"": (times[stored], times[unstored])}),
        ],
        "Pentium IV, 3 GHz",
    )


TABLES = {"scott-1": table_1}
