"""Joux's key agreement: from (a P, a Q), (b P, b Q) and (c P, c Q), all three get e(P, Q)^abc."""

from typing import Any

from .protocol import Protocol, digest


class Joux(Protocol):
    """Key agreement among three parties in one round, on the curve C. It authenticates nobody.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: joux = sp.Joux(sp.named_curve("bls12-381"))
        sage: (a, A), (b, B), (c, C) = joux.keygen(), joux.keygen(), joux.keygen()
        sage: joux.shared_key(a, B, C) == joux.shared_key(b, C, A) == joux.shared_key(c, A, B)
        True
    """

    def _groups(self) -> list[Any]:
        G1, G2 = self._curve.G1(), self._curve.G2()
        return [G1] if G1 is G2 else [G1, G2]

    def _public_elements(self, s: int) -> list[Any]:
        return [s * G.gen() for G in self._groups()]

    def _halves(self, public: bytes) -> tuple[Any, Any]:
        """(a P, a Q). Halves with different scalars would leave the parties with different keys."""
        C, elements = self._curve, self._read_public(public, *self._groups())
        aP, aQ = elements[0], elements[-1]
        if (
            aP is not aQ
            and not C.pairing_product([(aP, C.G2().gen()), (-C.G1().gen(), aQ)]).is_one()
        ):
            raise ValueError("bad public key: its two halves have different secret keys")
        return aP, aQ

    def shared_key(self, secret: bytes, first: bytes, second: bytes) -> bytes:
        """32 bytes, from one party's secret key and the two other public keys, in either order.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: joux = sp.Joux(sp.named_curve("ss2-239"))
            sage: (a, _), (_, B), (_, C) = joux.keygen(), joux.keygen(), joux.keygen()
            sage: joux.shared_key(a, B, C) == joux.shared_key(a, C, B)
            True
        """
        a, (bP, _), (_, cQ) = self._read_secret(secret), self._halves(first), self._halves(second)
        return digest("Joux", (self._curve.pairing(bP, cQ) ** a).to_bytes("full"), 32)
