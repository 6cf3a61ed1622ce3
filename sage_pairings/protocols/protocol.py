"""What the protocols share: secret scalars, checked keys, and hashing to bytes."""

from collections.abc import Callable
from functools import cache
from hashlib import shake_256
from math import gcd
from secrets import randbelow
from typing import Any

from .._sage import ZZ
from ..curves.hashing import as_bytes, seed
from ..curves.pairing_curve import PairingCurve
from ..fields.roots import Draw

Pairing = Callable[[Any], Any]


def digest(label: str, data: bytes, length: int) -> bytes:
    return shake_256(seed(label, data, b"")).digest(length)


@cache
def _small_part(r: int) -> int:
    """r without its largest factor, as far as trial division tells."""
    return r // int(ZZ(r).factor(limit=2**20)[-1][0])


class Protocol:
    """A protocol on one curve. It holds no keys: they go in and come out as bytes."""

    def __init__(self, C: PairingCurve) -> None:
        if not isinstance(C, PairingCurve):
            raise TypeError(f"expected a PairingCurve, not {C!r}")
        self._curve, self._r = C, int(C.subgroup_order())
        self._secret_length = (self._r.bit_length() + 7) // 8

    def __repr__(self) -> str:
        return f"{type(self).__name__} on {self._curve._title()}"

    def _unit(self, draw: Draw = randbelow) -> int:
        """A scalar prime to r, so that a multiple keeps its order even if r is composite."""
        while gcd(n := draw(self._r), self._r) > 1:
            pass
        return n

    def _read_secret(self, secret: bytes) -> int:
        secret = as_bytes(secret, "the secret key")
        if len(secret) != self._secret_length:
            raise ValueError(
                f"bad secret key: expected {self._secret_length} bytes, not {len(secret)}"
            )
        n = int.from_bytes(secret)
        if n >= self._r or gcd(n, self._r) > 1:
            raise ValueError("bad secret key: it must be below r and prime to r")
        return n

    def _read(self, data: bytes, name: str, *groups: Any) -> list[Any]:
        """One element of each group, encoded end to end. None may be the identity."""
        data, elements = as_bytes(data, f"the {name}"), []
        lengths = [len(G.zero().to_bytes()) for G in groups]
        try:
            if len(data) != sum(lengths):
                raise ValueError(f"expected {sum(lengths)} bytes, not {len(data)}")
            for G, length in zip(groups, lengths, strict=True):
                P, data = G.from_bytes(data[:length]), data[length:]
                if not P:
                    raise ValueError("it is the identity")
                elements.append(P)
        except ValueError as error:
            raise ValueError(f"bad {name}: {error}") from None
        return elements

    def _read_public(self, public: bytes, *groups: Any) -> list[Any]:
        elements = self._read(public, "public key", *groups)
        if not all(_small_part(self._r) * P for P in elements):
            raise ValueError("bad public key: it has a small order")
        return elements

    def _public_elements(self, s: int) -> list[Any]:
        raise NotImplementedError

    def keygen(self) -> tuple[bytes, bytes]:
        """A secret key from ``secrets``, and its public key. ``set_random_seed`` has no effect.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: secret, public = sp.BLS(sp.named_curve("bls12-381")).keygen()
            sage: len(secret), len(public)
            (32, 97)
        """
        secret = self._unit().to_bytes(self._secret_length)
        return secret, self.public_key(secret)

    def public_key(self, secret: bytes) -> bytes:
        """The public key of a secret key, which is a big-endian integer as long as r.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: C = sp.named_curve("bn254")
            sage: sp.BLS(C).public_key(bytes(31) + bytes([5])) == (5 * C.G2().gen()).to_bytes()
            True
        """
        return b"".join(P.to_bytes() for P in self._public_elements(self._read_secret(secret)))
