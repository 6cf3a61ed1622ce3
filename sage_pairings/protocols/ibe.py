"""The identity-based encryption of Boneh and Franklin.

The authority publishes (B, s B) and gives the owner of an identity the key s H(id). A sender
transmits U = n B, and masks the message with e(H(id), s B)^n, which equals e(s H(id), U).
"""

from collections.abc import Callable
from functools import partial
from secrets import token_bytes
from typing import Any

from ..curves.hashing import as_bytes, seed
from ..curves.pairing_curve import PairingCurve
from ..fields.roots import hashed_draws
from .identities import LAYOUTS
from .protocol import Pairing, Protocol, digest

SIGMA_LENGTH = 32


def _mask(label: str, key: bytes, data: bytes) -> bytes:
    pad = digest(label, key, len(data))
    return (int.from_bytes(data) ^ int.from_bytes(pad)).to_bytes(len(data))


class BasicIdent(Protocol):
    """Boneh-Franklin encryption against eavesdroppers only: its ciphertexts are malleable.

    ``variant="twist"`` hashes each identity to the curve or to its twist, for k = 2 (Scott).
    ``variant="degenerate"`` encrypts with a pairing of two single points, in genus > 1 (BGOS).

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: ibe = sp.BasicIdent(sp.named_curve("genus2-103"), variant="degenerate")
        sage: master, public = ibe.keygen()
        sage: ibe.decrypt(public, ibe.extract(master, b"bob"), ibe.encrypt(public, b"bob", b"hi"))
        b'hi'
    """

    def __init__(self, C: PairingCurve, *, variant: str | None = None) -> None:
        super().__init__(C)
        if variant not in list(LAYOUTS):
            choices = ", ".join(map(repr, LAYOUTS))
            raise ValueError(f"unknown variant {variant!r}; choose from {choices}")
        self._layout = LAYOUTS[variant](C)

    def _public_elements(self, s: int) -> list[Any]:
        return self._layout.public_elements(s)

    def _bases(self, public: bytes) -> dict[int, tuple[Any, Any]]:
        """(B, s B) for each side."""
        layout = self._layout
        elements = self._read_public(public, *layout.public_groups())
        return dict(zip(layout.groups, map(layout.bases, elements), strict=True))

    def _pairing_with(self, fixed: Any, precompute: bool) -> Pairing:
        C = self._curve
        if precompute:
            return C.precompute(fixed)
        return (
            partial(C.pairing, fixed) if fixed.parent() is C.G1() else partial(C.pairing, Q=fixed)
        )

    def _seal(self, message: bytes) -> tuple[int, bytes]:
        """The scalar n, and the bytes to mask."""
        return self._unit(), message

    def _open(self, body: bytes, U: Any, times_base: Callable[[int], Any]) -> bytes:
        """The message in the unmasked bytes."""
        return body

    def extract(self, secret: bytes, identity: bytes) -> bytes:
        """The private key of an identity, from the authority's secret key.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: ibe = sp.FullIdent(sp.named_curve("bn254")); master, _ = ibe.keygen()
            sage: len(ibe.extract(master, b"bob"))
            34
        """
        side, H = self._layout.hash(as_bytes(identity, "the identity"))
        return bytes([side]) + (self._read_secret(secret) * H).to_bytes()

    def encrypt(self, public: bytes, identity: bytes, message: bytes) -> bytes:
        """A ciphertext that the owner of the identity can read.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: ibe = sp.BasicIdent(sp.named_curve("bkls-512")); _, public = ibe.keygen()
            sage: len(ibe.encrypt(public, b"bob", bytes(100)))
            165
        """
        return self.encryptor(public, precompute=False)(identity, message)

    def encryptor(
        self, public: bytes, *, precompute: bool = True
    ) -> Callable[[bytes, bytes], bytes]:
        """``encrypt`` for a kept public key, as a function of the identity and the message.

        The key is checked once. ``precompute`` also stores multiples of B and the lines of s B.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: ibe = sp.FullIdent(sp.named_curve("bkls-512")); master, public = ibe.keygen()
            sage: encrypt = ibe.encryptor(public)
            sage: ibe.decrypt(public, ibe.extract(master, b"bob"), encrypt(b"bob", b"hi"))
            b'hi'
        """
        sides = {
            side: (B.precompute() if precompute else B.multiply, self._pairing_with(sB, precompute))
            for side, (B, sB) in self._bases(public).items()
        }

        def encrypt(identity: bytes, message: bytes) -> bytes:
            side, H = self._layout.hash(as_bytes(identity, "the identity"))
            times_base, with_public = sides[side]
            n, body = self._seal(as_bytes(message, "the message"))
            shared = with_public(H) ** n
            return bytes(times_base(n).to_bytes()) + _mask("IBE H2", shared.to_bytes("full"), body)

        return encrypt

    def decrypt(self, public: bytes, key: bytes, ciphertext: bytes) -> bytes:
        """The message, from the private key that ``extract`` gave.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: ibe = sp.FullIdent(sp.named_curve("bn254")); master, public = ibe.keygen()
            sage: ciphertext = ibe.encrypt(public, b"bob", b"hi")
            sage: ibe.decrypt(public, ibe.extract(master, b"eve"), ciphertext)
            Traceback (most recent call last):
            ...
            ValueError: bad ciphertext: it was changed, or is for another key
        """
        return self.decryptor(public, key, precompute=False)(ciphertext)

    def decryptor(
        self, public: bytes, key: bytes, *, precompute: bool = True
    ) -> Callable[[bytes], bytes]:
        """``decrypt`` for kept keys, as a function of the ciphertext.

        The keys are checked once. ``precompute`` also stores multiples of B and the key's lines.

        EXAMPLES::

            sage: import sage_pairings as sp
            sage: ibe = sp.FullIdent(sp.named_curve("bkls-512")); master, public = ibe.keygen()
            sage: decrypt = ibe.decryptor(public, ibe.extract(master, b"bob"))
            sage: decrypt(ibe.encrypt(public, b"bob", b"hi"))
            b'hi'
        """
        bases, key = self._bases(public), as_bytes(key, "the private key")
        if not key or key[0] not in bases:
            raise ValueError("bad private key: its first byte names no group of this variant")
        (G, opposite), (B, _) = self._layout.groups[key[0]], bases[key[0]]
        with_key = self._pairing_with(self._read(key[1:], "private key", G)[0], precompute)
        times_base, length = B.precompute() if precompute else B.multiply, len(B.to_bytes())

        def decrypt(ciphertext: bytes) -> bytes:
            ciphertext = as_bytes(ciphertext, "the ciphertext")
            [U] = self._read(ciphertext[:length], "ciphertext", opposite)
            body = _mask("IBE H2", with_key(U).to_bytes("full"), ciphertext[length:])
            return self._open(body, U, times_base)

        return decrypt


