"""The signatures of Boneh, Lynn and Shacham.

The public key is s Q in G2, and the signature s H(m) in G1. It is valid if e(s H(m), Q) equals
e(H(m), s Q).
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from ..curves.hashing import as_bytes
from ..curves.pairing_curve import PairingCurve
from .protocol import Pairing, Protocol


def _headers(genus: int) -> Iterator[bytes]:
    """What may precede x, or u, in the encoding of an element or of its negative."""
    if genus == 1:
        yield from (b"\2", b"\4", b"\6")  # the last two are the roots of Rubin and Silverberg
    else:
        for degree in range(genus, 0, -1):
            for rank in range(2**degree):
                yield bytes([degree]) + rank.to_bytes((genus + 7) // 8)


class BLS(Protocol):
    """BLS signatures on the curve C. With ``x_only``, a signature is an abscissa alone, as in BKLS.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: bls = sp.BLS(sp.named_curve("ss3-97"), x_only=True)
        sage: secret, public = bls.keygen()
        sage: signature = bls.sign(secret, b"hello")
        sage: len(signature), bls.verify(public, b"hello", signature)
        (20, True)
    """

    def __init__(self, C: PairingCurve, *, x_only: bool = False) -> None:
        super().__init__(C)
        self._x_only = x_only

    def _public_elements(self, s: int) -> list[Any]:
        return [s * self._curve.G2().gen()]

    def _hash(self, message: bytes) -> Any:
        return self._curve.G1().hash_to(message, b"BLS")

    def _points(self, signature: bytes) -> Iterator[Any]:
        """The elements that the bytes may stand for: none if they are malformed."""
        C = self._curve
        for header in _headers(int(C.genus())) if self._x_only else [b""]:
            with suppress(ValueError):
                yield C.G1().from_bytes(header + signature)

    def _verify_apart(
        self, with_generator: Pairing, with_key: Pairing, message: bytes, signature: bytes
    ) -> bool:
        """Compare two pairings. An abscissa fixes the first only up to inversion."""
        z, signature = with_key(self._hash(message)), as_bytes(signature, "the signature")
        accepted = (z, ~z) if self._x_only else (z,)
        return any(with_generator(S) in accepted for S in self._points(signature))

    def _verify_product(self, signed: list[tuple[Any, bytes]], signature: bytes) -> bool:
        """Test that one product of pairings is 1."""
        C, signature = self._curve, as_bytes(signature, "the signature")
        pairs = [(self._hash(message), key) for key, message in signed]
        return any(
            C.pairing_product([(-S, C.G2().gen()), *pairs]).is_one()
            for S in self._points(signature)
        )

    def sign(self, secret: bytes, message: bytes) -> bytes:
        """The signature of a message. It is deterministic.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: bls = sp.BLS(sp.named_curve("bls12-381")); secret, _ = bls.keygen()
            sage: len(bls.sign(secret, b"hello"))
            49
        """
        data = (self._read_secret(secret) * self._hash(message)).to_bytes()
        return data[len(next(_headers(int(self._curve.genus())))) :] if self._x_only else data

    def verify(self, public: bytes, message: bytes, signature: bytes) -> bool:
        """Whether the signature is valid. A malformed key or signature is not.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: bls = sp.BLS(sp.named_curve("bn254")); secret, public = bls.keygen()
            sage: signature = bls.sign(secret, b"hello")
            sage: bls.verify(public, b"hello", signature), bls.verify(public, b"jello", signature)
            (True, False)
        """
        try:
            verify = self.verifier(public, precompute=False)
        except ValueError:
            return False
        return verify(message, signature)

    def verifier(self, public: bytes, *, precompute: bool = True) -> Callable[[bytes, bytes], bool]:
        """``verify`` for a kept key, as a function of the message and the signature.

        The key is checked once, and a bad one raises ``ValueError``. ``precompute`` also stores
        the lines of both Miller loops, where that is faster than sharing one final power.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: bls = sp.BLS(sp.named_curve("bkls-512")); secret, public = bls.keygen()
            sage: verify = bls.verifier(public)
            sage: verify(b"hello", bls.sign(secret, b"hello"))
            True
            sage: bls.verifier(bytes(65))
            Traceback (most recent call last):
            ...
            ValueError: bad public key: it is the identity
        """
        C = self._curve
        Q, [key] = C.G2().gen(), self._read_public(public, C.G2())
        lines_pay = C.G1() is C.G2() and C.embedding_degree() == 2
        if precompute and (lines_pay or self._x_only):
            return partial(self._verify_apart, C.precompute(Q), C.precompute(key))
        if self._x_only:
            return partial(self._verify_apart, partial(C.pairing, Q=Q), partial(C.pairing, Q=key))
        return lambda message, signature: self._verify_product([(key, message)], signature)

    def _require_signs(self) -> None:
        if self._x_only:
            raise ValueError("x-only signatures cannot be aggregated: their signs are lost")

    def aggregate(self, signatures: Iterable[bytes]) -> bytes:
        """One signature that stands for several signatures, or aggregates: their sum.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: bls = sp.BLS(sp.named_curve("bn254")); secret, _ = bls.keygen()
            sage: len(bls.aggregate(bls.sign(secret, bytes([i])) for i in range(100)))
            33
        """
        self._require_signs()
        G1 = self._curve.G1()
        points = [G1.from_bytes(as_bytes(data, "each signature")) for data in signatures]
        if not points:
            raise ValueError("there are no signatures to aggregate")
        return bytes(sum(points, G1.zero()).to_bytes())

    def verify_aggregate(self, signed: Iterable[tuple[bytes, bytes]], signature: bytes) -> bool:
        """Whether the aggregate is valid for these pairs (public key, message).

        The messages must differ, which defeats rogue keys. To endorse one text, let each signer
        sign their own public key followed by the text.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: bls = sp.BLS(sp.named_curve("bn254"))
            sage: (a, A), (b, B) = bls.keygen(), bls.keygen()
            sage: both = bls.aggregate([bls.sign(a, b"yes"), bls.sign(b, b"no")])
            sage: bls.verify_aggregate([(A, b"yes"), (B, b"no")], both)
            True
            sage: bls.verify_aggregate([(A, b"no"), (B, b"yes")], both)
            False
        """
        self._require_signs()
        G2, pairs = self._curve.G2(), list(signed)
        if not all(isinstance(pair, list | tuple) and len(pair) == 2 for pair in pairs):
            raise TypeError("expected a list of pairs (public key, message)")
        if len({as_bytes(message, "each message") for _, message in pairs}) < len(pairs):
            raise ValueError(
                "the messages must differ, or a rogue key could forge the aggregate: "
                "let each signer put their public key before the message"
            )
        try:
            keyed = [(self._read_public(key, G2)[0], message) for key, message in pairs]
        except ValueError:
            return False
        return bool(keyed) and self._verify_product(keyed, signature)
