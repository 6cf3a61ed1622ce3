"""The signature schemes that BKLS set beside BLS, at their sizes. They are for timing only."""

import warnings
from collections.abc import Callable
from functools import partial
from hashlib import sha1
from secrets import randbelow
from typing import Any, NamedTuple

from ..fields.arithmetic import Arithmetic
from ..fields.roots import hashed_draws
from ..pairings.equations import Equation, weight


class Scheme(NamedTuple):
    """Signing and verification under one key, and what they run on."""

    sign: Callable[[bytes], bytes]
    verify: Callable[[bytes, bytes], bool]
    note: str


def _from_cryptography(name: str) -> Scheme:
    import cryptography
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric import padding, rsa
    from cryptography.hazmat.primitives.hashes import SHA256

    key: Any
    options: tuple[Any, ...]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # DSA is deprecated
        if name == "RSA":
            key, options = rsa.generate_private_key(65537, 1024), (padding.PKCS1v15(), SHA256())
            size = f"d of {key.private_numbers().d.bit_length()} bits"
        else:
            from cryptography.hazmat.primitives.asymmetric import dsa

            key, options = dsa.generate_private_key(1024), (SHA256(),)
            size = f"q of {key.parameters().parameter_numbers().q.bit_length()} bits"
    public = key.public_key()

    def verify(message: bytes, signature: bytes) -> bool:
        try:
            public.verify(signature, message, *options)
        except InvalidSignature:
            return False
        return True

    note = f"cryptography {cryptography.__version__}; {size}"
    return Scheme(lambda message: key.sign(message, *options), verify, note)


def _ecdsa(E: Equation, n: int, cofactor: int, note: str) -> Scheme:
    """ECDSA in the subgroup of prime order n, with no table of multiples."""
    G = E.multiply(E.sample_point(hashed_draws(b"ECDSA")), cofactor)
    secret = 1 + randbelow(n - 1)
    public, size = E.multiply(G, secret), (n.bit_length() + 7) // 8

    def digest(message: bytes) -> int:
        return int.from_bytes(sha1(message).digest()) >> max(0, 160 - n.bit_length())

    def abscissa(point: bytes) -> int:
        return E.field.number(E.parts(point)[0][0]) % n if weight(point) else 0

    def sign(message: bytes) -> bytes:
        nonce = 1 + randbelow(n - 1)
        r = abscissa(E.multiply(G, nonce))
        s = pow(nonce, -1, n) * (digest(message) + r * secret) % n
        return r.to_bytes(size) + s.to_bytes(size) if r and s else sign(message)

    def verify(message: bytes, signature: bytes) -> bool:
        r, s = int.from_bytes(signature[:size]), int.from_bytes(signature[size:])
        if not (0 < r < n and 0 < s < n):
            return False
        w = pow(s, -1, n)
        return abscissa(E.group.combine([G, public], [digest(message) * w % n, r * w % n], 4)) == r

    return Scheme(sign, verify, note)


def _prime_ecdsa() -> Scheme:
    F = Arithmetic.over_prime_field(2**160 - 2**31 - 1, [0, 1])
    b = 0x1C97BEFC54BD7A8B65ACF89F81D4D4ADC565FA45
    E = Equation.weierstrass(F, [F.scalar(a) for a in (0, 0, 0, -3, b)])
    return _ecdsa(E, 2**160 + 0x1F4C8F927AED3CA752257, 1, "our kernels; secp160r1")


def _binary_ecdsa() -> Scheme:
    """y^2 + xy = x^3 + b, for the first b from z^155 on with four times a prime as its order."""
    F = Arithmetic.over_prime_field(2, [int(i in (0, 2, 3, 5, 160)) for i in range(161)])
    E = Equation.weierstrass(F, [F.from_number(a) for a in (1, 0, 0, 0, 2**155 + 87)])
    n = 0x3FFFFFFFFFFFFFFFFFFFD424D121C17E5AD3EE51
    return _ecdsa(E, n, 4, "our kernels; an ordinary curve, in affine coordinates")


# The first two raise ImportError without the optional library, which has no 160-bit curve.
COMPARATORS: dict[str, Callable[[], Scheme]] = {
    "RSA, 1024 bits": partial(_from_cryptography, "RSA"),
    "DSA, 1024 bits": partial(_from_cryptography, "DSA"),
    "ECDSA, 160-bit p": _prime_ecdsa,
    "ECDSA, GF(2^160)": _binary_ecdsa,
}
