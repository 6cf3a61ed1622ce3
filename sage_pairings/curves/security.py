"""How hard discrete logarithms are on a curve, and in the field where its pairing lands."""

from functools import cache
from math import log
from typing import TYPE_CHECKING, NamedTuple

from .catalogue_data import CURVES

if TYPE_CHECKING:
    from .pairing_curve import PairingCurve


class Security(NamedTuple):
    """Costs in bits: the least of the two, Pollard's rho, and the finite-field logarithm.

    ``basis`` is ``"published"``, ``"estimate"`` or ``"broken"``. On a broken curve ``bits`` and
    ``field_bits`` are None unless a figure has been published.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: sp.named_curve("bls12-381").security()
        126 bits (rho 127, finite field 126: published, Guillevic's tnfs-alpha tables)
        sage: sp.named_curve("ss3-97").security().basis
        'broken'
    """

    bits: int | None
    rho_bits: int
    field_bits: int | None
    basis: str
    source: str

    def __repr__(self) -> str:
        if self.basis == "broken":
            figure = "" if self.field_bits is None else f", finite field {self.field_bits}"
            return f"broken (rho {self.rho_bits}{figure}: {self.source})"
        costs = f"rho {self.rho_bits}, finite field {self.field_bits}"
        about = "about " if self.basis == "estimate" else ""
        return f"{about}{self.bits} bits ({costs}: {self.basis}, {self.source})"


def field_estimate(p_bits: float, n: int) -> int:
    """The cost in bits of a logarithm in GF(p^n), as 2^-7 L(1/3, (c/9)^(1/3)).

    For n <= 2, c = 64, as in the general number field sieve. Above that c = 32, as in the special
    tower sieve, the best case for an attacker.
    """
    size = max(n * p_bits * log(2), 1.0)
    exponent = ((64 if n <= 2 else 32) / 9 * size * log(size) ** 2) ** (1 / 3)
    return max(0, round(exponent / log(2) - 7))


@cache
def _published() -> dict[tuple[int, int], tuple[int, str]]:
    """The catalogue's figures by (p, r), so that a curve gets one only by being that curve."""
    known = ((entry.definition(), entry.security) for entry in CURVES.values() if entry.security)
    return {(d["p"], d["r"]): figure for d, figure in known}


def security(C: "PairingCurve") -> Security:
    """The result of ``C.security()``."""
    d = C.definition()
    p, r, m = d["p"], d["r"], int(C.base_field().degree())
    try:
        rho, caveat = int(C.large_prime().nbits()) // 2, ""
    except ValueError:
        rho, caveat = r.bit_length() // 2, "; r is composite, so rho is an upper bound"
    # The pairing may land in a proper subfield of GF(q^k).
    n = next(int(n) for n in (m * C.embedding_degree()).divisors() if pow(p, int(n), r) == 1)
    field, source = _published().get((p, r), (None, ""))
    if p <= max(3, n):
        reason = "logarithms take quasi-polynomial time in small characteristic"
        bits = None if field is None else min(rho, field)
        return Security(bits, rho, field, "broken", f"{reason}; {source}" if source else reason)
    if field is not None:
        return Security(min(rho, field), rho, field, "published", source)
    field = field_estimate(log(p, 2), n)
    formula = f"2^-7 L(1/3, ({64 if n <= 2 else 32}/9)^(1/3))"
    return Security(min(rho, field), rho, field, "estimate", formula + caveat)