class FullIdent(BasicIdent):
    """``BasicIdent`` under the Fujisaki-Okamoto transform: a changed ciphertext is rejected.

    EXAMPLES::

        sage: import sage_pairings as sp
        sage: ibe = sp.FullIdent(sp.named_curve("scott-nss-512"), variant="twist")
        sage: master, public = ibe.keygen()
        sage: key, ciphertext = ibe.extract(master, b"bob"), ibe.encrypt(public, b"bob", b"hi")
        sage: ibe.decrypt(public, key, ciphertext)
        b'hi'
        sage: ibe.decrypt(public, key, ciphertext + b"!")
        Traceback (most recent call last):
        ...
        ValueError: bad ciphertext: it was changed, or is for another key
    """

    def _scalar(self, sigma: bytes, message: bytes) -> int:
        return self._unit(hashed_draws(seed("IBE H3", message, sigma)))

    def _seal(self, message: bytes) -> tuple[int, bytes]:
        sigma = token_bytes(SIGMA_LENGTH)
        return self._scalar(sigma, message), sigma + _mask("IBE H4", sigma, message)

    def _open(self, body: bytes, U: Any, times_base: Callable[[int], Any]) -> bytes:
        sigma = body[:SIGMA_LENGTH]
        message = _mask("IBE H4", sigma, body[SIGMA_LENGTH:])
        if len(sigma) < SIGMA_LENGTH or times_base(self._scalar(sigma, message)) != U:
            raise ValueError("bad ciphertext: it was changed, or is for another key")
        return message
